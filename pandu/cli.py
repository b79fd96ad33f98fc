"""The `pandu COMMAND` entry point. However a command ends, it prints one message at most."""

import io
import os
import signal
import sys

from pandu.console import SetupError


def main() -> None:
    command = sys.argv[1] if len(sys.argv) > 1 else "help"
    _stop_on_signals()
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # a name that the terminal can't show is no fault
    try:
        from pandu.startup import run  # slow enough to import for Ctrl-C to land in it

        run(command)
        sys.stdout.flush()
    except KeyboardInterrupt:
        # Being stopped is how `up` ends.
        sys.exit(0 if command == "up" else 128 + signal.SIGINT)
    except BrokenPipeError:
        # Python flushes standard output once more as it exits.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(128 + signal.SIGPIPE)
    except (SetupError, PermissionError) as error:
        if "--traceback" in sys.argv:
            raise
        sys.exit(str(error))


def _stop_on_signals() -> None:
    """Unwind as on Ctrl-C, so that the command stops what it started."""
    signal.signal(signal.SIGINT, signal.default_int_handler)
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    if signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:  # as under `nohup`
        signal.signal(signal.SIGHUP, signal.default_int_handler)


if __name__ == "__main__":
    main()
