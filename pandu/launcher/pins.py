"""`python3 run.py pin` rewrites the pinned requirement files from `pyproject.toml`."""

import json
import re
import tempfile
import tomllib
from pathlib import Path

from pandu import folders
from pandu.embedded.installs import install_once
from pandu.launcher import environment
from pandu.launcher.environment import CHECKOUT, CONDA, DEVELOPMENT, PEERS, RUNTIME, read_pins

HEADER = "# Written by `python3 run.py pin` from pyproject.toml. It goes on top of {below}.\n"


def pin() -> None:
    """Add and drop packages. One that is already pinned keeps its version."""
    config = tomllib.loads((CHECKOUT / "pyproject.toml").read_text())
    project = config["project"]
    bare = install_once(folders.cache() / "bare", read_pins(CONDA), environment.install_python)
    everything = _resolve(
        bare,
        project["dependencies"] + project["optional-dependencies"]["dev"],
        keep=read_pins(RUNTIME) + read_pins(DEVELOPMENT),
    )
    runtime = _resolve(bare, project["dependencies"], keep=sorted(everything))
    _write(RUNTIME, runtime, below=CONDA)
    _write(DEVELOPMENT, everything - runtime, below=RUNTIME)
    peers = _resolve(
        environment.runtime(), config["dependency-groups"]["peers"], keep=read_pins(PEERS)
    )
    # langchain-postgres asks for an older pgvector, but the part that is used never imports it.
    _write(PEERS, {line for line in peers if not line.startswith("pgvector==")}, below=RUNTIME)


def _resolve(prefix: Path, requirements: list[str], keep: list[str]) -> set[str]:
    """What pip would add to the prefix, whose PyTorch must stay."""
    [torch] = [pin.removeprefix("pytorch-cpu") for pin in read_pins(CONDA) if "pytorch-cpu" in pin]
    with tempfile.TemporaryDirectory() as scratch:
        constraints, report = Path(scratch, "constraints.txt"), Path(scratch, "report.json")
        constraints.write_text("\n".join([*keep, f"torch{torch}"]))
        options: list[str | Path] = ["--dry-run", "--report", report, "--constraint", constraints]
        environment.pip_install(environment.python(prefix), *options, *requirements)
        found = [package["metadata"] for package in json.loads(report.read_text())["install"]]
    return {f"{re.sub(r'[-_.]+', '-', meta['name']).lower()}=={meta['version']}" for meta in found}


def _write(file: Path, chosen: set[str], below: Path) -> None:
    lines = sorted(chosen, key=lambda pin: pin.partition("==")[0])
    file.write_text(HEADER.format(below=below.name) + "".join(f"{line}\n" for line in lines))
