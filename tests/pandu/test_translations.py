import shutil
from pathlib import Path

import polib
from django.core.management import call_command

from pandu.logs import PACKAGES
from tests.paths import CHECKOUT

CATALOGUE = Path("locale/id/LC_MESSAGES/django.po")
SOURCES = [*PACKAGES, "templates"]


def translations(entries):
    return {
        (each.msgctxt, each.msgid): each.msgstr or each.msgstr_plural.get(0)
        for each in entries
        if not each.obsolete and "fuzzy" not in each.flags
    }


def test_every_message_is_translated_and_compiled(tmp_path, monkeypatch, settings):
    for folder in SOURCES:
        shutil.copytree(CHECKOUT / folder, tmp_path / folder)
    monkeypatch.chdir(tmp_path)
    settings.LOCALE_PATHS = [tmp_path / "locale"]
    call_command("makemessages", locale=["id"], verbosity=0)

    used = translations(polib.pofile(tmp_path / CATALOGUE)).keys()
    written = translations(polib.pofile(CHECKOUT / CATALOGUE))
    assert [message for message in used if not written.get(message)] == []
    assert written.keys() - used == set()
    assert translations(polib.mofile(str(CHECKOUT / CATALOGUE.with_suffix(".mo")))) == written
