"""Set what the model adds apart from what the course says, whether or not it did so itself."""

import re
from collections.abc import Callable
from itertools import groupby

from assistant.replies.citations import has_mark, paragraphs_of
from content.markup.plain.formulas import formula_text

# Whether a block retells a tool's result, which has no number to cite.
Retells = Callable[[str], bool]

_QUOTED = re.compile(r"^[ \t]*> ?", re.MULTILINE)
# A heading or a "Begini contohnya:", a question to the student, and a "Semangat!" state nothing.
_STATES_NOTHING = re.compile(
    r"[^\n]{0,160}:[*_]*|#+ [^\n]*|\*\*[^\n]*\*\*|[^\n.]*\?|[^\n\d.`]{0,40}!\W*"
)
_FENCED = re.compile(r"[ \t]*(?:`{3,}|~{3,})[^\n]*\n(.*)\n[ \t]*[`~]+", re.DOTALL)
_FORMULA = re.compile(r"\s*(?:\$\$|\\\[)([^$]*)(?:\$\$|\\\])\s*")


def label_own_words(
    text: str,
    label: str,
    sources: str = "",
    retells: Retells = lambda block: False,
    is_draft: bool = False,
) -> str:
    """Put the label over each run of blocks that cite nothing or that the model blockquoted.

    Code or a formula that is in `sources` is the course's.
    The last block of a draft may yet get its citation.
    """
    classified = _classify(text, sources, retells)
    if is_draft and classified and not _QUOTED.match(paragraphs_of(text)[-1]):
        classified[-1] = (classified[-1][0], False)
    if not any(is_own for _block, is_own in classified):
        return text
    parts = []
    for is_own, run in groupby(classified, lambda pair: pair[1]):
        joined = "\n\n".join(block for block, _ in run)
        parts.append(with_label(joined, label) if is_own else joined)
    return "\n\n".join(parts)


def without_own_words(text: str, sources: str, retells: Retells) -> str:
    return "\n\n".join(block for block, is_own in _classify(text, sources, retells) if not is_own)


def is_own_work(text: str) -> bool:
    """Whether the model itself marked a part as its own, or only asks the student something."""
    blocks = paragraphs_of(text)
    return any(map(_QUOTED.match, blocks)) or (len(blocks) == 1 and blocks[0].endswith("?"))


def with_label(text: str, label: str) -> str:
    return "\n".join(f"> {line}".rstrip() for line in f"**{label}**\n\n{text}".splitlines())


def _classify(text: str, sources: str, retells: Retells) -> list[tuple[str, bool]]:
    classified, is_announced = [], False
    for block in paragraphs_of(text):
        if _QUOTED.match(block) and not has_mark(block):
            classified.append((_QUOTED.sub("", block), True))
        elif code := _FENCED.fullmatch(block):
            is_course = _is_in(code[1], sources)
            classified.append((block, not (is_course or retells(block))))
        else:
            is_course = has_mark(block) or is_announced or bool(_STATES_NOTHING.fullmatch(block))
            if formula := _FORMULA.fullmatch(block):
                is_course = is_course or _is_in(formula_text(formula[1]), sources)
            classified.append((block, not (is_course or retells(block))))
        is_announced = has_mark(block) and bool(re.search(r":(?: ?\[\d+\])*\s*$", block))
    return classified


def _is_in(text: str, sources: str) -> bool:
    return "".join(text.split()) in "".join(sources.split())
