"""The parts, in turn."""

import pkgutil
from collections.abc import Sequence
from pathlib import Path

from bench.common import print_table
from bench.peers.contest import Measure, Setup
from pandu.console import SetupError

# By name, because most of them load PyTorch.
PARTS = {
    "time": "timing:measure_new",
    "reuse": "timing:measure_reused",
    "growth": "growth:measure",
    "spend": "spend:measure",
    "spelling": "spelling:measure",
}


def run(data: Path, small: bool, parts: Sequence[str] | None = None) -> bool:
    if unknown := set(parts or ()) - set(PARTS):
        raise SetupError(f"There is no part {min(unknown)}. Choose from {', '.join(PARTS)}.")
    measures: list[Measure] = []
    for part in (each for each in PARTS if each in (parts or PARTS)):
        measures += pkgutil.resolve_name(f"bench.peers.{PARTS[part]}")(Setup(data, small))
    print_table([["Measure", "Pandu", "Target", "Met"], *(each.cells() for each in measures)])
    return all(each.is_met for each in measures)
