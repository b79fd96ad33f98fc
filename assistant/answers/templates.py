"""Rung 2 of the ladder: the curriculum team's template, filled in for this student."""

import logging
import re
from collections.abc import Callable
from functools import cached_property

from django.db import OperationalError
from django.urls import reverse
from django.utils import translation
from django.utils.translation import gettext as _

from assistant.answers.extract import evidence_reply, try_again_reply
from assistant.core.context import TurnContext
from assistant.replies.citations import outside_code
from assistant.replies.html import render_reply
from assistant.replies.markdown import link, plain, school_contact
from assistant.tools.calls import look_up
from assistant.tools.registry import QUOTING_TOOLS, SEARCH, TOOLS
from assistant.understand.titles import MODULE, module_named
from budgets import api as budgets
from common.times import when
from courses.access import cohort_for
from courses.mentoring.agenda import agenda
from courses.models import Course, Lesson, Module, School, User
from courses.progress.overview import Overview, overview
from courses.search.pipeline import find_evidence
from courses.search.results import Evidence, SearchRequest
from memory.api import Citation, Reply, Source
from memory.models import Rating, Turn
from text.spelling import normalise

logger = logging.getLogger(__name__)

_ORIGIN = "template:"
_SAYS_MODULE = re.compile(rf"\b(?:{MODULE})(?:nya|\d+)?\b", re.IGNORECASE)
_LIKE_A_MARK = re.compile(r"(?<!\\)\[(?=\d{1,3}\](?!\())")


def template_reply(context: TurnContext) -> Reply | None:
    asker = context.asker
    if not (candidates := budgets.published_templates(asker.course)):
        return None
    subject = _Subject(context)
    situation = budgets.TemplateContext(
        context.turn.message,
        asker.language,
        asker.course.language,
        context.state.failed_tools,
        lambda: subject.module_id if subject.is_open else None,
    )
    if (choice := budgets.choose_template(candidates, situation)) is None:
        return None
    template, wording = choice.candidate.template, choice.candidate.wording
    values = _Values(context, subject, wording.tool)
    # The writer's own "[1]" must not lead to the evidence.
    body = outside_code(wording.body, lambda prose: _LIKE_A_MARK.sub(r"\\[", prose))
    with asker.localised(), translation.override(wording.language or asker.language):
        text = budgets.fill_template(body, lambda name: getattr(values, name)())
    if not asker.student.is_simulated:
        budgets.record_template_use(template.pk, context.turn.pk)
    return Reply(text, Source.TEMPLATE, values.citations, origin=f"{_ORIGIN}{template.pk}")


def rate_template(turn: Turn) -> None:
    if turn.origin.startswith(_ORIGIN):
        is_helpful = turn.rating == Rating.UP if turn.rating else None
        budgets.rate_template_use(int(turn.origin.removeprefix(_ORIGIN)), turn.pk, is_helpful)


class _Subject:
    """The module and the lesson that a turn is about."""

    def __init__(self, context: TurnContext) -> None:
        self._context = context

    @cached_property
    def module_id(self) -> int | None:
        context = self._context
        likely = self._lessons[0].module_id if self._lessons else None
        return _module_meant(context.turn.message, context.asker.overview, likely)

    @cached_property
    def is_open(self) -> bool:
        """Whether the module has opened for the student, since its template may teach it."""
        if self.lesson or self.module_id is None:
            return self.lesson is not None
        entries = (module.entry for module in self._context.asker.overview().modules)
        return any(
            any(e.is_readable for e in entry.lessons) or not (entry.lessons or entry.waits_for)
            for entry in entries
            if entry.id == self.module_id
        )

    @property
    def lesson(self) -> Lesson | None:
        return next((row for row in self._lessons if row.module_id == self.module_id), None)

    @cached_property
    def _lessons(self) -> list[Lesson]:
        context = self._context
        return _likely_lessons(
            context.asker.student, context.state.evidence, context.turn.open_lesson_id
        )


class _Values:
    """The placeholders' values, a method each: Markdown, or empty if the turn has none."""

    def __init__(self, context: TurnContext, subject: _Subject, tool: str) -> None:
        self._context, self._asker = context, context.asker
        self._subject, self._tool = subject, tool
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
        sessions = agenda(self._asker.student, self._asker.cohort)
        try:
            # The turn may be here because the schedule is too slow to read.
            with self._context.guard.timeout_of("mentoring_schedule"):
                slots = [session.slot for session in sessions.coming if session.is_on]
                slots += [session.slot for session in sessions.offered if session.seats_left]
        except OperationalError as error:
            logger.warning("A template goes without the next session: %s", error)
            return _("see %(page)s") % {"page": self.schedule_link()}
        slot = min(slots, key=lambda slot: slot.starts_at, default=None)
        return (
            f"{when(slot.starts_at)} ({link(slot.title, slot.get_absolute_url())})" if slot else ""
        )

    def schedule_link(self) -> str:
        return link(_("the schedule page"), reverse("schedule", args=[self._asker.course.slug]))

    def evidence(self) -> str:
        context, evidence = self._context, self._context.state.evidence
        if SEARCH in context.state.failed_tools and not evidence.nearest:
            return try_again_reply(context.turn).text
        if not evidence.coverage:
            return _("I couldn't find this in the course. Try other words, or ask your mentor.")
        quoted = evidence_reply(context, evidence)
        self.citations = quoted.citations
        return quoted.text

    def tool_result(self) -> str:
        if self._tool in QUOTING_TOOLS:
            return self.evidence()
        result = look_up(self._context, self._tool) if self._tool in TOOLS else None
        return result.text if result else ""

    def school_name(self) -> str:
        return plain(School.objects.current().name)

    def school_contact(self) -> str:
        return school_contact()


def _module_meant(message: str, studies: Callable[[], Overview], likely: int | None) -> int | None:
    """The module that the message names, if it also says "module". Otherwise `likely`."""
    named = module_named(studies().modules, message) if _SAYS_MODULE.search(message) else None
    return named.entry.id if named else likely


def _likely_lessons(student: User, evidence: Evidence, open_id: int | None = None) -> list[Lesson]:
    """The evidence's lessons, best first, then the open one. Weak evidence is ignored."""
    quotes = evidence.nearest if evidence.coverage else ()
    keys = dict.fromkeys(filter(None, [*(quote.lesson_id for quote in quotes), open_id]))
    rows = Lesson.objects.readable_by(student).select_related("published")
    found = rows.defer("body", "published__body").in_bulk(keys)
    return [found[key] for key in keys if key in found]


def _module_in_preview(course: Course, question: str, open_id: int | None) -> int | None:
    student = User.objects.preview_student()
    evidence = find_evidence(course, student, SearchRequest(normalise(question)))
    likely = next((lesson.module_id for lesson in _likely_lessons(student, evidence)), open_id)
    return _module_meant(question, lambda: overview(student, cohort_for(student, course)), likely)


budgets.register_trial_hooks(
    budgets.TrialHooks(lambda text: render_reply(text, {1: None}, None), _module_in_preview)
)
