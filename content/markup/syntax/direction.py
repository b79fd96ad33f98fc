"""Set a block to read from right to left if most of its letters do, as Arabic and Hebrew do."""

import re
from collections import Counter

from markdown_it.rules_core import StateCore

_RIGHT_TO_LEFT = re.compile("[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]")
_LETTER = re.compile(r"[^\W\d_]")
_HAS_DIRECTION = re.compile("p|h[1-6]|[uo]l|li|blockquote|t[hd]")


def set_direction(state: StateCore) -> None:
    """Count letters: dir="auto" would turn a paragraph round for its first word alone."""
    if not _RIGHT_TO_LEFT.search(state.src):
        return
    opened = []
    # For each block, by its index: its right-to-left letters, less its other letters.
    lead: Counter[int] = Counter()
    for index, token in enumerate(state.tokens):
        if token.nesting > 0:
            opened.append(index)
        elif token.nesting < 0:
            opened.pop()
        text = "".join(child.content for child in token.children or [] if child.type == "text")
        letters = "".join(_LETTER.findall(text))
        lead.update(dict.fromkeys(opened, 2 * len(_RIGHT_TO_LEFT.findall(letters)) - len(letters)))
    directions = ["ltr"]
    for index, token in enumerate(state.tokens):
        if token.nesting < 0:
            directions.pop()
        elif token.nesting > 0:
            own = outer = directions[-1]
            if lead[index] and _HAS_DIRECTION.fullmatch(token.tag):
                own = "rtl" if lead[index] > 0 else "ltr"
            if own != outer:
                token.attrSet("dir", own)
            directions.append(own)
