"""Read a table that an author wrote in HTML as if it were one of Markdown's own."""

import re
from bisect import bisect_left

from markdown_it.rules_block import StateBlock

_OPENING = re.compile(r"<table[\s>]", re.IGNORECASE)
_NEXT_EDGE = re.compile(r"<table[\s>]|(?P<closing></table>[ \t]*)", re.IGNORECASE)
_ROW = re.compile(r"<tr(?:\s[^<>]*)?>", re.IGNORECASE)
_CELL = re.compile(r"<t[dh](?:\s[^<>]*)?>", re.IGNORECASE)
_CLOSING = re.compile(r"</?(?:t[dhr]|thead|tbody|tfoot|table)>", re.IGNORECASE)
# These have no form in Markdown, so such a table is left to be read as running text.
_IRREGULAR = re.compile(r"\b(?:col|row)span\s*=|<(?:caption|pre)[\s>]|```", re.IGNORECASE)


def html_table(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    opening = _OPENING.match(state.src, state.bMarks[start] + state.tShift[start])
    if state.is_code_block(start) or not opening:
        return False
    edge = _NEXT_EDGE.search(state.src, opening.end())
    if not edge or not edge["closing"]:
        return False
    last, source = bisect_left(state.eMarks, edge.end()), state.src[opening.end() : edge.start()]
    if last >= end or edge.end() != state.eMarks[last] or _IRREGULAR.search(source):
        return False
    rows = [cells for row in _ROW.split(source)[1:] if (cells := _CELL.split(row)[1:])]
    if len(rows) < 2 or any(len(row) != len(rows[0]) for row in rows):
        return False
    if not silent:
        state.push("table_open", "table", 1)
        _push_rows(state, "thead", "th", rows[:1])
        _push_rows(state, "tbody", "td", rows[1:])
        state.push("table_close", "table", -1)
        state.line = last + 1
    return True


def _push_rows(state: StateBlock, group: str, tag: str, rows: list[list[str]]) -> None:
    state.push(f"{group}_open", group, 1)
    for row in rows:
        state.push("tr_open", "tr", 1)
        for cell in row:
            state.push(f"{tag}_open", tag, 1)
            inline = state.push("inline", "", 0)
            inline.content, inline.children = " ".join(_CLOSING.sub("", cell).split()), []
            state.push(f"{tag}_close", tag, -1)
        state.push("tr_close", "tr", -1)
    state.push(f"{group}_close", group, -1)
