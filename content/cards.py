"""A practice card as a plain value, and the sentence that its proof quotes."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache

from text.clean import fold_text

_MARKS = str.maketrans("", "", "`*")


@dataclass(frozen=True)
class CardContent:
    question: str
    answer: str
    proof: str


def find_proof(quoted: str, sentences: Iterable[str], whole: bool = False) -> str | None:
    """The sentence that is quoted, whole or by most of it, whatever the case and emphasis."""
    if quoted in (sentences := list(sentences)):
        return quoted
    wanted = _comparable(quoted)
    longest = len(wanted) * (1 if whole else 2)
    texts = ((sentence, _comparable(sentence)) for sentence in sentences)
    holders = (sentence for sentence, text in texts if wanted in text and 0 < len(text) <= longest)
    return min(holders, key=len, default=None)


@lru_cache(50_000)
def _comparable(text: str) -> str:
    return fold_text(text.translate(_MARKS)).strip('"-. ')
