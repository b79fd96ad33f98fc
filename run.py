#!/usr/bin/env python3
"""`python3 run.py COMMAND` installs what Pandu needs, once, and runs the command.

An old Python must be able to parse this file, in order to be told that it is too old.
"""

import sys

if __name__ == "__main__":
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("Pandu needs Python 3.11 or newer. / Pandu memerlukan Python 3.11 ke atas.")
    if sys.platform == "win32":
        sys.exit("On Windows, run Pandu in WSL. / Di Windows, jalankan Pandu di dalam WSL.")

    from pandu.launcher.commands import main

    main()
