"""Plain text: its paragraphs, lists and underlined headings, and nothing else as markup."""

import re
from collections.abc import Iterator

from django.utils.translation import gettext as _

from content.markup.escape import fenced
from formats.documents import blocks
from formats.documents.converted import ConvertedDocument
from formats.documents.omissions import SourceText

# A shorter line was ended on purpose, not by wrapping.
WRAPPED = 50

_UNDERLINE = re.compile(r"\s*(?:={3,}|-{3,})\s*")
_CHAPTER = re.compile(r"(?i:bab|modul|chapter|module|pertemuan)\s+(?:\d+|[IVX]+)\b.{0,70}[^.,;:]?")


def read_plain(text: str) -> ConvertedDocument:
    groups = [group.split("\n") for group in re.split(r"\n\s*\n", text.strip("\n").rstrip())]
    written: list[str] = []
    lists = blocks.OpenLists(tolerance=2)
    for number, lines in enumerate(groups, 1):
        lines = [line.rstrip() for line in lines if line.strip()]
        if len(lines) > 1 and _UNDERLINE.fullmatch(lines[1]) and len(lines[0]) < 100:
            written.append(blocks.heading(2 if "=" in lines[1] else 3, lines[0]))
            lines = lines[2:]
            lists.close()
        elif len(lines) == 1 and number < len(groups) and _is_heading(lines[0].strip()):
            written.append(blocks.heading(2, lines.pop()))
            lists.close()
        written += _write_group(lines, lists)
    source = [
        SourceText(_("line %(number)d") % {"number": number}, line)
        for number, line in enumerate(text.split("\n"), 1)
    ]
    return ConvertedDocument("\n\n".join(written), source=source)


def _is_heading(line: str) -> bool:
    if len(line) > 80 or line.endswith((".", ",", ";", "!")) or re.search("[=<>\t]", line):
        return False
    return bool(_CHAPTER.fullmatch(line)) or (line.isupper() and sum(map(str.isalpha, line)) > 3)


def _write_group(lines: list[str], lists: blocks.OpenLists) -> Iterator[str]:
    rows = [line.split("\t") for line in lines]
    has_items = any(blocks.MARKER.match(line.strip()) for line in lines)
    if len(rows) > 1 and not has_items:
        if rows[0][0].strip() and len(rows[0]) > 1 and len(set(map(len, rows))) == 1:
            lists.close()
            yield from blocks.tables(rows)
            return
        if lines[0].endswith((":", "{")) and lines[1].startswith(("  ", "\t")):
            lists.close()
            yield fenced("\n".join(lines))
            return
    for line in _unwrap_lines(lines):
        if found := blocks.MARKER.match(line.strip()):
            indent = len(line.expandtabs(4)) - len(line.expandtabs(4).lstrip())
            item = blocks.paragraph(line.strip()[found.end() :])
            yield lists.marker(indent, found["number"]) + item
        else:
            lists.close()
            yield blocks.paragraph(line)


def _unwrap_lines(lines: list[str]) -> Iterator[str]:
    parts: list[str] = []
    for line in lines:
        text = line.strip()
        last = parts[-1] if parts else ""
        goes_on = len(last) >= WRAPPED and (text[0].islower() or last[-1] not in ".!?:")
        if not goes_on or blocks.MARKER.match(text):
            yield from ["".join(parts)] * bool(parts)
            parts = [line]
        else:
            parts.append(text if re.search(r"\w-$", last) else f" {text}")
    yield from ["".join(parts)] * bool(parts)
