"""Read an HTML <table> or <pre> as Markdown's own table or code. A cell may hold any Markdown."""

import html
import re
from bisect import bisect_left
from dataclasses import dataclass, field
from textwrap import dedent

from markdown_it.rules_block import StateBlock

from content.markup.syntax.strikes import LINE_THROUGH

MAX_SPAN = 100

_TABLE = re.compile(r"(?:<(?:div|center|figure)(?:\s[^<>]*)?> *)*+(?P<table>)<table[\s>]", re.I)
_FENCE = r"^[ \t>]*(?P<fence>`{3,}+|~{3,}+)[^`\n]*\n.*?(?:^[ \t>]*(?P=fence)|\Z)"
_PRE = r"<pre(?:\s[^<>]*)?>(?P<code>(?:[^<]++|<(?!/?(?:pre|a)[\s>]))*+)</pre>"
_FLAGS = re.IGNORECASE | re.MULTILINE | re.DOTALL
# Code and comments are matched only to be passed over.
_TABLE_TAG = re.compile(
    rf"{_FENCE}|`[^`\n]+`|<!--[^\n]{{0,2000}}?-->|(?<!\\)<(?P<closes>/?)"
    r"(?P<name>table|caption|thead|tbody|tfoot|tr|th|td|colgroup|col)(?:[\s/][^<>]*)?>",
    _FLAGS,
)
_PRE_BLOCK = re.compile(rf"{_PRE}[ \t]*$", _FLAGS)
_HAS_BLOCKS = re.compile(r"\n[ \t]*\n|^[ \t]*(?:```|~~~)|<(?:pre|table)[\s>]", _FLAGS)
_LAYOUT = re.compile(
    rf"{_FENCE}|{_PRE}|(?P<table><table[\s>])|^[ \t]++(?![-*+] |\d+[.)] |<pre)", _FLAGS
)
_SPAN = re.compile(r"""(?i)\s(colspan|rowspan)\s*=\s*["']?([1-9][0-9]{0,5})""")


@dataclass
class _Row:
    tag: str
    is_in_head: bool
    # Each cell's opening tag and its content.
    cells: list[tuple[str, str]] = field(default_factory=list)


def html_pre(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """A <pre> as a block of code. One that holds a link is left as running text."""
    found = _PRE_BLOCK.match(state.src, state.bMarks[start] + state.tShift[start])
    if not found or state.is_code_block(start):
        return False
    if (last := bisect_left(state.eMarks, found.end())) >= end:
        return False
    if not silent:
        source = state.getLines(start, last + 1, state.blkIndent, False)
        code = re.sub(r"(?i)</?(?:pre|code|span|[bi])(?:\s[^<>]*)?>", "", source)
        language = re.search(r"\blang(?:uage)?-([\w+#-]{1,32})", source)
        token = state.push("fence", "code", 0)
        token.content = dedent(html.unescape(re.sub(r"(?i)<br ?/?>", "\n", code))).strip("\n")
        token.info, token.map = language[1] if language else "", [start, last + 1]
        state.line = last + 1
    return True


def html_table(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    opening = _TABLE.match(state.src, state.bMarks[start] + state.tShift[start])
    if not opening or state.is_code_block(start):
        return False
    known = state.env.setdefault("table_ends", {})
    if state.src not in known:
        known[state.src] = _table_ends(state.src)
    closing = known[state.src].get(opening.start("table"))
    if closing is None or (last := bisect_left(state.eMarks, closing)) >= end:
        return False
    if not silent:
        rows, caption, after = _read_table(state.getLines(start, last + 1, state.blkIndent, False))
        _push_blocks(state, " ".join(caption.split()))
        state.push("table_open", "table", 1).map = [start, last + 1]
        head = _count_header_rows(rows)
        _push_rows(state, "thead", rows[:head])
        _push_rows(state, "tbody", rows[head:])
        state.push("table_close", "table", -1)
        _push_blocks(state, after.strip())
        state.line = last + 1
    return True


def _table_ends(source: str) -> dict[int, int]:
    """Where each table that is closed ends, by where it starts."""
    ends, opened = {}, []
    for tag in _TABLE_TAG.finditer(source):
        if (tag["name"] or "").lower() != "table":
            continue
        if not tag["closes"]:
            opened.append(tag.start())
        elif opened:
            ends[opened.pop()] = tag.end()
    return ends


def _read_table(source: str) -> tuple[list[_Row], str, str]:
    """A table's rows, its text that is in no cell, and what follows it."""
    rows: list[_Row] = []
    caption = cell = ""
    depth = position = 0
    is_in_head = is_in_row = False
    for tag in _TABLE_TAG.finditer(source):
        name = (tag["name"] or "").lower()
        depth += (name == "table") * (-1 if tag["closes"] else 1)
        is_inner = depth > 1 or (depth == 1 and name == "table" and tag["closes"])
        if not name or is_inner:
            continue
        if cell:
            rows[-1].cells.append((cell, source[position : tag.start()]))
        else:
            caption += f" {source[position : tag.start()]}"
        cell, position = "", tag.end()
        if not depth:
            break
        if name in ("thead", "tbody", "tfoot"):
            is_in_head = name == "thead" and not tag["closes"]
        if not tag["closes"] and (name == "tr" or (name in ("th", "td") and not is_in_row)):
            rows.append(_Row(tag[0] * (name == "tr"), is_in_head))
        cell = tag[0] if name in ("th", "td") and not tag["closes"] else ""
        is_in_row = name in ("th", "td") or (name == "tr" and not tag["closes"])
    return [row for row in rows if row.cells], caption, source[position:]


def _count_header_rows(rows: list[_Row]) -> int:
    """Those marked as such, else the first, with the rows into which their cells reach down."""
    count = 0
    while count < len(rows) and _is_marked_as_header(rows[count]):
        count += 1
        if count < len(rows) and len(rows[count].cells) == 1 and not rows[count].is_in_head:
            break  # the name of the first group of rows
    # Two columns with no header read well as labels and their values.
    if not count and len(rows) > 1 and max(len(row.cells) for row in rows) != 2:
        cells = rows[0].cells
        count = not any(_is_th(tag) or _HAS_BLOCKS.search(text) for tag, text in cells)
    reach = [_spans(tag).get("rowspan", 1) for tag, _text in rows[0].cells] if count else []
    return max([count, *(span for span in reach if span < len(rows))])


def _is_marked_as_header(row: _Row) -> bool:
    filled = [tag for tag, text in row.cells if html.unescape(text).strip()]
    return row.is_in_head or (bool(filled) and all(map(_is_th, filled)))


def _is_th(tag: str) -> bool:
    return tag[1:3].lower() == "th"


def _spans(tag: str) -> dict[str, int]:
    return {name.lower(): min(int(span), MAX_SPAN) for name, span in _SPAN.findall(tag)}


def _push_rows(state: StateBlock, group: str, rows: list[_Row]) -> None:
    if not rows:
        return
    state.push(f"{group}_open", group, 1)
    for row in rows:
        state.push("tr_open", "tr", 1).meta["strikes"] = bool(LINE_THROUGH.search(row.tag))
        for tag, text in row.cells:
            name = "th" if group == "thead" or _is_th(tag) else "td"
            cell = state.push(f"{name}_open", name, 1)
            cell.attrs, cell.meta["strikes"] = {**_spans(tag)}, bool(LINE_THROUGH.search(tag))
            if _HAS_BLOCKS.search(text):
                _push_blocks(state, _LAYOUT.sub(_laid_out, dedent(text)).strip())
            else:
                inline = state.push("inline", "", 0)
                inline.content, inline.children = " ".join(text.split()), []
            state.push(f"{name}_close", name, -1)
        state.push("tr_close", "tr", -1)
    state.push(f"{group}_close", group, -1)


def _laid_out(found: re.Match[str]) -> str:
    """Start each block on its own line, and drop HTML's indentation, which would make it code."""
    if found["fence"]:
        return dedent(found[0])
    if found["table"]:
        return f"\n{found[0]}"
    return "" if found["code"] is None else f"\n{found[0]}\n"


def _push_blocks(state: StateBlock, source: str) -> None:
    inner = StateBlock(source, state.md, state.env, [])
    inner.level = state.level
    state.md.block.tokenize(inner, 0, inner.lineMax)
    for token in inner.tokens:
        token.map = None  # its lines are not the lesson's
    state.tokens += inner.tokens
