"""Hints before answers: a nudge, then the concept, then a similar case that is worked out."""

from dataclasses import replace
from itertools import takewhile
from typing import Self

from django.utils.translation import gettext as _

from assistant.answers.extract import extract
from assistant.core.agents import prompt_text
from assistant.core.intents import Intent
from assistant.replies.markdown import link, paragraphs
from assistant.tutoring.service import Service
from assistant.tutoring.topics import question_about, search_about, subject_of
from assistant.work import Work
from courses.api import Question, normalise, split_words
from courses.models import Lesson
from courses.models import Question as QuizQuestion
from memory.api import Reply, Source

STAGES = 3
# A shorter question of a quiz is one that any student might ask by themselves.
SHORTEST_COPIED = 6  # words

_ORIGIN = "hint:"
_ASKS_FOR_MORE = {"petunjuk", "hint", "clue", "lagi", "jawabannya", "another", "more", "answer"}
LONGEST_PLEA = 6  # words


class Hinting(Service):
    """For a problem to be solved. A question about what the course says is simply answered."""

    def __init__(self, work: Work, problem: str, stage: int) -> None:
        super().__init__(work)
        self._problem, self._stage = problem, stage
        self._hint = Reply("", Source.RULE)

    @classmethod
    def of(cls, work: Work) -> Self | None:
        previous, message = work.previous, work.turn.message
        if previous and previous.origin.startswith(_ORIGIN) and _wants_more(work):
            earlier = work.turn.conversation.turns.filter(number__lt=work.turn.number)[:STAGES]
            run = list(takewhile(lambda turn: turn.origin != f"{_ORIGIN}1", earlier))
            stage = int(previous.origin.removeprefix(_ORIGIN)) + 1
            return cls(work, earlier[len(run)].message, stage) if stage <= STAGES else None
        is_a_sum = work.intent is Intent.CALCULATE and work.asker.course.hints_first
        return cls(work, message, 1) if is_a_sum or _is_copied(work) else None

    def gather(self) -> None:
        work = self.work
        self._hint = hint(work, self._problem, self._stage)
        # Only a worked case takes writing, and a model can't be trusted to hold an answer back.
        self.uses_model = self._stage == STAGES and work.evidence.is_covered
        work.task, work.labels_own = f"{prompt_text('similar')}\n{prompt_text('own')}", True

    def polished(self, reply: Reply) -> Reply | None:
        return replace(reply, origin=self._origin) if reply.source == Source.MODEL else None

    def without_model(self) -> Reply:
        if self._stage < STAGES:
            then = _("Give it a try. If you are still stuck, ask for another hint.")
        else:
            then = self.offer_mentor(self._problem)
        return replace(self._hint, text=paragraphs(self._hint.text, then), origin=self._origin)

    @property
    def _origin(self) -> str:
        return f"{_ORIGIN}{self._stage}"


def hint(work: Work, problem: str, stage: int, lesson: Lesson | None = None) -> Reply:
    subject, language = subject_of(work, problem), work.asker.course.language
    kind = "example" if stage == STAGES else "simplify"
    text = question_about(subject, kind, language) if subject else normalise(problem)
    shown = work.previous.answer if work.previous and stage == STAGES else ""
    near = frozenset([lesson.pk] if lesson else [])
    search_about(work, Question(text, near, shown), subject, is_taught=bool(subject or lesson))
    evidence = work.evidence
    if stage > 1 and evidence.is_covered:
        quoted = extract(evidence)
        lead = _("A similar case:") if stage == STAGES else _("The idea behind it:")
        return replace(quoted, text=paragraphs(lead, quoted.text))
    nudge = _("What is being asked, and what do you already know? Write both down first.")
    places = (each for each in evidence.quotes if not each.lesson_key.startswith("@"))
    if evidence.is_covered and (best := next(places, None)):
        section = link(best.headings[0], work.asker.url_of(best))
        nudge += " " + _("Then look in %(lesson)s.") % {"lesson": section}
    return Reply(nudge, Source.RULE)


def _wants_more(work: Work) -> bool:
    words = split_words(normalise(work.turn.message))
    is_a_plea = len(words) <= LONGEST_PLEA and not _ASKS_FOR_MORE.isdisjoint(words)
    return is_a_plea or work.intent is Intent.SIMPLIFY


def _is_copied(work: Work) -> bool:
    """Whether the message holds a question of a quiz that gives hints first."""
    words = _plain_words(work.turn.message)
    if len(words) < SHORTEST_COPIED:
        return False
    quizzes = work.asker.course.quizzes.with_hints()
    if not quizzes.exists():  # as in most courses, and much quicker to ask
        return False
    announced = quizzes.announced_to(work.asker.student)
    texts = QuizQuestion.objects.filter(quiz__in=announced).values_list("text", flat=True)
    asked = (own for text in texts if len(own := _plain_words(text)) >= SHORTEST_COPIED)
    return any(" ".join(own) in " ".join(words) for own in asked)


def _plain_words(text: str) -> list[str]:
    return [each for each in split_words(text) if each.isalnum()]
