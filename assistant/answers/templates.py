"""Rung 2 of the ladder: the curriculum team's template, filled in for this student."""

import logging
import re
from collections.abc import Callable, Sequence
from functools import cached_property

from django.db import OperationalError
from django.urls import reverse
from django.utils import translation
from django.utils.translation import gettext as _

from assistant.answers.extract import extract, try_again
from assistant.replies.citations import outside_code
from assistant.replies.html import render_reply
from assistant.replies.markdown import link, plain, school_contact
from assistant.tools.calls import SEARCH, look_up, search_first
from assistant.tools.registry import TOOLS
from assistant.understand.titles import MODULE, module_named
from assistant.work import Work
from budgets import api as budgets
from courses.api import (
    Evidence,
    Overview,
    Question,
    Quote,
    agenda,
    cohort_for,
    find_evidence,
    normalise,
    overview,
    when,
)
from courses.models import Course, Lesson, Module, School, User
from memory.api import Citation, Reply, Source
from memory.models import Rating, Turn

logger = logging.getLogger(__name__)

_ORIGIN = "template:"
# Their result is sentences of the course.
_QUOTING_TOOLS = (SEARCH, "read_lesson", "define_term")
_SAYS_MODULE = re.compile(rf"\b(?:{MODULE})(?:nya|\d+)?\b", re.IGNORECASE)
_LIKE_A_MARK = re.compile(r"(?<!\\)\[(?=\d{1,3}\](?!\())")


def from_template(work: Work) -> Reply | None:
    asker = work.asker
    if not (candidates := budgets.published_in(asker.course)):
        return None
    subject = _Subject(work)
    situation = budgets.Situation(
        work.turn.message,
        asker.language,
        asker.course.language,
        work.troubled_tools,
        lambda: subject.module_id,
    )
    if (verdict := budgets.choose_template(candidates, situation)) is None:
        return None
    template, wording = verdict.candidate.template, verdict.candidate.wording
    values = _Values(work, subject, wording.tool)
    # The writer's own "[1]" must not lead to the evidence.
    body = outside_code(wording.body, lambda prose: _LIKE_A_MARK.sub(r"\\[", prose))
    with asker.addressed(), translation.override(wording.language or asker.language):
        text = budgets.fill_template(body, lambda name: getattr(values, name)())
    if not asker.student.is_simulated:
        budgets.record_template_use(template.pk, work.turn.pk)
    return Reply(text, Source.TEMPLATE, values.citations, origin=f"{_ORIGIN}{template.pk}")


def rate_template(turn: Turn) -> None:
    if turn.origin.startswith(_ORIGIN):
        is_helpful = turn.rating == Rating.UP if turn.rating else None
        budgets.rate_template_use(int(turn.origin.removeprefix(_ORIGIN)), turn.pk, is_helpful)


class _Subject:
    """The module and the lesson that a turn is about."""

    def __init__(self, work: Work) -> None:
        self._work = work

    @cached_property
    def module_id(self) -> int | None:
        work = self._work
        likely = self._lessons[0].module_id if self._lessons else None
        return _module_meant(work.turn.message, work.asker.overview, likely)

    @property
    def lesson(self) -> Lesson | None:
        return next((each for each in self._lessons if each.module_id == self.module_id), None)

    @cached_property
    def _lessons(self) -> list[Lesson]:
        work = self._work
        return _likely_lessons(work.asker.student, work.evidence, work.turn.open_lesson_id)


class _Values:
    """A method for each placeholder. It gives Markdown, or nothing if the turn has no value."""

    def __init__(self, work: Work, subject: _Subject, tool: str) -> None:
        self._work, self._asker, self._subject, self._tool = work, work.asker, subject, tool
        self.citations: tuple[Citation, ...] = ()

    def student_name(self) -> str:
        return plain(self._asker.student.name)

    def course_title(self) -> str:
        return plain(self._asker.course.title)

    def module_title(self) -> str:
        key = self._subject.module_id
        module = Module.objects.filter(pk=key).first() if key else None
        return plain(module.title) if module else ""

    def lesson_title(self) -> str:
        lesson = self._subject.lesson
        return plain(lesson.published.title) if lesson and lesson.published else ""

    def next_step(self) -> str:
        step = self._asker.overview().resume
        return link(step.title, step.url) if step else ""

    def next_session(self) -> str:
        own = agenda(self._asker.student, self._asker.cohort)
        try:
            # The turn may be here because the schedule is too slow to read.
            with self._work.guard.timeout_of("mentoring_schedule"):
                slots = [each.slot for each in own.coming if each.is_on]
                slots += [each.slot for each in own.offered if each.seats_left]
        except OperationalError as error:
            logger.warning("A template goes without the next session: %s", error)
            return _("see %(page)s") % {"page": self.schedule_link()}
        slot = min(slots, key=lambda each: each.starts_at, default=None)
        return (
            f"{when(slot.starts_at)} ({link(slot.title, slot.get_absolute_url())})" if slot else ""
        )

    def schedule_link(self) -> str:
        return link(_("the schedule page"), reverse("schedule", args=[self._asker.course.slug]))

    def evidence(self) -> str:
        work = self._work
        if not work.searches and SEARCH not in work.troubled_tools:
            search_first(work)
        if not work.searches:
            return try_again(work.turn).text
        if not work.evidence.is_covered:
            return _("I couldn't find this in the course. Try other words, or ask your mentor.")
        quoted = extract(work.evidence)
        self.citations = quoted.citations
        return quoted.text

    def tool_result(self) -> str:
        work, tool = self._work, self._tool
        if tool in _QUOTING_TOOLS:
            return self.evidence()
        if tool in TOOLS and all(each.tool != tool for each in work.called):
            look_up(work, tool)
        results = [each.result for each in work.called if each.tool == tool and each.result]
        return results[-1].text if results else ""

    def school_name(self) -> str:
        return plain(School.objects.current().name)

    def school_contact(self) -> str:
        return school_contact()


def _module_meant(message: str, studies: Callable[[], Overview], likely: int | None) -> int | None:
    """A word of a module's title doesn't name it, unless the message says "module" too."""
    named = module_named(studies().modules, message) if _SAYS_MODULE.search(message) else None
    return named.entry.id if named else likely


def _likely_lessons(student: User, evidence: Evidence, opened: int | None = None) -> list[Lesson]:
    """Those of the evidence, best first, and then the open one. Weak evidence points anywhere."""
    cited = [quote for each in evidence.excerpts for quote in each.cited]
    quotes: Sequence[Quote] = [*cited, *evidence.quotes] if evidence.is_covered else []
    keys = dict.fromkeys(filter(None, [*(each.lesson_id for each in quotes), opened]))
    rows = Lesson.objects.readable_by(student).select_related("published")
    found = rows.defer("body", "published__body").in_bulk(keys)
    return [found[key] for key in keys if key in found]


def _module_in_trial(course: Course, question: str, opened: int | None) -> int | None:
    student = User.objects.preview_student()
    evidence = find_evidence(course, student, Question(normalise(question)))
    likely = next((each.module_id for each in _likely_lessons(student, evidence)), opened)
    return _module_meant(question, lambda: overview(student, cohort_for(student, course)), likely)


budgets.register_stage(
    budgets.Stage(lambda text: render_reply(text, {1: None}, None), _module_in_trial)
)
