"""Mark what is struck out, in whichever way, also across paragraphs."""

import re
from collections import defaultdict
from itertools import accumulate

from markdown_it.rules_core import StateCore
from markdown_it.token import Token

STRIKES = frozenset({"s", "del", "strike"})
LINE_THROUGH = re.compile(r"(?i)\sstyle\s*=[^>]*text-decoration[\w-]*\s*:[^;>]*line-through")
# Where there is no formatting, each letter is followed by a combining line.
_OVERLAID = re.compile("((?:.[\u0335\u0336])+(?: (?:.[\u0335\u0336])+)*)")
TAG = re.compile(r"<(/?)([a-zA-Z][a-zA-Z0-9]*)(?=[\s/>])")


def is_struck(token: Token) -> bool:
    return bool(token.meta.get("is_struck"))


def mark_struck(state: StateCore) -> None:
    """Mark each token between a pair of strikes, and drop the pair. A lone <s> stays as text."""
    for block in state.tokens:
        if block.children and _OVERLAID.search(block.content):
            block.children = [part for child in block.children for part in _split_overlaid(child)]
    tokens = [token for block in state.tokens for token in (block, *(block.children or []))]
    changes = [0] * len(tokens)
    opened: defaultdict[str, list[tuple[int, bool]]] = defaultdict(list)
    for index, token in enumerate(tokens):
        name, nesting, strikes = _edge(token)
        if nesting > 0:
            opened[name].append((index, strikes))
        elif nesting < 0 and opened[name]:
            start, strikes = opened[name].pop()
            changes[start], changes[index] = strikes, -strikes
    for token, change, depth in zip(tokens, changes, accumulate(changes), strict=True):
        if change and not token.block and (token.tag == "s" or _tag_name(token) in STRIKES):
            token.type, token.tag, token.nesting, token.content = "text", "", 0, ""
        elif depth and not token.nesting:
            token.meta["is_struck"] = True


def _split_overlaid(token: Token) -> list[Token]:
    if token.type != "text":
        return [token]
    parts = enumerate(_OVERLAID.split(token.content))
    return [token.copy(content=text, meta={"is_struck": n % 2}) for n, text in parts if text]


def _edge(token: Token) -> tuple[str, int, bool]:
    """The element that a token opens (1) or closes (-1), and whether that strikes its content."""
    if name := _tag_name(token):
        strikes = name in STRIKES or bool(LINE_THROUGH.search(token.content))
        return f"<{name}>", -1 if token.content.startswith("</") else 1, strikes
    return token.tag, token.nesting, token.tag == "s" or bool(token.meta.get("strikes"))


def _tag_name(token: Token) -> str:
    found = token.type == "html_inline" and TAG.match(token.content)
    return found[2].lower() if found else ""
