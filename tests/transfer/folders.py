import pytest

from tests.paths import DATA

SAMPLES = DATA / "files"


def files_in(root):
    return {str(e.relative_to(root)): e.read_bytes() for e in root.rglob("*") if e.is_file()}


def sample(name):
    if not SAMPLES.is_dir():
        pytest.skip("The sample files are not beside the repository.")
    return SAMPLES / name
