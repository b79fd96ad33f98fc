"""`python -m pandu.embedded.conda PREFIX PIN...` installs conda-forge packages without conda.

It is a process of its own because `run.py` has no py-rattler, and so that Ctrl-C ends it at once.
"""

import asyncio
import os
import signal
import sys
from pathlib import Path

import rattler
from rattler import exceptions

FAILURES = (exceptions.GatewayError, exceptions.InstallerError, exceptions.SolverError, OSError)


async def install(prefix: Path, pins: list[str]) -> None:
    downloads = prefix.parent / "downloads"
    records = await rattler.solve(
        ["conda-forge"],
        pins,
        gateway=rattler.Gateway(cache_dir=downloads / "index"),
        virtual_packages=rattler.VirtualPackage.detect(),
    )
    await rattler.install(
        records, prefix, cache_dir=downloads / "packages", execute_link_scripts=False
    )


def main() -> int:
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    try:
        asyncio.run(install(Path(sys.argv[1]), sys.argv[2:]))
    except FAILURES as error:
        print(f"conda-forge: {error}", file=sys.stderr, flush=True)
        return 1
    return 0


if __name__ == "__main__":
    # py-rattler's threads can crash an interpreter that is shutting down, so it isn't shut down.
    os._exit(main())
