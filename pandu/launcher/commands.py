"""The commands that only `run.py` has. It hands every other to `manage.py`."""

import os
import signal
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import NoReturn

from pandu import folders
from pandu.config import dotenv
from pandu.console import SetupError, say
from pandu.console import gettext as _
from pandu.launcher.browser import find_browser
from pandu.launcher.environment import CHECKOUT, development, environ_for, peers, python, runtime
from pandu.launcher.pins import pin

CHECKS = [
    "-m ruff check",
    "-m ruff format --check",
    "-m mypy",
    "{tools}/bin/lint-imports --no-logo",
    "manage.py makemigrations --check --dry-run",
]

# Each process has servers and search models of its own, which take about 1.5 GB. There is one
# more than there are cores, since tests often wait for a server or the browser.
WHOLE_SUITE = [
    f"--numprocesses={min((os.cpu_count() or 1) + 1, 4)}",
    "--dist=loadfile",
    "--no-loadscope-reorder",
]


def main() -> None:
    try:
        dotenv.load()
        _run(sys.argv[1:])
    except (SetupError, OSError) as error:
        sys.exit(str(error))
    except KeyboardInterrupt:
        sys.exit(128 + signal.SIGINT)


def _run(arguments: list[str]) -> None:
    match arguments:
        case [] | ["-h" | "--help"]:
            print(_usage())
        case ["test", *rest]:
            _test(rest)
        case ["lint", *_rest]:
            _lint()
        case ["pin", *_rest]:
            pin()
        case ["bench", *rest]:
            layers = [peers()] if "peers" in rest else []
            _become_python([*layers, runtime()], "-m", "bench", *rest)
        case _:
            _become_python([runtime()], str(CHECKOUT / "manage.py"), *arguments)


def _usage() -> str:
    return _(
        "Usage: python3 run.py COMMAND\n"
        "\n"
        "  up [--demo] [--port N]  start the site\n"
        "  test [ARGUMENTS]        run the tests\n"
        "  lint                    check style, types, layers and migrations\n"
        "  bench [NAME]            run the benchmarks\n"
        "  pin                     rewrite the pinned requirements\n"
        "  help                    list the other commands, such as import_course and ask"
    )


def _test(arguments: list[str]) -> NoReturn:
    prefixes = [development(), runtime()]
    if "--quick" not in arguments and (browser := find_browser(prefixes[0])):
        os.environ["PANDU_BROWSER"] = browser
    # The tests start many processes, and each would compile all of Pandu again.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    _enter_checkout()
    _become_python(prefixes, "-m", "pytest", *(arguments or WHOLE_SUITE))


def _lint() -> None:
    """Run every check, so that one failure doesn't hide the next."""
    tools, base = development(), runtime()
    _enter_checkout()
    failed = 0
    with tempfile.TemporaryDirectory(prefix="pandu-") as home:
        # Two of the checks load the settings, which must not touch the developer's own site.
        scratch = environ_for(tools, base) | {
            "PANDU_HOME": home,
            "DATABASE_URL": "",
            "REDIS_URL": "",
        }
        for check in CHECKS:
            command = [word.format(tools=tools) for word in check.split()]
            say(f"$ python {' '.join(command)}")
            failed += subprocess.call([python(tools), *command], env=scratch) != 0
    if failed:
        raise SetupError(_("Failed checks: %(count)d") % {"count": failed})


def _enter_checkout() -> None:
    os.environ["PANDU_CACHE"] = str(folders.cache())  # it may have been a relative path
    os.chdir(CHECKOUT)


def _become_python(prefixes: list[Path], *arguments: str) -> NoReturn:
    """Replace this process, so that signals and the exit status need no forwarding."""
    interpreter = str(python(prefixes[0]))
    os.execve(interpreter, [interpreter, *arguments], environ_for(*prefixes))
