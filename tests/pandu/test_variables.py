import re

import pytest
from django.core.exceptions import ImproperlyConfigured

from pandu.config.variables import count, host_names
from tests.paths import CHECKOUT

pytestmark = pytest.mark.quick


def test_every_setting_is_documented():
    source = "".join(path.read_text() for path in (CHECKOUT / "pandu").glob("*.py"))
    read = set(re.findall(r'"((?:PANDU|OPENAI|AWS)_[A-Z0-9_]+)"', source))
    documented = set(re.findall(r"`(\w+)`", (CHECKOUT / "docs/ops/settings.md").read_text()))

    assert "PANDU_HOME" in read
    assert read <= documented


@pytest.mark.parametrize("text", ["0", "0.5", "-1", "banyak"])
def test_a_count_that_is_too_low_or_not_whole_is_named(monkeypatch, text):
    monkeypatch.setenv("PANDU_DATABASE_POOL", text)

    with pytest.raises(ImproperlyConfigured, match="PANDU_DATABASE_POOL"):
        count("PANDU_DATABASE_POOL", 16, least=1)


def test_host_names_may_be_spaced_but_not_be_addresses(monkeypatch):
    monkeypatch.setenv("PANDU_HOSTS", "web, kelas.example.com,")
    assert host_names("PANDU_HOSTS") == ["web", "kelas.example.com"]

    monkeypatch.setenv("PANDU_HOSTS", "https://kelas.example.com")
    with pytest.raises(ImproperlyConfigured, match="PANDU_HOSTS"):
        host_names("PANDU_HOSTS")
