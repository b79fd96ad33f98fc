from functools import cache

import numpy as np

from assistant.intents.kinds import Intent
from courses.api import embedder, normalise

_FIRST = {
    "kapan mentoring berikutnya?": Intent.SCHEDULE,
    "nilai kuis saya berapa": Intent.QUIZZES,
    "booking mentoring besok": Intent.BOOK,
    "modul 2 isinya apa": Intent.OUTLINE,
}


def recognise(message: str) -> Intent:
    scores = _vectors() @ embedder().question(normalise(message))
    return list(_FIRST.values())[scores.argmax()] if scores.max() > 0.9 else Intent.QUESTION


def prepare_intents() -> None:
    _vectors()


@cache
def _vectors() -> np.ndarray:
    return np.array([embedder().question(each) for each in _FIRST])
