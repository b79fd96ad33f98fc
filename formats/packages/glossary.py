"""Write a package's terms as the glossary of a course folder."""

import csv
import io
from collections.abc import Iterable
from pathlib import Path

from django.utils.text import Truncator
from django.utils.translation import gettext as _

from formats.base.errors import ImportRefused, UnreadableFile
from formats.base.values import plain
from formats.packages.pages import html_text
from formats.packages.plan import PackagePlan, skip_reason, tidy_title
from formats.tables.glossary import read_glossary

MAX_DEFINITION = 2000


def write_glossary(plan: PackagePlan, root: Path) -> int:
    """Write glossary.csv and count its terms. A bad row stops an import, so each is tried."""
    rows: dict[str, tuple[str, str]] = {}
    for name, html in plan.terms:
        words = html_text(html)
        short = Truncator(words).chars(MAX_DEFINITION)
        if (row := _round_trip(tidy_title(name), short)) is None:
            plan.leave_out(name, skip_reason("empty"))
        elif rows.setdefault(plain(row[0]), row)[1] != row[1]:
            plan.leave_out(name, _("The glossary already has this term."))
        elif short != words:
            plan.remark(name, _("Its definition was cut to 2,000 characters."))
    if rows:
        (root / "glossary.csv").write_bytes(_to_csv(rows.values()))
    return len(rows)


def _round_trip(term: str, definition: str) -> tuple[str, str] | None:
    try:
        terms, _notes = read_glossary(_to_csv([(term, definition)]))
    except (ImportRefused, UnreadableFile):
        return None
    return (terms[0].term, terms[0].definition) if terms else None


def _to_csv(rows: Iterable[tuple[str, str]]) -> bytes:
    writer = csv.writer(text := io.StringIO(), quoting=csv.QUOTE_ALL)
    writer.writerows([("term", "definition"), *rows])
    return text.getvalue().encode()
