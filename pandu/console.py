"""Messages for the person at the terminal, usable before Django is installed or set up."""

import gettext as catalogues
import os
import sys

from pandu import folders


class SetupError(Exception):
    """A fault that the operator can mend. The command line shows its message and nothing else."""


def language() -> str:
    chosen = os.environ.get("LANGUAGE") or os.environ.get("LC_ALL") or os.environ.get("LANG", "")
    return "id" if chosen.startswith("id") else "en"


def gettext(message: str) -> str:
    locale = folders.bundled("locale")
    return catalogues.translation("django", locale, [language()], fallback=True).gettext(message)


def program() -> str:
    """What to type before a command's name."""
    return "python3 run.py" if (folders.PACKAGE.parent / "run.py").exists() else "pandu"


def say(message: str) -> None:
    """Report progress, leaving standard output for results."""
    print(message, file=sys.stderr, flush=True)
