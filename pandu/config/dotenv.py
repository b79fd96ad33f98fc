"""Reads `.env`. `run.py` needs it before anything is installed, hence no library."""

import os
import re
from pathlib import Path

from pandu.console import SetupError
from pandu.console import gettext as _

ASSIGNMENT = re.compile(
    r"""(?:export\s+)? (?P<name>[A-Za-z_]\w*) \s*=
        (?: \s*"(?P<double>[^"\0]*)" | \s*'(?P<single>[^'\0]*)' | (?!\s*["'])(?P<bare>[^\0]*?) )
        (?:\s+\#.*)?""",
    re.VERBOSE,
)


def load(path: Path = Path(".env")) -> None:
    """Add the file's variables to the environment. One that is already set wins."""
    if not path.is_file():
        return
    try:
        text = path.read_text(encoding="utf-8-sig")
    except (OSError, UnicodeDecodeError) as error:
        raise SetupError(
            _("Can't read %(file)s: %(reason)s") % {"file": path, "reason": error}
        ) from error
    for name, value in parse(text).items():
        os.environ.setdefault(name, value)


def parse(text: str) -> dict[str, str]:
    variables = {}
    for number, line in enumerate(map(str.strip, text.splitlines()), start=1):
        if not line or line.startswith("#"):
            continue
        if not (found := ASSIGNMENT.fullmatch(line)):
            # The line may hold a secret, so it isn't quoted.
            raise SetupError(_("Line %(number)d of .env is not NAME=value.") % {"number": number})
        quoted = found["double"] or found["single"]
        variables[found["name"]] = quoted or (found["bare"] or "").strip()
    return variables
