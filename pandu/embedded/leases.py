"""Share an embedded server among commands: the first in starts it, the last out awaits its end."""

import subprocess
import sys
import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager

from pandu.console import SetupError, say
from pandu.console import gettext as _
from pandu.embedded import ports
from pandu.embedded.locks import Lock, is_held, locked
from pandu.embedded.processes import wait_until
from pandu.embedded.server import Server
from pandu.embedded.spawn import python_environment

START_SECONDS = 180  # recovery after a crash can be slow
STOP_SECONDS = 60
LOG_BYTES = 1_000_000


@contextmanager
def shared_server(server: Server) -> Iterator[str]:
    """Keep the server running for the duration, and give its URL."""
    server.folder.mkdir(mode=0o700, exist_ok=True)
    share = Lock(server.users_lock)
    try:
        _join(server, share)
        with _watchdog(server):
            yield server.url
    finally:
        share.close()
        wait_until(lambda: _is_down_or_in_use(server), STOP_SECONDS)


def _join(server: Server, share: Lock) -> None:
    with locked(server.gate_lock):
        # The port may move only while no command holds a URL with it.
        if not is_held(server.users_lock) and not is_held(server.keeper_lock):
            server.stop()
            ports.remember_free_port(server.port_file)
        share.share()
        if not _wait_until_ready(server):
            _start(server)


def _start(server: Server) -> None:
    server.stop()
    server.prepare()
    _start_keeper(server)
    if not _wait_until_ready(server):
        raise _start_error(server)


def _start_keeper(server: Server) -> None:
    command = [sys.executable, "-m", "pandu.embedded.keeper", server.name]
    mode = "w" if server.log.exists() and server.log.stat().st_size > LOG_BYTES else "a"
    with closing(Lock(server.keeper_lock)) as lock, server.log.open(mode) as log:
        # Handed over already held, so that there is no moment when a second keeper could start.
        lock.take()
        keeper = subprocess.Popen(
            [*command, str(server.home), str(server.programs)],
            env=python_environment(),
            stdin=subprocess.DEVNULL,
            stdout=log,
            stderr=log,
            pass_fds=[lock.descriptor],
            start_new_session=True,
        )
    threading.Thread(target=keeper.wait, daemon=True).start()


def _wait_until_ready(server: Server) -> bool:
    """Wait for the server to answer. False if it has no keeper, or loses it meanwhile."""
    if not wait_until(lambda: not is_held(server.keeper_lock) or server.is_ready(), START_SECONDS):
        raise _start_error(server)
    return is_held(server.keeper_lock)


def _start_error(server: Server) -> SetupError:
    last_lines = server.log.read_text(errors="replace").splitlines()[-3:]
    return SetupError(
        _("%(name)s did not start. Its log, %(log)s, ends:\n%(lines)s")
        % {"name": server.name, "log": server.log, "lines": "\n".join(last_lines)}
    )


@contextmanager
def _watchdog(server: Server) -> Iterator[None]:
    """Restart the server if it dies. Its keeper ends with it, so one check covers both."""
    finished = threading.Event()

    def watch() -> None:
        pause = 0.5
        while not finished.wait(pause):
            try:
                _restart_if_down(server)
                pause = 0.5
            except (SetupError, OSError) as error:
                say(str(error))
                pause = min(pause * 2, 30)

    watcher = threading.Thread(target=watch, name=f"watch-{server.name}", daemon=True)
    watcher.start()
    try:
        yield
    finally:
        finished.set()
        watcher.join()


def _restart_if_down(server: Server) -> None:
    with locked(server.gate_lock):
        if not is_held(server.keeper_lock):
            say(_("%(name)s stopped; starting it again.") % {"name": server.name})
            _start(server)


def _is_down_or_in_use(server: Server) -> bool:
    with locked(server.gate_lock):
        if is_held(server.users_lock):
            return True
        if is_held(server.keeper_lock):
            return False
        server.stop()  # in case its keeper was killed
        return True
