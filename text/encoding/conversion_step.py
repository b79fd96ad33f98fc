"""`python -m text.encoding.conversion_step MODULE FOLDER …` runs a step of converting a model."""

import logging
import os
import signal
import sys
import threading
import warnings
from importlib import import_module
from pathlib import Path


def _exit_with_parent() -> None:
    os.read(sys.stdin.fileno(), 1)
    os._exit(1)


if __name__ == "__main__":
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # Ctrl-C needs no traceback
    threading.Thread(target=_exit_with_parent, daemon=True).start()
    warnings.simplefilter("ignore")
    logging.disable(logging.WARNING)
    module, folder, *arguments = sys.argv[1:]
    try:
        import_module(f"text.encoding.{module}").run(Path(folder), *arguments)
    except (OSError, ValueError) as error:
        # Standard output carries the cause to the caller; standard error shows the download.
        print(str(error).strip().splitlines()[0])
        sys.exit(1)
