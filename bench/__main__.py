import argparse
import importlib
import os
import signal
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import django
from django.core.management import call_command

from pandu.console import SetupError
from pandu.embedded.services import temporary_site

BENCHMARKS = [
    "conversations",
    "retrieval",
    "questions",
    "reuse",
    "replay",
    "compaction",
    "recall",
    "messages",
    "judge",
    "dashboard",
    "import",
    "words",
    "prepare",
]
NEED_NO_SERVERS = {"judge", "reuse", "messages"}
# Each starts a site and needs the machine to itself, so it runs only when it is named.
LIVE = ["load", "faults", "peers"]
# No module can be called "import".
MODULES = {"import": "imports"}
DEFAULT_DATA = Path(__file__).resolve().parents[2] / "shared" / "data"


def main() -> None:
    parser = argparse.ArgumentParser(
        "run.py bench", description="See docs/developers/benchmarks.md."
    )
    parser.add_argument(
        "name",
        nargs="?",
        choices=[*BENCHMARKS, *LIVE, "fit", "prepared"],
        help="default: all but load, faults, peers, fit and prepared",
    )
    parser.add_argument("--data", type=Path, default=DEFAULT_DATA, help="the public data sets")
    parser.add_argument(
        "--small",
        action="store_true",
        help="a short trial of a long benchmark",
    )
    parser.add_argument("--replies", type=Path, default=Path(), help="the folder for prepared")
    parser.add_argument(
        "--part",
        action="append",
        help="of load or peers; may be repeated; see docs/developers/performance.md",
    )
    options = parser.parse_args()
    if options.name not in ("faults", "import") and not options.data.is_dir():
        sys.exit(f"There is no data folder at {options.data}. Name one with --data.")
    os.environ.update(DJANGO_SETTINGS_MODULE="pandu.settings", PANDU_MODEL="")
    with _without_servers() if options.name in NEED_NO_SERVERS else _with_servers():
        names = [options.name] if options.name else BENCHMARKS
        extra = {"small": options.small} if options.name in (*LIVE, "import", "prepare") else {}
        if options.name == "prepared":
            extra = {"replies": options.replies}
        if options.name in ("load", "peers"):
            extra["parts"] = options.part
        modules = (importlib.import_module(f"bench.{MODULES.get(name, name)}") for name in names)
        met = [each.run(options.data, **extra) for each in modules]
    if not all(met):
        sys.exit("A target was missed.")


@contextmanager
def _with_servers() -> Iterator[None]:
    with temporary_site():
        django.setup()
        call_command("migrate", verbosity=0)
        yield


@contextmanager
def _without_servers() -> Iterator[None]:
    with tempfile.TemporaryDirectory(prefix="pandu-") as home:
        os.environ["PANDU_HOME"] = home
        django.setup()
        yield


if __name__ == "__main__":
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        main()
    except KeyboardInterrupt:
        sys.exit(128 + signal.SIGINT)
    except SetupError as error:
        sys.exit(str(error))
