import pytest


@pytest.fixture(autouse=True)
def storage(settings, tmp_path_factory):
    """An empty one, so that a stray file shows."""
    settings.MEDIA_ROOT = tmp_path_factory.mktemp("storage")
    return settings.MEDIA_ROOT
