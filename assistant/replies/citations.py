"""Citation marks in a reply: which brackets are marks, and that each leads to sent evidence."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence

from content.markup.syntax.formulas import ENVIRONMENT, formulas_in
from courses.search.results import Quote
from memory.api import Citation, Reply, Source
from text.sentences import CODE_SPAN, sentence_starts
from text.wordlists import roles

_BULLET = r"(?:[-*+]|\d{1,9}[.)]) "
_FENCE = re.compile(
    rf"^(?P<indent>[ \t>]*(?:{_BULLET} *)?)(?P<fence>`{{3,}}|~{{3,}})[^`\n]*\n"
    r".*?(?:^[ \t>]*(?P<end>(?P=fence))[`~]*[ \t]*$|\Z)",
    re.M | re.S,
)
# A formula on lines of its own, which may hold what looks like a list or an empty line.
_OPENS_DISPLAY = re.compile(rf"\$\$|\\\[(?=[\s\\])|\\begin{ENVIRONMENT}")
_DISPLAY = rf"^[ \t>]*(?:{_OPENS_DISPLAY.pattern})[^$`]{{1,4000}}?(?:\$\$|\\\]|\\end{ENVIRONMENT})"
_BLOCK = re.compile(f"{_FENCE.pattern}|{_DISPLAY}", re.M | re.S)
# What may open a formula, if the rest of it is still to come. A bare price doesn't.
_OPENS_INLINE = re.compile(r"`|\$(?! ?\d)|\$[\d.,]+ ?[\\^!]|\\[(\[]")
# A stray backtick doesn't reach past its paragraph, list item or table row.
_BLOCK_BREAK = re.compile(rf"(?=\n[ \t>]*(?:\n|{_BULLET}|[#|]))")
_NUMBERS = r"\[\^?\d{1,3}(?: ?[,;–-] ?\d{1,3})*\]"
_MARKS = re.compile(rf"(?<!\w)(?P<word>\w*)(?P<gap> ?)(?<!\\)(?P<marks>(?:{_NUMBERS})+)")
_CHECKED_MARK = re.compile(r"(?<![\w\\])\[(\d{1,3})\](?!\()")
_CLAUSE_END = re.compile(r"[*_]*(?:[.,;:!?)]|\s*$|\s*\n|\s+[A-Z\[])")


def check_citations(text: str, evidence: Sequence[Quote | None]) -> Reply:
    """Keep marks that number a piece of the evidence, as "[1][2]", and drop the others.

    They are numbered anew, in the order in which they first appear.
    """
    return _check(text, evidence)[0]


def cites_only(text: str, evidence: Sequence[Quote | None]) -> bool:
    """Whether no mark had to be dropped."""
    return not _check(text, evidence)[1]


def _check(text: str, evidence: Sequence[Quote | None]) -> tuple[Reply, set[int]]:
    sent = {n: quote for n, quote in enumerate(evidence, 1) if quote}
    material = "\n".join(quote.text for quote in sent.values())
    cited: dict[int, Citation] = {}
    dead: set[int] = set()

    def check(match: re.Match[str]) -> str:
        numbers = _numbers(match["marks"])
        valid = [n for n in dict.fromkeys(numbers) if n in sent]
        if _is_code(match, material, numbers, valid):
            return match[0] if match["word"] and not match["gap"] else _escaped(match[0])
        for n in valid:
            cited.setdefault(n, Citation(len(cited) + 1, sent[n]))
        dead.update(set(numbers) - set(valid))
        gap = " " if valid and (match["word"] or match["gap"]) else ""
        return match["word"] + gap + "".join(f"[{n}]" for n in sorted(cited[n].n for n in valid))

    checked = outside_code(text, lambda prose: _MARKS.sub(check, prose))
    return Reply(checked.strip(), Source.MODEL, tuple(cited.values())), dead


def whole_sentences(text: str) -> str:
    """The part of an unfinished reply that can be checked and shown."""
    if any(fence.end() == len(text) for fence in _FENCE.finditer(text)):
        return text.rpartition("\n")[0]
    masked = "".join("□" * len(part) if is_code else part for part, is_code in _parts(text))
    finished_lines, newline, last_line = _OPENS_DISPLAY.split(masked)[0].rpartition("\n")
    starts = sentence_starts(_OPENS_INLINE.split(last_line)[0])
    # A bracket after the stop may yet turn out to be that sentence's mark.
    end = max((start for start in starts if last_line[start] != "["), default=0)
    return text[: len(finished_lines + newline) + end]


def with_code_closed(text: str) -> str:
    """Close a code block that the model left open, so that more text can follow."""
    for block in _FENCE.finditer(f"{text}\n"):
        if not block["end"]:
            indent = re.sub(r"[^\t>]", " ", block["indent"])
            return f"{text}\n{indent}{block['fence']}"
    return text


def without_marks(text: str) -> str:
    """Remove the citation marks, which in a later prompt would point at the wrong evidence."""
    return check_citations(text, []).text


def renumber_marks(text: str, numbers: Mapping[int, int]) -> str:
    """Renumber the marks of a reply whose citations were checked."""

    def change(mark: re.Match[str]) -> str:
        return f"[{numbers.get(int(mark[1]), mark[1])}]"

    return outside_code(text, lambda prose: _CHECKED_MARK.sub(change, prose))


def has_mark(text: str) -> bool:
    """Whether a reply whose citations were checked has a mark."""
    return any(_CHECKED_MARK.search(part) for part, is_code in _parts(text) if not is_code)


def paragraphs_of(text: str) -> list[str]:
    """Split a text at empty lines, keeping each code block whole."""
    blocks: list[str] = []
    for part, is_fence in _split(text, _FENCE.finditer(text)):
        blocks += [part] if is_fence else re.split(r"\n[ \t]*\n", part)
    return [block.strip("\n") for block in blocks if block.strip()]


def outside_code(text: str, change: Callable[[str], str]) -> str:
    """Apply `change` to the prose of a Markdown text, and not to its code and formulas."""
    return "".join(part if is_code else change(part) for part, is_code in _parts(text))


def outside_backticks(text: str, change: Callable[[str], str]) -> str:
    """Apply `change` to all of a plain text but its code."""
    return "".join(part if is_code else change(part) for part, is_code in _code_parts(text, _FENCE))


def _parts(text: str) -> Iterator[tuple[str, bool]]:
    for part, is_code in _code_parts(text, _BLOCK):
        yield from [(part, True)] if is_code else _split(part, formulas_in(part))


def _code_parts(text: str, blocks: re.Pattern[str]) -> Iterator[tuple[str, bool]]:
    for block, is_fence in _split(text, blocks.finditer(text)):
        if is_fence:
            yield block, True
            continue
        for paragraph in _BLOCK_BREAK.split(block):
            yield from _split(paragraph, CODE_SPAN.finditer(paragraph))


def _split(text: str, matches: Iterable[re.Match[str]]) -> Iterator[tuple[str, bool]]:
    start = 0
    for match in matches:
        yield text[start : match.start()], False
        yield match[0], True
        start = match.end()
    yield text[start:], False


def _numbers(marks: str) -> list[int]:
    numbers: list[int] = []
    for first, last in re.findall(r"(\d+)(?: ?[–-] ?(\d+))?", marks):
        numbers += range(int(first), max(int(first), int(last or first)) + 1)
    return numbers


def _is_code(match: re.Match[str], material: str, numbers: list[int], valid: list[int]) -> bool:
    """Whether brackets that the model left outside backticks are an index or a list."""
    word, marks = match["word"], match["marks"]
    ends_clause = _CLAUSE_END.match(match.string, match.end())
    if word and not match["gap"]:
        is_name = not word[0].isdigit() and (len(word) <= 2 or not word.isalpha())
        return is_name or 0 in numbers or f"{word}[" in material or not ends_clause
    if match.string[: match.start("marks")].rstrip().endswith("="):
        return True
    return "," in marks and (marks in material or not valid or _is_list(match, numbers))


def _is_list(match: re.Match[str], numbers: list[int]) -> bool:
    """Whether "[1, 2]" is a part of its sentence. A citation comes after a finished clause."""
    before = match.string[: match.start("marks")].rstrip(" *")
    if 0 in numbers or len(set(numbers)) < len(numbers) or before.endswith(tuple("([+→")):
        return True
    if match["word"].lower().removesuffix("nya") in roles("brackets")["before-a-list"]:
        return True
    following = re.match(r" ([a-z]+)|\.? \[\d+\]", match.string[match.end() :])
    return bool(following and following[1] not in roles("brackets")["after-a-clause"])


def _escaped(text: str) -> str:
    return re.sub(r"\[(?=\d+\])", r"\\[", text)
