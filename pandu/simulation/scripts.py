"""What simulated students say, made from a course's headings."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from importlib.resources import files
from random import Random

import yaml

from courses.models import Course, Lesson, Passage, User

MOST_TOPICS = 40
LONGEST_TOPIC = 80
LONG_CONVERSATION = 6
# The shares of questions on which the model searches again, and never stops searching.
SEARCHES_AGAIN, LOOPS = 0.12, 0.06
RATED_UP, RATED_DOWN = 0.25, 0.08

_NUMBERING = re.compile(r"^(?:\d+[.)]|\d+(?:\.\d+)+)\s+")


class Behaviour(Enum):
    """What the scripted model does with a message."""

    ANSWERS = auto()
    SEARCHES_AGAIN = auto()
    LOOPS = auto()
    DECLINES = auto()


@dataclass(frozen=True)
class ScriptStep:
    message: str
    habit: Behaviour = Behaviour.ANSWERS
    rating: str = ""


def topics_of(course: Course, student: User) -> list[str]:
    """The course's headings, without those that several lessons share, such as "Summary"."""
    lessons = Lesson.objects.readable_by(student).filter(course=course)
    passages = Passage.objects.filter(lesson__in=lessons).order_by("lesson", "pk")
    rows = passages.values_list("lesson", "headings")
    headings = dict.fromkeys((lesson, title) for lesson, path in rows for title in path)
    counts = Counter(_NUMBERING.sub("", title).strip() for _lesson, title in headings)
    usable = [title for title, count in counts.items() if count == 1 and title.strip()]
    return [title[:LONGEST_TOPIC] for title in usable or filter(None, counts)]


class Scripts:
    def __init__(self, topics: Sequence[str], language: str, random: Random) -> None:
        self._random = random
        self._topics = random.sample(topics, min(len(topics), MOST_TOPICS))
        text = (files("pandu.simulation") / "messages.yml").read_text(encoding="utf-8")
        self._words: dict[str, list[str]] = yaml.safe_load(text)[language]

    def conversation(self, number: int) -> list[ScriptStep]:
        """Script one conversation. The kinds take turns, so that even a short run has each."""
        return list(self._steps(number % 10))

    def _steps(self, kind: int) -> Iterator[ScriptStep]:
        if kind in (1, 5, 8):
            yield ScriptStep(self._pick("outside"), Behaviour.DECLINES)
        if kind == 2:
            yield ScriptStep(self._ask_about(self._topics[-1]), Behaviour.LOOPS)
        elif kind == 4:
            yield ScriptStep(self._ask_about(self._topics[0]), rating="down")
        elif kind != 8:
            yield self._question()
        if kind in (0, 6):
            yield ScriptStep(self._pick("follow_up"))
        if kind in (3, 7):
            yield ScriptStep(self._pick("lookup"))
        if kind == 3:
            yield from (self._question() for _ in range(LONG_CONVERSATION - 2))
        if kind in (3, 9):
            yield ScriptStep(self._pick("thanks"))

    def _question(self) -> ScriptStep:
        """Pick a random question. A few topics are asked about far more than the rest."""
        random = self._random
        weights = [1 / rank for rank in range(1, len(self._topics) + 1)]
        [topic] = random.choices(self._topics, weights)
        habits = [Behaviour.SEARCHES_AGAIN, Behaviour.LOOPS, Behaviour.ANSWERS]
        [habit] = random.choices(habits, [SEARCHES_AGAIN, LOOPS, 1 - SEARCHES_AGAIN - LOOPS])
        shares = [RATED_UP, RATED_DOWN, 1 - RATED_UP - RATED_DOWN]
        return ScriptStep(
            self._ask_about(topic), habit, *random.choices(["up", "down", ""], shares)
        )

    def _ask_about(self, topic: str) -> str:
        return topic if topic.endswith("?") else self._pick("question").format(topic)

    def _pick(self, kind: str) -> str:
        return self._random.choice(self._words[kind])
