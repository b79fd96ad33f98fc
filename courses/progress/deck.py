"""A student's review in one course: what is due today, and how it is put to them."""

from dataclasses import dataclass, replace
from datetime import date, timedelta
from functools import cached_property
from random import Random

from django.db.models import Count, Exists, Min, Q, QuerySet
from django.urls import reverse
from django.utils.translation import gettext as _

from courses.models import Lesson, PracticeCard, Question, ReviewItem, Sentence, Subject, User
from courses.models.cards import published_proof
from courses.progress.overview import Overview
from courses.quizzes.marking import question_item
from courses.quizzes.paper import PaperItem, deal_paper
from courses.quizzes.status import QuizState
from courses.repetition import today_for
from courses.search.fields import defined_term

DAILY_REVIEWS = 15

_NOT_OPEN = (QuizState.LOCKED, QuizState.UPCOMING, QuizState.RUNNING)


@dataclass(frozen=True)
class Flashcard:
    """A question whose answer the student judges. All of it is plain text, with `code`."""

    question: str
    answer: str
    proof: str
    # Where the proof stands.
    section: str
    url: str


@dataclass(frozen=True)
class Workload:
    done: int
    left: int
    # The first day after today on which something is due.
    next_on: date | None

    @property
    def total(self) -> int:
        return self.done + self.left


class Deck:
    """All that one student may review now. The overview says what is open to them."""

    def __init__(self, user: User, overview: Overview) -> None:
        self.user, self.course, modules = user, overview.cohort.course, overview.modules
        self.today = today_for(user, self.course)
        lessons = [entry for m in modules for entry in m.entry.lessons if entry.is_readable]
        self._readable = [lesson.id for lesson in lessons]
        self._opened = [lesson.id for lesson in lessons if lesson.opened_at]
        self._quizzes = [
            status.quiz.pk
            for module in modules
            for status in module.quizzes
            if status.quiz.is_open_book and status.state not in _NOT_OPEN
        ]

    def items(self) -> QuerySet[ReviewItem]:
        questions = Question.objects.filter(quiz__in=self._quizzes)
        return self.user.review_items.filter(
            Q(card__in=PracticeCard.objects.in_use().filter(lesson__in=self._readable))
            | Q(question__in=questions.filter(Q(lesson=None) | Q(lesson__in=self._readable)))
            | Q(Exists(published_proof()), lesson__in=self._readable)
        )

    @cached_property
    def workload(self) -> Workload:
        counts = self.items().aggregate(
            done=Count("pk", filter=Q(reviewed_on=self.today)),
            due=Count("pk", filter=Q(due_on__lte=self.today)),
            next_on=Min("due_on", filter=Q(due_on__gt=self.today)),
        )
        waiting = counts["due"] + self._new_cards()[:DAILY_REVIEWS].count()
        left = min(waiting, max(DAILY_REVIEWS - counts["done"], 0))
        next_on = self.today + timedelta(days=1) if waiting > left else counts["next_on"]
        return Workload(counts["done"], left, next_on)

    def next_prompt(self) -> tuple[Subject, Flashcard | PaperItem] | None:
        """What has been due longest, and after those the new cards in the course's order."""
        if not self.workload.left:
            return None
        if item := self.items().filter(due_on__lte=self.today).order_by("due_on", "pk").first():
            subject = item.subject
        elif card := self._new_cards().first():
            subject = Subject(card_id=card.pk)
        else:
            return None
        prompt = self._question(subject) if subject.question_id else flashcard(self.user, subject)
        return (subject, prompt) if prompt else None

    def _new_cards(self) -> QuerySet[PracticeCard]:
        cards = PracticeCard.objects.in_use().filter(lesson__in=self._opened)
        return cards.exclude(review_items__user=self.user).order_by("lesson", "pk")

    def _question(self, subject: Subject) -> PaperItem | None:
        """Deal a question. Its choices keep their order for the day, so an answer can be read."""
        rows = Question.objects.filter(pk=subject.question_id or 0).select_related("quiz")
        if (row := rows.first()) is None:
            return None
        item = replace(question_item(row), language=self.course.language)
        random = Random(f"{self.user.pk} {row.pk} {self.today}")
        return deal_paper([item], random, questions=False, choices=row.quiz.shuffles_choices)[0]


def flashcard(user: User, subject: Subject) -> Flashcard | None:
    """A card or a definition, or None unless this user may read its proof now."""
    lesson_id, proof = subject.lesson_id, subject.proof
    question, answer = missing_term_question(proof), defined_term(proof).strip()
    if subject.card_id:
        if (card := PracticeCard.objects.in_use().filter(pk=subject.card_id).first()) is None:
            return None
        lesson_id, proof, question, answer = card.lesson_id, card.proof, card.question, card.answer
    versions = Lesson.objects.readable_by(user).filter(pk=lesson_id or 0).values("published")
    sentences = Sentence.objects.filter(version__in=versions, text=proof).order_by("position")
    if (place := sentences.values_list(*PLACE).first()) is None:
        return None
    return Flashcard(question, answer, proof, *describe_place(*place))


def missing_term_question(definition: str) -> str:
    blanked = f"… {definition.removeprefix(defined_term(definition))}"
    return _("Which term is missing? “%(sentence)s”") % {"sentence": blanked}


# What `describe_place` needs of a sentence.
PLACE = ("passage__headings", "course__slug", "version__lesson__key", "anchor")


def describe_place(headings: list[str], slug: str, key: str, anchor: str) -> tuple[str, str]:
    """A sentence's lesson and heading, and its address."""
    section = " › ".join(dict.fromkeys([headings[0], headings[-1]]))
    return section, f"{reverse('lesson', args=[slug, key])}#{anchor}"
