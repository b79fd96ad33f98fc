"""The text of an Office file straight from its XML, to compare with what its converter gave."""

import re
from collections.abc import Iterator
from typing import Any
from zipfile import ZipFile

from defusedxml import ElementTree

from formats.documents.omissions import SourceText

_UNSEEN = {"Fallback", "del", "moveFrom"}
_GAPS = {"br", "cr", "tab", "noBreakHyphen", "sym", "oMath", "footnoteReference", "tc"}


def part_texts(root: Any, place: str) -> Iterator[SourceText]:
    """Each paragraph of a part, and of the text boxes and equations inside its paragraphs."""
    lines: list[list[str]] = [[]]
    _collect(root, lines[0], lines)
    return (SourceText(place, "".join(line)) for line in lines if line)


def archive_texts(archive: ZipFile, pattern: str, place: str) -> Iterator[SourceText]:
    for name in filter(re.compile(pattern).fullmatch, archive.namelist()):
        yield from part_texts(ElementTree.fromstring(archive.read(name)), place)


def _collect(node: Any, line: list[str], lines: list[list[str]]) -> None:
    name = node.tag.rpartition("}")[2]
    if name == "t":
        line.append(node.text or "")
    elif name in _GAPS:
        line.append(" ")
    if name == "p" or node.tag.endswith("/math}r"):
        lines.append(line := [])
    for child in [] if name in _UNSEEN else node.findall("*"):
        _collect(child, line, lines)
