"""Keep the stars of 2*30*7, =B2*C2*D2, x**2 + y**2 and COUNT(*), which aren't emphasis."""

import re

from markdown_it import MarkdownIt
from markdown_it.rules_core import StateCore
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token

_NEVER_EMPHASIS = re.compile(r"(?<=\d)\*{1,2}(?=\d)|(?<=\()\*(?=\))")
_LEFT_OPERAND = re.compile(r"[^\W_]|[)\]%]")
_RIGHT_OPERAND = {"*": re.compile(r"[^\W_]|[($]"), "**": re.compile(r"[\d(]")}
# Indonesian puts its affixes around a foreign word in italics: meng*install*nya.
_PREFIX = re.compile(r"(?i)\b(?:di|[mp]e(?:m|n|ng|ny|r)?|[bt]er|[ks]e|nge)\Z")


def stars_plugin(parser: MarkdownIt) -> None:
    parser.inline.ruler.before("emphasis", "lone_star", _lone_star)
    parser.core.ruler.push("operators", _restore_operators)


def _lone_star(state: StateInline, silent: bool) -> bool:
    if not (found := _NEVER_EMPHASIS.match(state.src, state.pos, state.posMax)):
        return False
    if not silent:
        state.pending += found[0]
    state.pos = found.end()
    return True


def _restore_operators(state: StateCore) -> None:
    """Undo emphasis whose two marks both stand between operands."""
    for block in state.tokens:
        tokens, opened = block.children or [], []
        for index, token in enumerate(tokens):
            if token.tag not in ("em", "strong"):
                continue
            if token.nesting > 0:
                opened.append(index)
            elif _is_operator(tokens, start := opened.pop()) and _is_operator(tokens, index):
                for place in (start, index):
                    tokens[place] = Token("text", "", 0, content=token.markup)


def _is_operator(tokens: list[Token], index: int) -> bool:
    if not 0 < index < len(tokens) - 1 or tokens[index].markup not in _RIGHT_OPERAND:
        return False
    before, star, after = tokens[index - 1 : index + 2]
    # In *A*uto*R*egressive, the word already has a part in italics.
    if index > 1 and tokens[index - 2].type == "em_close" and before.content.isalpha():
        return False
    return bool(
        before.type == after.type == "text"
        and _LEFT_OPERAND.match(before.content[-1:])
        and _RIGHT_OPERAND[star.markup].match(after.content)
        and not (star.nesting > 0 and _PREFIX.search(before.content[-6:]))
    )
