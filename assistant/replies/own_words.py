"""Set what the model adds apart from what the course says, whether or not it did so itself."""

import re
from itertools import groupby

from assistant.replies.citations import blocks_of, has_mark

_QUOTED = re.compile(r"^[ \t]*> ?", re.MULTILINE)
# "Begini contohnya:" and a heading only lead to what follows.
_LEADS_IN = re.compile(r"[^\n]{0,160}:[*_]*|#+ [^\n]*|\*\*[^\n]*\*\*")


def set_apart(text: str, label: str) -> str:
    """Each run of blocks that cite nothing, or that the model quoted, goes under the label."""
    parts = []
    for is_own, run in groupby(_classified(blocks_of(text)), lambda pair: pair[1]):
        joined = "\n\n".join(block for block, _ in run)
        parts.append(labelled(joined, label) if is_own else joined)
    return "\n\n".join(parts)


def labelled(text: str, label: str) -> str:
    return "\n".join(f"> {line}".rstrip() for line in f"**{label}**\n\n{text}".splitlines())


def _classified(blocks: list[str]) -> list[tuple[str, bool]]:
    classified, is_announced = [], False
    for block in blocks:
        if _QUOTED.match(block):
            classified.append((_QUOTED.sub("", block), True))
        else:
            is_course = has_mark(block) or is_announced or _LEADS_IN.fullmatch(block)
            classified.append((block, not is_course))
        is_announced = has_mark(block) and bool(re.search(r":(?: ?\[\d+\])*\s*$", block))
    return classified
