"""Run a site's processes beside the benchmark's temporary servers, and measure them."""

import os
import tempfile
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from threading import Thread
from typing import Any
from unittest.mock import patch

import psutil
from django.conf import settings

from bench.common import PRICE
from bench.live.provider import CHEAP_MODEL, MODEL, PacedProvider
from pandu.console import SetupError, say
from pandu.embedded.children import Child, stop_on_exit
from pandu.embedded.ports import LOOPBACK
from pandu.embedded.postgres import Postgres
from pandu.embedded.programs import server_programs
from pandu.embedded.valkey import Valkey

START_SECONDS = 300
START_ATTEMPTS = 3
TICK_SECONDS = 0.05
MEGABYTE = 1_000_000

# Any other setting of whoever runs the benchmark could point its site at something real.
_INHERITED = {
    *("PANDU_HOME", "PANDU_CACHE", "PANDU_SECRET_KEY"),
    *("PANDU_EMBEDDING_MODEL", "PANDU_RERANKER_MODEL"),
}

Groups = dict[str, list[psutil.Process]]


class Stack:
    """Use it from the main thread only: a child dies with the thread that started it."""

    def __init__(self, children: Sequence[Child], provider: PacedProvider) -> None:
        self.children, self.provider = children, provider
        self.postgres = Postgres(settings.PANDU_HOME, server_programs())
        self.valkey = Valkey(settings.PANDU_HOME, server_programs())
        self.on_tick: Callable[[], None] = lambda: None

    def wait_until(self, condition: Callable[[], Any], seconds: float, every: float = 0) -> Any:
        """What `condition` last gave. Meanwhile a child that has died is started again."""
        deadline, asked = time.monotonic() + seconds, -every
        while (now := time.monotonic()) < deadline:
            for child in self.children:
                child.tend()
            self.on_tick()
            if now >= asked + every:
                asked = now
                if found := condition():
                    return found
            time.sleep(TICK_SECONDS)
        return condition()

    def pause(self, seconds: float) -> None:
        self.wait_until(lambda: False, seconds)

    def await_start(self, is_ready: Callable[[], bool]) -> None:
        def failing() -> list[str]:
            return [each.name for each in self.children if each.crashes >= START_ATTEMPTS]

        say("Starting the site…")
        if not self.wait_until(lambda: failing() or is_ready(), START_SECONDS, 0.5) or failing():
            raise SetupError(f"{', '.join(failing()) or 'The site'} did not start.")

    def servers(self) -> Groups:
        """Each with its keeper."""
        groups = {}
        for name, server in (("PostgreSQL", self.postgres), ("Valkey", self.valkey)):
            with suppress(FileNotFoundError, ValueError, psutil.NoSuchProcess):
                pid = int(server.record.read_text().partition(" ")[0])
                groups[name] = family(psutil.Process(pid).ppid())
        return groups


@contextmanager
def running(children: Sequence[Child], **variables: str) -> Iterator[Stack]:
    """The children's output goes to a file, which is kept if it holds an error."""
    descriptor, log = tempfile.mkstemp(prefix="pandu-bench-", suffix=".log")
    for child in children:
        child.output = descriptor
    try:
        with (
            PacedProvider() as provider,
            patch.dict(os.environ, _environment(provider) | variables, clear=True),
            stop_on_exit(children),
        ):
            yield Stack(children, provider)
    finally:
        os.close(descriptor)
        if any(word in Path(log).read_bytes().lower() for word in (b"error", b"emerg")):
            say(f"The site's log is in {log}")
        else:
            Path(log).unlink()


def in_background(work: Callable[..., object], *arguments: object) -> Thread:
    """A daemon, so that Ctrl-C doesn't wait for it."""
    thread = Thread(target=work, args=arguments, daemon=True)
    thread.start()
    return thread


def have_ended(threads: Iterable[Thread]) -> bool:
    return not any(each.is_alive() for each in threads)


def family(pid: int | None) -> list[psutil.Process]:
    with suppress(psutil.NoSuchProcess):
        if pid:
            parent = psutil.Process(pid)
            return [parent, *parent.children(recursive=True)]
    return []


def pss_megabytes(processes: Iterable[psutil.Process]) -> float:
    return _total(processes, lambda each: each.memory_full_info().pss) / MEGABYTE


def cpu_seconds(processes: Iterable[psutil.Process]) -> float:
    """With that of children that have ended, such as PostgreSQL's backends."""
    return _total(processes, lambda each: sum(each.cpu_times()[:4]))


def _total(processes: Iterable[psutil.Process], of: Callable[[psutil.Process], float]) -> float:
    total = 0.0
    for process in processes:
        with suppress(psutil.NoSuchProcess):
            total += of(process)
    return total


def _environment(provider: PacedProvider) -> dict[str, str]:
    kept = {
        name: value
        for name, value in os.environ.items()
        if name in _INHERITED or not name.startswith(("PANDU_", "OPENAI_", "AWS_"))
    }
    return kept | {
        "OPENAI_BASE_URL": provider.url,
        "PANDU_MODEL": MODEL,
        "PANDU_CHEAP_MODEL": CHEAP_MODEL,
        "PANDU_MODEL_PRICE": ",".join(map(str, PRICE)),
        "no_proxy": LOOPBACK,
    }
