"""Find what a reply states about the course, and the marks that stand for each statement."""

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from itertools import pairwise

from markdown_it import MarkdownIt
from markdown_it.token import Token

from assistant.quality.judge.vocabulary import word_list
from assistant.replies.citations import outside_code
from content.markup.parser import share_syntax
from content.markup.plain.formulas import formula_text
from text.sentences import sentence_starts
from text.terms import is_stopword, split_words

# "Berikut langkah untuk menghitung ROAS:" only announces, and "**Rumus ROAS**" is a heading.
LONGEST_ANNOUNCEMENT = 5  # content words

_PARSER = MarkdownIt("commonmark", {"html": False}).enable("table").disable("reference")
_PARSER.use(share_syntax)
# As on the page, the brackets of `a[1]` and `grid[0][1]` are no marks.
_MARKS = re.compile(r"(?<![\w\]]) ?((?:\[\d{1,3}\])+)| ((?:\[\d{1,3}\])+)")
_OPENING_MARKS = re.compile(r"^(?:\s*\[\d{1,3}\])+")
_QUESTION = re.compile(r"\?\W*$")


@dataclass(frozen=True)
class Statement:
    text: str
    marks: tuple[int, ...]
    # It has no mark of its own: these close its paragraph or list.
    is_borrowed: bool = False


@dataclass
class _Sentence:
    text: str
    marks: list[int]
    is_item: bool = False
    is_heading: bool = False


@dataclass
class _Block:
    """A paragraph, or a list or table with its lead-in."""

    sentences: list[_Sentence] = field(default_factory=list)

    @property
    def leads_in(self) -> bool:
        return bool(self.sentences) and self.sentences[-1].text.endswith(":")


def statements_in(reply: str, cited: Collection[int]) -> list[Statement]:
    """A reply's statements, leaving out code, headings and blockquotes (the model's own work)."""
    return [found for block in _blocks(reply, cited) for found in _statements(block.sentences)]


def _statements(sentences: list[_Sentence]) -> Iterator[Statement]:
    for index, sentence in enumerate(sentences):
        if _states_something(sentence):
            marks = sentence.marks or _covering_marks(sentences, index)
            yield Statement(sentence.text, tuple(marks), bool(marks) and not sentence.marks)


def _covering_marks(sentences: list[_Sentence], index: int) -> list[int]:
    """The marks that cover an unmarked sentence: the next ones, and those of its lead-in."""
    following = next((later.marks for later in sentences[index:] if later.marks), [])
    lead_ins = (s.marks for s in reversed(sentences[:index]) if s.text.endswith(":"))
    return list(dict.fromkeys([*following, *next(lead_ins, [])]))


def _states_something(sentence: _Sentence) -> bool:
    text = sentence.text.lower()
    if _QUESTION.search(text) or any(re.search(aside, text) for aside in word_list("asides")):
        return False
    words = (word for word in split_words(text) if not is_stopword(word))
    kept = [w for w in words if {w, re.sub("(?:nya|mu)$", "", w)}.isdisjoint(word_list("chatter"))]
    if text.endswith(":") or sentence.is_heading:
        has_number = bool(sentence.marks and re.search(r"\d", text))
        return has_number or len(kept) > LONGEST_ANNOUNCEMENT
    return len(kept) >= (1 if sentence.marks or sentence.is_item else 2)


def _blocks(reply: str, cited: Collection[int]) -> list[_Block]:
    blocks = [_Block()]
    for tokens in _top_level(_PARSER.parse(reply)):
        is_list = tokens[0].type in ("bullet_list_open", "ordered_list_open", "table_open")
        if not (is_list or tokens[0].type == "paragraph_open"):
            continue
        lines = list(_lines(tokens))
        # A mark alone, as under a code block, belongs to what came before it.
        continues = blocks[-1].leads_in or not any(_OPENING_MARKS.sub("", t) for t, _ in lines)
        if not continues:
            blocks.append(_Block())
        for line, is_bold in lines:
            _add_sentences(blocks[-1].sentences, line, cited, is_list, is_bold)
    return blocks


def _top_level(tokens: list[Token]) -> Iterator[list[Token]]:
    starts = [n for n, token in enumerate(tokens) if token.level == 0 and token.nesting >= 0]
    return (tokens[start:end] for start, end in pairwise([*starts, len(tokens)]))


def _lines(tokens: list[Token]) -> Iterator[tuple[str, bool]]:
    """Each paragraph or table row as plain text, and whether all of it is bold."""
    left_out = 0
    cells: list[str] = []
    for previous, token in pairwise(tokens):
        if token.tag in ("blockquote", "thead"):
            left_out += token.nesting
        elif token.type == "tr_close" and cells:
            yield "; ".join(cells), False
            cells = []
        elif token.type == "inline" and not left_out:
            if previous.type == "td_open":
                cells.append(_plain(token))
            elif previous.type == "paragraph_open":
                yield _plain(token), bool(re.fullmatch(r"\*\*[^*]+\*\*", token.content))


def _plain(inline: Token) -> str:
    shapes = {"code_inline": "`{}`", "softbreak": "\n", "hardbreak": "\n"}
    return "".join(
        formula_text(t.content) if t.tag == "math" else shapes.get(t.type, "{}").format(t.content)
        for t in inline.children or []
    )


def _add_sentences(
    sentences: list[_Sentence], line: str, cited: Collection[int], is_item: bool, is_bold: bool
) -> None:
    for start, end in pairwise([0, *sentence_starts(line), len(line)]):
        text, marks = _without_marks(line[start:end], cited)
        if any(map(str.isalnum, text)):
            sentences.append(_Sentence(text, marks, is_item, is_bold and not marks))
        elif sentences:
            sentences[-1].marks += marks


def _without_marks(sentence: str, cited: Collection[int]) -> tuple[str, list[int]]:
    marks: list[int] = []

    def take(match: re.Match[str]) -> str:
        numbers = [int(number) for number in re.findall(r"\d+", match[0])]
        marks.extend(n for n in dict.fromkeys(numbers) if n in cited and n not in marks)
        return "" if any(n in cited for n in numbers) else match[0]

    return outside_code(sentence, lambda prose: _MARKS.sub(take, prose)).strip(), marks
