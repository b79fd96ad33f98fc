"""The inbox's lists, and what a group offers."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any
from urllib.parse import quote, urlencode

from django.db import models
from django.db.models import Count, F, Max, Q, QuerySet, Sum
from django.urls import reverse
from django.utils.text import Truncator
from django.utils.translation import gettext_lazy as _

from assistant.models import GroupedQuestion, QuestionGroup, Setback
from assistant.replies.citations import without_marks
from assistant.replies.corrections import correction_in
from assistant.staff.curriculum.anonymity import anonymise, without_hidden
from content.limits import LONGEST_QUESTION
from courses.models import Course, Lesson, User, VerifiedAnswer
from memory.models import CORRECTION_ORIGIN, Turn

MOST_WORDINGS = 8
LEAST_PAID = 2
# The web server takes an address of 4,094 bytes.
LONGEST_QUERY = 3500
LONGEST_CORRECTION = 600

# A verified answer's question reaches the model as a heading, so these are offered for nothing.
_IS_PRIVATE = Q(turn__is_private=True) | Q(student__uses_model=False) | ~Q(turn__forgotten=[])


class Tab(models.TextChoices):
    SETBACKS = "setbacks", _("Gaps")
    COSTLY = "costly", _("Costly")
    HANDLED = "handled", _("Handled")


def groups_by_tab(groups: QuerySet[QuestionGroup]) -> dict[Tab, QuerySet[Any]]:
    failed = Q(questions__setback__in=Setback.values)
    counted = groups.annotate(
        asked=Count("questions"),
        paid=Count("questions", filter=Q(questions__cost_idr__gt=0)),
        students=Count("questions__student", distinct=True),
        affected=Count("questions__student", distinct=True, filter=failed),
        cost_idr=Sum("questions__cost_idr"),
        last_asked=Max("questions__asked_at"),
        last_failed=Max("questions__asked_at", filter=failed),
    ).filter(asked__gt=0)
    is_new = Q(handled_at=None)
    is_back = Q(last_failed__gt=F("handled_at"))
    rests = Q(affected=0) | Q(last_failed__lte=F("handled_at"))
    return {
        Tab.SETBACKS: counted.filter(is_new | is_back, affected__gt=0).order_by(
            "-affected", "-cost_idr", "-last_failed", "pk"
        ),
        Tab.COSTLY: counted.filter(is_new, affected=0, paid__gte=LEAST_PAID).order_by(
            "-cost_idr", "-students", "pk"
        ),
        Tab.HANDLED: counted.filter(~is_new, rests).order_by("-handled_at", "pk"),
    }


@dataclass(frozen=True)
class Correction:
    # What the model said.
    text: str
    # None if it is gone, or is no lesson of the reader's.
    lesson: Lesson | None


@dataclass(frozen=True)
class Card:
    # Annotated with its counts, cost and dates.
    group: Any
    # Each with how often it was asked. The commonest comes first.
    wordings: list[tuple[str, int]]
    setbacks: list[tuple[str, int]]
    tool: str
    # None if the reader can write only for the whole site.
    course: Course | None
    # The one that students were given and rated down.
    verified: VerifiedAnswer | None
    # The wordings that may be reused, and whether any may not.
    reusable: list[str]
    has_private: bool
    correction: Correction | None

    @property
    def samples(self) -> list[str]:
        texts = (without_hidden(text) for text in self.reusable)
        cut = (Truncator(text).chars(LONGEST_QUESTION) for text in texts if text)
        samples = list(dict.fromkeys(cut))
        while len(quote("&questions=".join(samples))) > LONGEST_QUERY:
            samples.pop()
        return samples

    @property
    def template_url(self) -> str:
        return self._add_url("budgets_fallbacktemplate", tool=self.tool, questions=self.samples)

    @property
    def answer_url(self) -> str:
        if self.verified:
            return reverse("admin:courses_verifiedanswer_change", args=[self.verified.pk])
        first, *others = self.samples or [""]
        return self._add_url("courses_verifiedanswer", question=first, wordings="\n".join(others))

    def _add_url(self, model: str, **fields: object) -> str:
        scope = {"course": self.course.pk} if self.course else {}
        return f"{reverse(f'admin:{model}_add')}?{urlencode(scope | fields, doseq=True)}"


def cards_of(groups: Sequence[QuestionGroup], reader: User) -> list[Card]:
    editable = Course.objects.editable_by(reader).in_bulk()
    return [_card(group, editable.get(group.course_id), reader) for group in groups]


def _card(group: QuestionGroup, course: Course | None, reader: User) -> Card:
    wordings, has_private = (
        _commonest(group.questions.all()),
        group.questions.filter(_IS_PRIVATE).exists(),
    )
    reusable = _commonest(group.questions.exclude(_IS_PRIVATE)) if has_private else wordings
    setbacks, tools = Counter[str](), Counter[str]()
    counts = group.questions.values_list("setback", "tool").annotate(Count("pk"))
    for setback, tool, times in counts:
        setbacks[setback] += times
        tools[tool] += times
    return Card(
        group=group,
        wordings=wordings,
        setbacks=[(str(kind.label), setbacks[kind]) for kind in Setback if setbacks[kind]],
        tool=max(tools, key=tools.__getitem__, default=""),
        course=course,
        verified=_rated_down_answer(group, reader) if setbacks[Setback.RATED_DOWN] else None,
        reusable=[text for text, _times in reusable],
        has_private=has_private,
        correction=_correction(group, reader) if setbacks[Setback.CORRECTED] else None,
    )


def corrected_lesson(turn: Turn) -> int | None:
    key = turn.origin.removeprefix(CORRECTION_ORIGIN)
    return int(key) if key.isdecimal() else None


def _commonest(questions: QuerySet[GroupedQuestion]) -> list[tuple[str, int]]:
    forms = questions.values("form").annotate(
        shown=Max("text"), times=Count("pk"), first=models.Min("pk")
    )
    return list(forms.order_by("-times", "first").values_list("shown", "times")[:MOST_WORDINGS])


def _correction(group: QuestionGroup, reader: User) -> Correction | None:
    corrected = group.questions.filter(setback=Setback.CORRECTED).select_related("turn", "student")
    if (newest := corrected.order_by("asked_at").last()) is None:
        return None
    said = without_marks(correction_in(newest.turn.answer))
    text = Truncator(anonymise(said, newest.student, group.course)).chars(LONGEST_CORRECTION)
    lessons = Lesson.objects.editable_by(reader).defer("body")
    return Correction(text, lessons.filter(pk=corrected_lesson(newest.turn) or 0).first())


def _rated_down_answer(group: QuestionGroup, reader: User) -> VerifiedAnswer | None:
    served = group.questions.filter(turn__origin__startswith="verified:")
    origins = served.values_list("turn__origin", flat=True).distinct()
    ids = [origin.partition(":")[2] for origin in origins]
    return VerifiedAnswer.objects.editable_by(reader).filter(pk__in=ids).last()
