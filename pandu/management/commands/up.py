"""The supervisor. It lives as long as the site, so it loads neither Django's apps nor a model."""

import signal
import subprocess
import sys
import time
from argparse import ArgumentParser, ArgumentTypeError
from contextlib import closing
from pathlib import Path
from typing import Any, NoReturn

from django.core.management.base import BaseCommand, CommandError

from pandu import folders
from pandu.config.mail import ADDRESS_FILE
from pandu.console import gettext as _
from pandu.console import say
from pandu.embedded import ports, processes, site
from pandu.embedded.children import STOP_SECONDS, Child, stop_on_exit
from pandu.embedded.locks import Lock
from pandu.embedded.processes import wait_until
from pandu.embedded.spawn import python_environment

START_SECONDS = 300
START_ATTEMPTS = 3


class Command(BaseCommand):
    help = _("Start the site and everything it needs. Ctrl-C stops it.")
    requires_system_checks = ()  # `prepare_site` makes them

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "--demo", action="store_true", help=_("Add a demo course and accounts.")
        )
        parser.add_argument(
            "--port",
            type=port_number,
            default=8000,
            help=_("The port to listen on (default: 8000)."),
        )

    def handle(self, *args: Any, demo: bool, port: int, **options: Any) -> None:
        folder = folders.home() / "up"
        folder.mkdir(mode=0o700, exist_ok=True)
        address = f"http://{ports.LOOPBACK}:{port}"
        children = [site.web(folder, port), site.worker(folder), site.beat(folder)]
        with closing(Lock(folder / "lock")) as lock, stop_on_exit(children):
            _claim(lock, children, port)
            # For the links that the children, and commands beside them, put into mail.
            (folders.home() / ADDRESS_FILE).write_text(address)
            accounts = _prepare(folder, demo=demo, traceback=options["traceback"])
            _start(children, port)
            running = _("Pandu is running at %(address)s") % {"address": f"{address}/"}
            self.stdout.write(f"{running}\n{accounts}")
            self.stdout.flush()
            say(_("Press Ctrl-C to stop."))
            _supervise(children)


def port_number(text: str) -> int:
    if not (text.isdecimal() and 0 < int(text) < 2**16):
        raise ArgumentTypeError(_("expected a number from 1 to 65535"))
    return int(text)


def _claim(lock: Lock, children: list[Child], port: int) -> None:
    # Both waits are for an `up` that was killed a moment ago.
    if not wait_until(lock.try_to_take, 1):
        raise CommandError(
            _("Pandu is already running on the data in %(folder)s.") % {"folder": folders.home()}
        )
    for child in children:
        child.kill_leftover()
    if not wait_until(lambda: ports.is_free(port), 1):
        raise CommandError(
            _("Port %(port)d is in use or not allowed. Choose another with --port.")
            % {"port": port}
        )


def _prepare(folder: Path, **flags: bool) -> str:
    """Run `prepare_site`, and return what it says about accounts."""
    command = [sys.executable, "-m", "pandu.cli", "prepare_site"]
    command += [f"--{name}" for name, is_set in flags.items() if is_set]
    record = folder / "prepare.process"
    options = {"env": python_environment(), "stdout": subprocess.PIPE}
    child = processes.launch(command, record, signal.SIGKILL, **options)
    try:
        output = child.communicate()[0].decode(errors="replace")
    finally:
        processes.terminate(record, signal.SIGTERM, STOP_SECONDS)
    if child.returncode < 0:
        raise CommandError(
            _("Preparing the site was ended by signal %(signal)d. Is there enough memory?")
            % {"signal": -child.returncode}
        )
    if child.returncode:
        sys.exit(child.returncode)  # it has said why
    return output


def _start(children: list[Child], port: int) -> None:
    say(_("Starting the site…"))

    def is_ready() -> bool:
        for child in children:
            child.tend()
            if child.crashes >= START_ATTEMPTS:
                raise CommandError(
                    _("%(name)s can't start, for the reason above.") % {"name": child.name}
                )
        return site.is_healthy(port)

    if not wait_until(is_ready, START_SECONDS):
        raise CommandError(_("The site started, but /healthz does not answer."))


def _supervise(children: list[Child]) -> NoReturn:
    while True:
        for child in children:
            child.tend()
        time.sleep(0.2)
