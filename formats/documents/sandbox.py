"""Read documents in a process of their own, which can be stopped wherever it is."""

import json
import math
import os
import selectors
import shutil
import subprocess
import sys
import tempfile
import time
import weakref
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import psutil
from django.conf import settings
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from formats.base.errors import UnreadableFile
from formats.documents.kinds import damaged_error

MAX_SECONDS = 300
MAX_MEMORY_BYTES = 2 * 1024**3

# The process reads strangers' files, so it is given no key or password.
_INHERITED = ("PATH", "HOME", "LANG", "LC_ALL", "TMPDIR", "LD_LIBRARY_PATH")


class ScratchFolder:
    """A temporary folder that lasts as long as something refers to it."""

    def __init__(self) -> None:
        self.path = Path(tempfile.mkdtemp(prefix="pandu-documents-"))
        weakref.finalize(self, shutil.rmtree, self.path, ignore_errors=True)


@dataclass(frozen=True)
class SandboxResult:
    title: str
    bodies: list[str]
    notes: list[str]
    has_hidden: bool
    # It holds the pictures that were taken out of the document.
    scratch: ScratchFolder


class SandboxedReader:
    """Reads all of an import's documents in one child process. Use it with `contextlib.closing`."""

    def __init__(self, deadline: float = math.inf) -> None:
        self._process: subprocess.Popen[bytes] | None = None
        # For all its documents together, by `time.monotonic`.
        self._deadline = deadline

    def read(self, path: Path, speaker_notes: bool = False) -> SandboxResult:
        """Convert a document in the child process. Raises `UnreadableFile`."""
        scratch = ScratchFolder()
        outcome = scratch.path / "outcome.json"
        job = {"path": path, "folder": scratch.path, "outcome": outcome, "seconds": MAX_SECONDS}
        try:
            self._run(json.dumps(job | {"speaker_notes": speaker_notes}, default=str))
        except BaseException:
            self.close()
            raise
        found = json.loads(outcome.read_text())
        outcome.unlink()
        if "error" in found:
            raise UnreadableFile(found["error"])
        return SandboxResult(**found, scratch=scratch)

    def close(self) -> None:
        if process := self._process:
            self._process = None
            process.kill()
            process.communicate()

    def _run(self, job: str) -> None:
        process = self._process = self._process or _start()
        assert process.stdin is not None
        assert process.stdout is not None
        with suppress(BrokenPipeError):
            process.stdin.write(f"{job}\n".encode())
        deadline = min(time.monotonic() + MAX_SECONDS, self._deadline)
        with selectors.DefaultSelector() as selector:
            selector.register(process.stdout, selectors.EVENT_READ)
            while not selector.select(0.1):
                if time.monotonic() > deadline:
                    raise UnreadableFile(_("Reading it took more than 5 minutes."))
                if _memory_of(process.pid) > MAX_MEMORY_BYTES:
                    raise UnreadableFile(_("Reading it took more than 2 GB of memory."))
        if process.stdout.read(1):
            return
        if process.wait() > 0:
            # Not the document's fault: the process could not start, or could not write.
            raise UnreadableFile(_("The document reader failed. The server’s log says why."))
        raise damaged_error()


def _start() -> "subprocess.Popen[bytes]":
    environment = {name: os.environ[name] for name in _INHERITED if name in os.environ}
    environment["PYTHONPATH"] = os.pathsep.join([str(Path(__file__).parents[2]), *sys.path[1:]])
    command = [sys.executable, "-P", "-W", "ignore", "-m", "formats.documents"]
    command += [get_language() or settings.LANGUAGE_CODE, *map(str, settings.LOCALE_PATHS)]
    pipe = subprocess.PIPE
    # In a session of its own, so that Ctrl-C reaches only the import, which then ends it.
    return subprocess.Popen(
        command, bufsize=0, stdin=pipe, stdout=pipe, env=environment, start_new_session=True
    )


def _memory_of(pid: int) -> int:
    try:
        return psutil.Process(pid).memory_info().rss
    except psutil.NoSuchProcess:
        return 0
