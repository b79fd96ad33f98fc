import argparse
import importlib
import os
import sys
from pathlib import Path

import django
from django.core.management import call_command

from pandu.console import SetupError
from pandu.embedded.services import temporary_site

BENCHMARKS = ["retrieval", "questions"]
DEFAULT_DATA = Path(__file__).resolve().parents[2] / "shared" / "data"


def main() -> None:
    parser = argparse.ArgumentParser("run.py bench", description="See docs/benchmarks.md.")
    parser.add_argument("name", nargs="?", choices=BENCHMARKS, help="default: all of them")
    parser.add_argument("--data", type=Path, default=DEFAULT_DATA, help="the public data sets")
    options = parser.parse_args()
    if not options.data.is_dir():
        sys.exit(f"There is no data folder at {options.data}. Name one with --data.")
    os.environ.update(DJANGO_SETTINGS_MODULE="pandu.settings", PANDU_MODEL="")
    with temporary_site():
        django.setup()
        call_command("migrate", verbosity=0)
        names = [options.name] if options.name else BENCHMARKS
        met = [importlib.import_module(f"bench.{name}").run(options.data) for name in names]
    if not all(met):
        sys.exit("A target was missed.")


if __name__ == "__main__":
    try:
        main()
    except SetupError as error:
        sys.exit(str(error))
