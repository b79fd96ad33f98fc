"""What every process that Pandu starts has in common. Standard library only, for `run.py`."""

import ctypes
import os
import signal
import sys
from collections.abc import Callable
from pathlib import Path

from pandu import folders

PR_SET_PDEATHSIG = 1
# Left to itself, glibc raises both until each of its arenas, eight a core, keeps a decoded photo.
MALLOC_LIMITS = dict.fromkeys(("MALLOC_MMAP_THRESHOLD_", "MALLOC_TRIM_THRESHOLD_"), str(4 * 2**20))


def die_with_parent(death_signal: int = signal.SIGKILL) -> Callable[[], None] | None:
    """A `preexec_fn`: Linux signals the child when the thread that started it is gone."""
    if sys.platform != "linux":
        return None
    prctl, parent = ctypes.CDLL(None).prctl, os.getpid()

    def tie() -> None:
        prctl(PR_SET_PDEATHSIG, int(death_signal))
        if os.getppid() != parent:
            os._exit(1)

    return tie


def python_environment(*libraries: Path) -> dict[str, str]:
    """Variables with which another Python imports this copy of Pandu, from any folder."""
    paths = [*libraries, folders.PACKAGE.parent, os.environ.get("PYTHONPATH")]
    search_path = os.pathsep.join(str(path) for path in paths if path)
    return MALLOC_LIMITS | dict(os.environ) | {"PYTHONPATH": search_path, "PYTHONSAFEPATH": "1"}
