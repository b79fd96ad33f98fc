import pytest

from transfer.uploads.tasks import run_upload


@pytest.fixture(autouse=True)
def queued(monkeypatch):
    """Nothing is left on the broker for a later test's worker."""
    monkeypatch.setattr(run_upload, "delay", (calls := []).append)
    return calls


@pytest.fixture(autouse=True)
def storage(settings, tmp_path_factory):
    """An empty one, so that a stray file shows."""
    settings.MEDIA_ROOT = tmp_path_factory.mktemp("storage")
    return settings.MEDIA_ROOT
