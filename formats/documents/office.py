"""What Word, PowerPoint and Excel files share: they are ZIP archives of XML."""

from pathlib import Path
from typing import Any
from zipfile import ZipFile

from defusedxml import DefusedXmlException, ElementTree
from django.utils.translation import gettext as _

from formats.base.errors import UnreadableFile

MAX_UNPACKED_BYTES = 500 * 1024 * 1024
MAX_XML_BYTES = 100 * 1024 * 1024
MAX_PARTS = 20_000

MATH = "{http://schemas.openxmlformats.org/officeDocument/2006/math}"
_FORMS = {
    "f": "{num}/{den}",
    "sSup": "{e}^{sup}",
    "sSub": "{e}_{sub}",
    "sSubSup": "{e}_{sub}^{sup}",
    "rad": "{deg}√{e}",
}


def check_archive(path: Path) -> None:
    """Refuse XML entities and oversized archives. `zipfile` stops at an entry's stated size."""
    with ZipFile(path) as archive:
        parts = archive.infolist()
        markup = [part for part in parts if part.filename.lower().endswith((".xml", ".rels"))]
        if len(parts) > MAX_PARTS:
            raise UnreadableFile(_("It has more than 20,000 parts when unpacked."))
        if sum(part.file_size for part in parts) > MAX_UNPACKED_BYTES:
            raise UnreadableFile(_("It is larger than 500 MB when unpacked."))
        if sum(part.file_size for part in markup) > MAX_XML_BYTES:
            raise UnreadableFile(_("Its text is larger than 100 MB when unpacked."))
        for part in markup:
            try:
                with archive.open(part) as content:
                    next(ElementTree.iterparse(content, ["start"], forbid_dtd=True))
            except DefusedXmlException:
                problem = _("Its XML declares entities, which are never expanded.")
                raise UnreadableFile(problem) from None
            except ElementTree.ParseError:
                continue  # it matters only if the part is read, which then fails


def formula_text(element: Any) -> str:
    """An equation on one line, as in (a+b)/2."""
    name = element.tag.removeprefix(MATH)
    parts = [(child.tag.removeprefix(MATH), formula_text(child)) for child in element.findall("*")]
    grouped = dict.fromkeys(["num", "den", "e", "sup", "sub", "deg"], "")
    grouped |= {part: _bracket(text) for part, text in parts}
    if name in _FORMS:
        return _FORMS[name].format(**grouped)
    if name == "d":
        inner = ", ".join(text for part, text in parts if part == "e")
        return f"{_sign(element, 'begChr', '(')}{inner}{_sign(element, 'endChr', ')')}"
    if name == "nary":
        limits = (mark + grouped[end] for mark, end in (("_", "sub"), ("^", "sup")) if grouped[end])
        return f"{_sign(element, 'chr', '∫')}{''.join(limits)} {grouped['e']}"
    if name == "t":
        return element.text or ""
    between = {"m": "; ", "eqArr": "; ", "mr": ", ", "func": " "}.get(name, "")
    return between.join(text for _part, text in parts if text)


def _bracket(text: str) -> str:
    is_bracketed = text.startswith("(") and text.find(")") == len(text) - 1
    return text if not text or text.isalnum() or is_bracketed else f"({text})"


def _sign(element: Any, name: str, default: str) -> str:
    found = element.find(f"*/{MATH}{name}")
    return default if found is None else str(found.get(f"{MATH}val", default))
