"""Split a paragraph's tokens into sentences."""

from bisect import bisect_left, bisect_right
from itertools import pairwise

from markdown_it.token import Token

from content.markup.plain.inline import RULES
from content.markup.syntax.strikes import is_struck
from text.sentences import sentence_starts


def split_inline(children: list[Token]) -> list[list[Token]]:
    """Formatting that spans a stop is closed and opened again."""
    starts = _starts(children)
    runs: list[list[Token]] = [[]]
    open_tokens: list[Token] = []
    offset = upcoming = 0
    for token in _cut_text(children, starts):
        if upcoming < len(starts) and offset >= starts[upcoming] and token.nesting >= 0:
            runs[-1] += [Token("tag_close", tag.tag, -1) for tag in reversed(open_tokens)]
            runs.append(list(open_tokens))
            while upcoming < len(starts) and starts[upcoming] <= offset:
                upcoming += 1
        if token.nesting > 0:
            open_tokens.append(token)
        elif token.nesting < 0 and open_tokens:
            open_tokens.pop()
        runs[-1].append(token)
        offset += len(_shape(token))
    return runs


def _shape(token: Token) -> str:
    """A token as the splitter sees it: nothing in a formula or a footnote ends a sentence."""
    return {"math_inline": "`x`", "footnote_ref": ""}.get(token.type, RULES[token.type](token))


def _starts(children: list[Token]) -> list[int]:
    """A stop that is struck ends only a sentence that is all struck: "Biaya ~~Rp900.~~ Rp650."."""
    text = "".join(map(_shape, children))
    kept = "".join("\0" * len(_shape(t)) if is_struck(t) else _shape(t) for t in children)
    starts, is_begun = [], False
    for previous, start in pairwise([0, *sentence_starts(text)]):
        part = kept[previous:start]
        is_begun = is_begun or any(map(str.isalnum, part))
        if not (is_begun and part.rstrip(" ").endswith("\0")):
            starts.append(start)
            is_begun = False
    return starts


def _cut_text(children: list[Token], starts: list[int]) -> list[Token]:
    cut: list[Token] = []
    offset = 0
    for token in children:
        end = offset + len(_shape(token))
        if token.type == "text":
            inside = starts[bisect_right(starts, offset) : bisect_left(starts, end)]
            edges = [0, *(start - offset for start in inside), end - offset]
            cut += [token.copy(content=token.content[a:b]) for a, b in pairwise(edges)]
        else:
            cut.append(token)
        offset = end
    return cut
