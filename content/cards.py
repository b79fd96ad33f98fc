"""A practice card as a plain value, and the sentence that its proof quotes."""

from collections.abc import Iterable
from dataclasses import dataclass

from text.clean import fold_text

_MARKS = str.maketrans("", "", "`*")


@dataclass(frozen=True)
class CardContent:
    question: str
    answer: str
    proof: str


def find_proof(quoted: str, sentences: Iterable[str]) -> str | None:
    """The sentence that is quoted, whole or by most of it, whatever the case and emphasis."""
    wanted = _comparable(quoted)
    holders = [sentence for sentence in sentences if wanted and wanted in _comparable(sentence)]
    shortest = min(holders, key=len, default=None)
    return shortest if shortest and 2 * len(wanted) >= len(_comparable(shortest)) else None


def _comparable(text: str) -> str:
    return fold_text(text.translate(_MARKS)).strip('"-. ')
