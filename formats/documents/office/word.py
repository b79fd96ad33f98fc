"""Read a Word document. Each paragraph's role is marked first, then mammoth reads the text."""

import io
import re
from collections import Counter
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Any
from zipfile import ZipFile

import docx
import mammoth
from bs4 import BeautifulSoup, Tag
from django.utils.translation import gettext as _
from docx.opc.constants import RELATIONSHIP_TYPE
from docx.oxml import OxmlElement
from docx.oxml.ns import qn

from formats.base.errors import UnreadableFile
from formats.documents import html
from formats.documents.blocks import MARKER
from formats.documents.converted import ConvertedDocument, PictureStore
from formats.documents.office.equations import old_equation_notes
from formats.documents.office.source import archive_texts, part_texts
from formats.documents.office.word_lists import ListLabel, Numbering, val_at
from formats.documents.office.word_runs import OFF, Runs, Styles, font_of, inherited, new_run
from formats.documents.omissions import SourceText, under_heading

LONGEST_HEADING = 120
# Levels 1 to 9 are those of Word's heading styles. Bold text that acts as a heading comes below.
TITLE, MANUAL = 0, 10

# A paragraph's role rides through mammoth as its first run, between two private characters.
_ROLE = re.compile("\ue000(heading|item|code) (\\d+) ([^\ue001]*)\ue001")
_RIDER = re.compile("[\ue000\ue002][^\ue001\ue003]*[\ue001\ue003]")
_CODE_FONT = re.compile(r"(?i)courier|consolas|mono(?!type)|menlo")
_CAPTION = re.compile(r"(?i)(?:gambar|tabel|grafik|figure|table)\s+\d")


def read_word(path: Path, pictures: PictureStore) -> ConvertedDocument:
    try:
        document = docx.Document(str(path))
    except ValueError as error:
        if "is not a Word file" not in str(error):
            raise
        raise UnreadableFile(_("It is a template or has macros. Save it as DOCX.")) from None
    styles = Styles(document)
    # mammoth reads the fallback, so a text box's twin would be counted for nothing.
    for twin in document.element.xpath(".//*[local-name()='Choice'][../*[2]]//w:txbxContent"):
        twin.getparent().remove(twin)
    runs = Runs(document, styles)
    _Roles(document, styles).mark()
    marked = io.BytesIO()
    document.save(marked)
    drawn = document.element.xpath("//a:graphicData/@uri")
    pictures.lost += sum(uri.endswith(("/chart", "/diagram")) for uri in drawn)
    page = mammoth.convert_to_html(
        marked,
        style_map="r[style-name='Strong'] => strong\nr[style-name='Emphasis'] => em",
        include_default_style_map=False,
        include_embedded_style_map=False,
        convert_image=mammoth.images.img_element(lambda image: _picture(image, pictures)),
    ).value
    soup = html.parse(runs.with_equations(page))
    _apply_roles(soup)
    # A cover may have the school's name above the title.
    if soup.h1 and len(soup("h1")) == 1:
        soup.insert(0, soup.h1)
    title = html.take_title(soup)
    source = list(_source(document.element.body, runs.notes, path))
    notes = old_equation_notes([document.element.body, *runs.notes])
    return ConvertedDocument(html.write(soup), title, notes, runs.has_hidden, source)


def _source(body: Any, notes: list[Any], path: Path) -> Iterator[SourceText]:
    place = ""
    for block in body.findall("*"):
        for passage in part_texts(block, ""):
            text = _RIDER.sub(" ", passage.text)
            place = under_heading(text) if passage.text.startswith("\ue000heading") else place
            yield SourceText(place, text)
    for passage in (passage for root in notes for passage in part_texts(root, _("in the notes"))):
        yield SourceText(passage.place, _RIDER.sub(" ", passage.text))
    with ZipFile(path) as archive:
        yield from archive_texts(archive, r"word/diagrams/data\d*\.xml", "SmartArt")


def _picture(image: Any, pictures: PictureStore) -> dict[str, str]:
    with image.open() as content:
        return {"src": pictures.keep(content.read())}


class _Roles:
    def __init__(self, document: Any, styles: Styles) -> None:
        self._body, self._styles = document.element.body, styles
        try:
            numbering = document.part.part_related_by(RELATIONSHIP_TYPE.NUMBERING).element
        except KeyError:
            numbering = OxmlElement("w:numbering")
        self._numbering = Numbering(numbering)
        sizes: Counter[str] = Counter()
        fonts: Counter[bool] = Counter()
        for run in self._body.iter(qn("w:r")):
            sizes[val_at(run, "rPr/sz")] += len(run.text)
            fonts[_is_code(run)] += len(run.text)
        usual = max(sizes, key=sizes.__getitem__, default="")
        self._usual_size = float(usual) if usual.isdigit() else 22
        self._may_have_code = fonts[False] > fonts[True] / 4

    def mark(self) -> None:
        # mammoth would move the cells of a row that starts late under the wrong headings.
        for row in self._body.xpath(".//w:tr[w:trPr/w:gridBefore and w:tc]"):
            for _cell in range(min(int(val_at(row, "trPr/gridBefore")), 60)):
                row.find(qn("w:tc")).addprevious(OxmlElement("w:tc"))
        for paragraph in list(self._body.iter(qn("w:p"))):
            chain = self._styles.chain(paragraph)
            if any(re.match(r"(?i)toc |table of figures", val_at(node, "name")) for node in chain):
                paragraph.getparent().remove(paragraph)
            elif role := self._role(paragraph, chain):
                paragraph.insert(int(paragraph.pPr is not None), new_run(f"\ue000{role}\ue001"))

    def _role(self, paragraph: Any, chain: list[Any]) -> str:
        lookup = partial(inherited, chain)
        label = self._numbering.next(lookup("pPr/numPr/numId"), int(lookup("pPr/numPr/ilvl") or 0))
        runs = [run for run in paragraph.xpath("w:r | */w:r") if run.text.strip()]
        if not runs:
            return ""
        level = _styled_level(val_at(chain[1], "name") if chain[1:] else "", lookup)
        is_in_table = paragraph.getparent().tag == qn("w:tc")
        if level is None and not is_in_table:
            level = self._manual_level(runs, label)
        if level is not None and len(paragraph.text) <= 2 * LONGEST_HEADING:
            return f"heading {level} {label.text if label else ''}"
        if label:
            indent = paragraph.xpath("w:pPr/w:ind/@w:left")
            by_style = re.fullmatch(r"List \w+ ([2-5])", lookup("name"))
            depth = int(by_style[1]) - 1 if by_style else label.level
            left = int(indent[0]) if indent and indent[0].isdigit() else 720 * (depth + 1)
            return f"item {left} {label.text}"
        is_code = self._may_have_code and all(map(_is_code, runs))
        return "code 0 " if is_code or re.search(r"(?i)\bcode\b|preformat", lookup("name")) else ""

    def _manual_level(self, runs: list[Any], label: ListLabel | None) -> int | None:
        """The level of a heading that is only a short line in bold or larger type, or None."""
        text = "".join(run.text for run in runs).strip()
        if len(text) > LONGEST_HEADING or text.endswith((".", ",", ";", ":", "!")):
            return None
        if _CAPTION.match(text) or (label and not re.search(r"[A-Z]|\d\.\d", label.text)):
            return None
        sizes = [val_at(run, "rPr/sz") for run in runs]
        size = min(float(size) if size.isdigit() else self._usual_size for size in sizes)
        is_bold = all(val_at(run, "rPr/b") not in OFF for run in runs)
        if not is_bold and size < self._usual_size * 1.25:
            return None
        return MANUAL + 2 * max(0, 200 - int(size)) + (not re.match(r"(?i)bab\b", text))


def _styled_level(name: str, lookup: Any) -> int | None:
    if name.lower() == "title":
        return TITLE
    if found := re.fullmatch(r"(?i)heading ?([1-9])", name):
        return int(found[1])
    outline = lookup("pPr/outlineLvl")
    return int(outline) + 1 if re.fullmatch("[0-8]", outline) else None


def _is_code(run: Any) -> bool:
    return bool(_CODE_FONT.search(font_of(run)))


def _apply_roles(soup: BeautifulSoup) -> None:
    headings: list[tuple[int, Tag]] = []
    for paragraph in soup("p"):
        first = paragraph.find(string=True)
        if not first or paragraph.find_parent("note"):
            continue
        if not (role := _ROLE.match(first)):
            is_text = first.parent and first.parent.name not in ("formula", "sup")
            if (
                is_text
                and not _is_alone_in_cell(paragraph)
                and (typed := MARKER.match(first))
                and (typed["bullet"] or typed["number"])
            ):
                first.replace_with(first[typed.end() :])
                _make_item(soup, paragraph, 720, f"{typed['number']}." if typed["number"] else "")
            continue
        kind, level, label = role[1], int(role[2]), role[3].strip()
        is_counted = kind == "item" and re.fullmatch(r"[0-9]{1,9}[.)]?", label)
        first.replace_with(f"{label} " * bool(label and not is_counted) + first[role.end() :])
        if kind == "heading":
            headings.append((level, paragraph))
        elif kind == "code" and _is_alone_in_cell(paragraph):
            paragraph.name = "code"
        elif kind == "code":
            _make_code(paragraph)
        elif _is_alone_in_cell(paragraph):
            paragraph.insert(0, f"{label} " if is_counted else "")
        else:
            _make_item(soup, paragraph, level, label if is_counted else "")
    _make_headings(headings)


def _is_alone_in_cell(paragraph: Tag) -> bool:
    """Whether it is all of a table's cell, where a number or a name needs no list or block."""
    return paragraph.find_parent(["td", "th"]) is paragraph.parent and not (
        paragraph.previous_sibling or paragraph.next_sibling or paragraph.br
    )


def _make_item(soup: BeautifulSoup, paragraph: Tag, indent: int, number: str) -> None:
    """Mark a paragraph as a list item the way Word's HTML does, for `fix_lists` to gather."""
    paragraph["style"] = f"mso-list:l0 level{min(9, 1 + indent // 340)}"
    paragraph.insert(0, soup.new_tag("span", style="mso-list:Ignore", string=number or "•"))


def _make_code(paragraph: Tag) -> None:
    for br in paragraph("br"):
        br.replace_with("\n")
    before = paragraph.previous_sibling
    if isinstance(before, Tag) and before.name == "pre":
        before.extend(["\n", *paragraph.contents])
        paragraph.extract()
    else:
        paragraph.name = "pre"


def _make_headings(headings: list[tuple[int, Tag]]) -> None:
    """Turn paragraphs into headings. Bold text with nothing under it stays citable text."""
    levels = {id(paragraph): level for level, paragraph in headings}
    ranks = sorted(set(levels.values()))
    for number, (level, paragraph) in enumerate(headings):
        below = paragraph.find_next_sibling(True)
        is_bare = below is None or levels.get(id(below), level + 1) <= level
        if level < MANUAL or not is_bare:
            is_first = not number and level >= MANUAL and paragraph.previous_sibling is None
            is_title = level == TITLE or (is_first and list(levels.values()).count(level) == 1)
            paragraph.name = "h1" if is_title else f"h{min(6, ranks.index(level) + 2)}"
