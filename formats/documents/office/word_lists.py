"""Count a Word document's lists and numbered headings as Word does when it shows them."""

import re
from collections import defaultdict
from dataclasses import dataclass
from typing import Any

from docx.oxml.ns import qn

from content.markup.counters import format_count


@dataclass(frozen=True)
class ListLabel:
    level: int
    # As in "2.1" or "BAB II". Empty for a bullet.
    text: str


def val_at(element: Any, path: str) -> str:
    """The `w:val` of the element at a path like "pPr/pStyle", or nothing."""
    found = element.find("/".join(qn(f"w:{name}") for name in path.split("/")))
    return "" if found is None else str(found.get(qn("w:val"), "1"))


class Numbering:
    def __init__(self, root: Any) -> None:
        definitions = {e.get(qn("w:abstractNumId")): e for e in root.iter(qn("w:abstractNum"))}
        self._lists = {
            num.get(qn("w:numId")): (num, definitions[val_at(num, "abstractNumId")])
            for num in root.iter(qn("w:num"))
            if val_at(num, "abstractNumId") in definitions
        }
        self._counts: dict[Any, dict[int, int]] = defaultdict(dict)
        self._started: set[tuple[str, int]] = set()

    def next(self, list_id: str, level: int) -> ListLabel | None:
        if list_id not in self._lists:
            return None
        instance, definition = self._lists[list_id]
        levels = _by_level(definition, "w:lvl")
        if level not in levels or val_at(levels[level], "numFmt") == "bullet":
            return ListLabel(level, "")
        if val_at(levels[level], "numFmt") == "none":
            return None
        counts = self._counts[definition]
        counts[level] = counts[level] + 1 if level in counts else _start(levels[level])
        override = _by_level(instance, "w:lvlOverride").get(level)
        if override is not None and (list_id, level) not in self._started:
            counts[level] = int(val_at(override, "startOverride") or counts[level])
        self._started.add((list_id, level))
        for deeper in [depth for depth in counts if depth > level]:
            del counts[deeper]

        def number(found: re.Match[str]) -> str:
            style = levels.get(int(found[1]) - 1, levels[level])
            count = counts.setdefault(int(found[1]) - 1, _start(style))
            is_legal = val_at(levels[level], "isLgl")
            return format_count(count, "decimal" if is_legal else val_at(style, "numFmt"))

        return ListLabel(level, re.sub(r"%([1-9])", number, val_at(levels[level], "lvlText")))


def _by_level(parent: Any, tag: str) -> dict[int, Any]:
    return {int(node.get(qn("w:ilvl"), "0")): node for node in parent.findall(qn(tag))}


def _start(level: Any) -> int:
    return int(val_at(level, "start") or 1)
