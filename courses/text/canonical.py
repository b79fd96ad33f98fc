"""The canonical question: the key under which an answer is reused."""

from courses.text.clean import clean
from courses.text.spelling import normalise


def canonical(text: str) -> str:
    return " ".join(
        word.strip("?,") for word in normalise(clean(text)).lower().rstrip(".!").split()
    )
