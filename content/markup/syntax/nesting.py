"""Keep deeply nested text. Past its own limit, markdown-it drops the rest of the input."""

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock, paragraph
from markdown_it.rules_inline import StateInline

from content.limits import MAX_NESTING

# A table takes four of the parser's levels, and a list two.
_DEEPEST_LEVEL = 4 * (MAX_NESTING + 1)


def nesting_plugin(parser: MarkdownIt) -> None:
    parser.options["maxNesting"] = _DEEPEST_LEVEL + 4
    parser.block.ruler.before(parser.block.ruler.get_all_rules()[0], "too_deep", _too_deep)
    parser.inline.ruler.before("link", "deep_brackets", _deep_brackets)


def _too_deep(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    return state.level >= _DEEPEST_LEVEL and paragraph(state, start, end, silent)


def _deep_brackets(state: StateInline, silent: bool) -> bool:
    """Stop looking for a link's end, which costs more for each "[" that is open. All stay text."""
    if not silent or state.level <= MAX_NESTING:
        return False
    state.pos = state.posMax
    return True
