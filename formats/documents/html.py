"""HTML as the Markdown of a lesson. Nothing is fetched, and nothing that could run is kept."""

import base64
import re
from collections.abc import Callable, Iterator
from copy import copy
from itertools import count
from typing import Any
from urllib.parse import unquote

import nh3
from bs4 import BeautifulSoup, Tag
from django.utils.translation import gettext as _

from content.markup.escape import escape_address
from content.markup.office import (
    apply_style_sheets,
    fix_lists,
    fix_meanings,
    fix_styles,
)
from content.markup.paste import (
    ATTRIBUTES,
    SECOND_COPIES,
    TAGS,
    HtmlConverter,
    fix_formulas,
    formula_tag,
    nesting_depth,
    with_plain_mathml,
)
from content.markup.table_forms import fix_tables
from content.markup.videos import parse_video
from formats.base.errors import UnreadableFile
from formats.documents import blocks
from formats.documents.footnotes import find_footnotes
from formats.documents.omissions import SourceText, under_heading
from text.clean import clean

MAX_TAGS = 500_000
MAX_DEPTH = 200

# Given a picture's bytes, it gives the name that the lesson calls it by, or "" to leave it out.
KeepPicture = Callable[[bytes], str]

_HEADINGS = ["h1", "h2", "h3", "h4", "h5", "h6"]
_CONTAINERS = ["address", "article", "aside", "center", "dd", "details", "dl", "figure", "footer"]
_CONTAINERS += ["header", "main", "section"]
_RENAMED = {
    **dict.fromkeys(_CONTAINERS, "div"),
    **dict.fromkeys(["dt", "figcaption", "summary"], "p"),
    **dict.fromkeys(["kbd", "samp", "tt"], "code"),
}
_MEDIA = ["iframe", "video", "audio", "embed", "object"]
_TAGS = {*TAGS, *_RENAMED, *_MEDIA, "source", "caption"}
_ATTRIBUTES = {
    **ATTRIBUTES,
    **{name: {"src", "data", "title"} for name in [*_MEDIA, "source"]},
    "*": {"class", "id", "style", "hidden", "role"},
    "a": {"href", "name"},
}
_DROPPED = {"script", "style", "title", "xml", "svg", "nav", "noscript", "template", "select"}
_FURNITURE = ["aside", "footer", "header", "math", "nav", "noscript", "select", "title", "xml"]
_FURNITURE += ["desc", *_MEDIA]
_HIDDEN = re.compile(r"(?i)display:\s*none")
_FORMULA = re.compile(r"\\\((.{1,2000}?)\\\)|\\\[(.{1,2000}?)\\\]|\$\$(.{1,2000}?)\$\$", re.DOTALL)


def parse(html: str, note_numbers: Iterator[int] | None = None) -> BeautifulSoup:
    """Sanitise and parse. Pages that become one lesson share the numbers for their footnotes."""
    if html.count("<") > MAX_TAGS or nesting_depth(html) > MAX_DEPTH:
        raise _too_complex()
    safe = nh3.clean(
        with_plain_mathml(clean(html)),
        tags=_TAGS,
        clean_content_tags=_DROPPED,
        attributes=_ATTRIBUTES,
        url_schemes={"http", "https", "mailto", "tel", "data"},
        link_rel=None,
    )
    soup = BeautifulSoup(clean(safe).replace("&nbsp;", " ").replace("\xad", ""), "html.parser")
    for tag in [*soup(hidden=True), *soup(style=_HIDDEN)]:
        tag.extract()
    apply_style_sheets(soup, html)
    fix_formulas(soup)
    for tag in soup(list(_RENAMED)):
        tag.attrs |= {"role": "main"} if tag.name == "main" else {}
        tag.name = _RENAMED[tag.name]
    fix_meanings(soup)
    find_footnotes(soup, note_numbers or count(1))
    return soup


def source_texts(html: str) -> Iterator[SourceText]:
    """The text that a browser shows of a page, less the site's menus, read without sanitising."""
    soup, place = BeautifulSoup(clean(html), "lxml"), ""
    for tag in [
        *soup(_FURNITURE),
        *soup(hidden=True),
        *soup(style=_HIDDEN),
        *soup.select(SECOND_COPIES),
        *soup(role=["banner", "contentinfo", "navigation"]),
    ]:
        tag.extract()
    # A footnote gets a new number.
    for sign in soup("a", href=re.compile("^#"), string=re.compile(r"^\W*\w{0,3}\W*$")):
        sign.extract()
    for text in soup.strings:
        if heading := text.find_parent(_HEADINGS):
            place = under_heading(heading.get_text())
        yield SourceText(place, str(text))


def take_title(soup: BeautifulSoup) -> str:
    """Remove and return a heading that opens the document and outranks all its others."""
    headings = [tag for tag in soup(_HEADINGS) if tag.get_text().strip()]
    if not headings or any(tag.name <= headings[0].name for tag in headings[1:]):
        return ""
    bare = copy(headings[0])
    for tag in bare(["img", "noteref"]):
        tag.extract()
    title = blocks.plain(_Converter().process_tag(bare, set()).strip().lstrip("#"))  # type: ignore[attr-defined]
    if len(title) > 200 or any(text.strip() for text in headings[0].find_all_previous(string=True)):
        return ""
    # A title is plain text, so a heading that holds more stays on the page too.
    if not headings[0].find(["formula", "noteref", "s"]):
        headings[0].replace_with(*headings[0]("img"))
    return title


def find_formulas(soup: BeautifulSoup) -> None:
    r"""Mark \(…\), \[…\] and $$…$$ as formulas, as course sites draw them."""
    for text in soup(string=_FORMULA):
        if text.find_parent(["pre", "code", "formula"]):
            continue
        parts: list[Any] = []
        end = 0
        for found in _FORMULA.finditer(text):
            latex = found[found.lastindex or 1]
            parts += [text[end : found.start()], formula_tag(soup, latex, not found[1])]
            end = found.end()
        text.replace_with(*parts, text[end:])


def write(soup: BeautifulSoup, keep_picture: KeepPicture | None = None, top: int = 2) -> str:
    """Write parsed HTML as Markdown, with its highest heading at the level `top`."""
    try:
        _mend_pictures(soup, keep_picture)
        _mend_blocks(soup)
        _mend_media(soup)
        _level_headings(soup, top)
        fix_lists(soup)
        fix_styles(soup)
        fix_tables(soup)
        return clean(_Converter().run(soup)).strip()
    except RecursionError:
        raise _too_complex() from None


def _too_complex() -> UnreadableFile:
    return UnreadableFile(_("It has more than 500,000 tags, or they are nested too deeply."))


def _mend_media(soup: BeautifulSoup) -> None:
    for media in soup(_MEDIA):
        sources = [tag.get("src") or tag.get("data") for tag in (media, *media("source"))]
        address = _address(next(filter(None, sources), ""))
        title = str(media.get("title", "")).strip()
        if parse_video(address):
            element = soup.new_tag("img", src=address, alt=title)
        else:
            element = soup.new_tag("a", href=address, string=title or unquote(address))
        media.replace_with(element)
        element.wrap(soup.new_tag("div"))
    for link in soup("a"):
        link["href"] = address = _address(link.get("href", ""))
        # A document's bookmarks and footnotes lead nowhere in a lesson.
        if not address or address.startswith("#") or link.find([*_HEADINGS, "p", "div", "li"]):
            link.unwrap()


def _address(value: object) -> str:
    address = str(value).strip()
    if address.lower().startswith("data:"):
        return ""
    return f"https:{address}" if address.startswith("//") else address


def _mend_pictures(soup: BeautifulSoup, keep_picture: KeepPicture | None) -> None:
    for picture in soup("img"):
        source = str(picture.get("src", "")).strip()
        if source.lower().startswith("data:"):
            source = keep_picture(_decode_data_url(source)) if keep_picture else ""
        picture["src"] = _address(source)
        if not picture["src"]:
            picture.replace_with(str(picture.get("alt", "")))


def _decode_data_url(address: str) -> bytes:
    try:
        return base64.b64decode(unquote(address.partition(",")[2]) + "==")
    except ValueError:
        return b""


def _mend_blocks(soup: BeautifulSoup) -> None:
    for caption in soup("caption"):
        caption.name = "p"
        if table := caption.find_parent("table"):
            table.insert_before(caption)
    for table in soup("table"):
        cells = [cell for cell in table(["td", "th"]) if cell.find_parent("table") is table]
        if len(cells) < 2 or table.get("role") == "presentation" or _holds_sections(cells):
            rows = [cell.parent for cell in cells if cell.parent]
            for part in (table, *rows, *cells):
                part.name = "div"


def _holds_sections(cells: list[Tag]) -> bool:
    """Whether cells only lay out whole sections, or code beside its line numbers."""
    if len({id(cell.parent) for cell in cells}) == 1 and any(cell.pre for cell in cells):
        return True
    return any(cell.find(_HEADINGS) and cell.find(["p", "table"]) for cell in cells)


def _level_headings(soup: BeautifulSoup, top: int) -> None:
    headings = []
    for heading in soup(_HEADINGS):
        if heading.get_text().strip():
            headings.append(heading)
        else:
            heading.name = "p"
    levels = sorted({heading.name for heading in headings})
    for heading in headings:
        heading.name = f"h{min(6, top + levels.index(heading.name))}"


class _Converter(HtmlConverter):
    def convert_noteref(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        # Before one of these, the mark would be read as a link or as the note itself.
        is_joined = el.next_sibling and el.next_sibling.get_text().startswith(("(", ":"))
        return f"[^{el['label']}]" + " " * bool(is_joined)

    def convert_note(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        return f"\n\n[^{el['label']}]: {' '.join(text.split())}\n\n"

    def convert_a(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        if not text.strip() or "_noformat" in parent_tags:
            return text
        link = f"[{text.strip()}]({escape_address(str(el.get('href', '')))})"
        return text.replace(text.strip(), link, 1)
