"""Pipe tables that lose no text. By itself, markdown-it drops the cells beyond the header's."""

import re

from markdown_it.rules_block import StateBlock, table
from markdown_it.rules_block.table import escapedSplit, getLine

# Without it, the work on a crafted lesson would grow far faster than its length: padding can make
# 65,000 cells of one kilobyte.
MAX_TOKENS_BEFORE_TABLE = 200_000

_CODE_OR_FORMULA = re.compile(r"`[^`]+`|\$(?!\s)[^$]+(?<!\s)\$(?!\d)|\\\([^\n]{1,200}?\\\)")


def pipe_table(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    first = len(state.tokens)
    if first >= MAX_TOKENS_BEFORE_TABLE or not table(state, start, end, silent):
        return False
    inlines = [token for token in state.tokens[first:] if token.type == "inline"]
    width = len(_cells(getLine(state, start)))
    for number, place in enumerate(range(width, len(inlines), width), start + 2):
        if any(_cells(line := getLine(state, number))[width:]):
            cells = _cells(_CODE_OR_FORMULA.sub(_with_pipes_escaped, line))
            cells[width - 1 :] = [" | ".join(filter(None, cells[width - 1 :]))]
            for column, token in enumerate(inlines[place : place + width]):
                token.content = "".join(cells[column : column + 1])
    return True


def _cells(line: str) -> list[str]:
    cells = escapedSplit(line.strip())
    return [cell.strip() for cell in cells[not cells[0] : len(cells) - (not cells[-1])]]


def _with_pipes_escaped(found: re.Match[str]) -> str:
    return re.sub(r"(?<!\\)\|", r"\\|", found[0])
