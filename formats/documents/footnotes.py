"""The footnotes and endnotes of HTML, which Word's also become."""

import re
from collections.abc import Iterator

from bs4 import BeautifulSoup, Tag

LONGEST_NOTE = 5000

_SIGN = re.compile(r"\[?(?:[0-9]{1,4}|[a-z]|[ivx]{2,5}|[*†‡]{1,3})\]?")
_HOLDERS = ["li", "p", "div", "aside"]


def find_footnotes(soup: BeautifulSoup, numbers: Iterator[int]) -> None:
    """Turn each raised link to a note into <noteref>, and its note into a <note> at the end."""
    links = soup("a", href=re.compile("^#."))
    if not links:
        return
    tags = soup(True)
    order = {id(tag): place for place, tag in enumerate(tags)}
    targets = {str(tag[key]): tag for tag in tags for key in ("name", "id") if tag.has_attr(key)}
    labels: dict[int, str] = {}
    notes = []
    for link in filter(_is_reference, links):
        target = targets.get(str(link["href"])[1:])
        note = target if target is None or target.name in _HOLDERS else target.find_parent(_HOLDERS)
        if note is None or order[id(note)] < order[id(link)] or note.find(re.compile(r"^h\d")):
            continue
        if len(note.get_text()) <= LONGEST_NOTE:
            if id(note) not in labels:
                labels[id(note)] = str(next(numbers))
                notes.append(note)
            _replace_reference(link, soup.new_tag("noteref", attrs={"label": labels[id(note)]}))
    for note in notes:
        for back in note("a", href=re.compile("^#")):
            if _SIGN.fullmatch(sign := back.get_text().strip()) or not re.search(r"\w", sign):
                back.extract()
        note.name, note.attrs = "note", {"label": labels[id(note)]}
        soup.append(note)


def _is_reference(link: Tag) -> bool:
    sign = link.get_text().strip()
    is_raised = link.sup or link.find_parent("sup") or link.get("role") == "doc-noteref"
    return bool(_SIGN.fullmatch(sign) and (is_raised or sign.startswith("[")))


def _replace_reference(link: Tag, reference: Tag) -> None:
    raised = [link, *link.find_parents("sup")][-1]
    # Several marks may share one <sup>, and keep their order.
    while (after := raised.next_sibling) and getattr(after, "name", None) == "noteref":
        assert isinstance(after, Tag)
        raised = after
    raised.insert_after(reference)
    if (link.s or link.find_parent("s")) and not reference.find_parent("s"):
        reference.wrap(Tag(name="s"))
    link.extract()
