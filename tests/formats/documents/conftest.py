import pytest

from formats.documents.convert import convert
from tests.courses.folders import write


@pytest.fixture
def converted(tmp_path):
    """Read a document in this process, which is quicker than starting the reader's."""
    return lambda name, content, **options: convert(
        write(tmp_path, {name: content}) / name, tmp_path, **options
    )


@pytest.fixture
def blocks(converted):
    return lambda name, content: converted(name, content).bodies[0].split("\n\n")
