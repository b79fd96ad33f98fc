"""Blocks that are read into one line, as a table's cell and a footnote are."""

from collections.abc import Iterator, Sequence
from itertools import count, repeat

from markdown_it.token import Token

from content.markup.plain.inline import one_line
from content.markup.syntax.strikes import is_struck

# These lose their meaning in a line, so each is a piece of its own.
_STANDS_ALONE = ("fence", "code_block", "table_open", "heading_open", "footnote_reference_open")


def element_end(tokens: Sequence[Token], start: int) -> int:
    """The index of the token that closes the one at `start`."""
    end, depth = start, int(tokens[start].nesting)
    while depth:
        end += 1
        depth += tokens[end].nesting
    return end


def fits_a_line(tokens: Sequence[Token]) -> bool:
    return not any(token.type in _STANDS_ALONE for token in tokens)


def list_markers(opening: Token) -> Iterator[str]:
    """A list's markers. The page counts on from the first number, whatever is typed."""
    numbers = map("{}.".format, count(int(opening.attrs.get("start", 1))))
    return numbers if opening.tag == "ol" else repeat("-")


def flattened(tokens: Sequence[Token]) -> str:
    """The wording of paragraphs, lists and formulas in one line."""
    parts: list[str] = []
    markers: list[Iterator[str]] = []
    marker = ""
    for token in tokens:
        if token.tag in ("ul", "ol"):
            markers = [*markers, list_markers(token)] if token.nesting > 0 else markers[:-1]
        elif token.type == "list_item_open":
            marker = next(markers[-1]).replace("-", "•")
        elif token.type == "math_block" and not is_struck(token):
            parts.append(one_line([token]))
        elif text := one_line(token.children or []):
            parts += [marker, text]
            marker = ""
    return " ".join(filter(None, parts))
