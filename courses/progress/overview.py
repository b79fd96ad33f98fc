"""Where a student stands in a course, and what to do next."""

from dataclasses import dataclass, field
from datetime import datetime
from functools import cached_property

from django.utils.translation import gettext as _

from common.times import when
from courses.activities.kinds import ASSIGNMENT
from courses.assignments.entries import AssignmentEntry, assignment_entries
from courses.assignments.status import WorkState
from courses.completion import complete_modules
from courses.models import Cohort, User
from courses.outline import LessonEntry, ModuleEntry, outline
from courses.quizzes.status import QuizState, QuizStatus, quiz_statuses


@dataclass(frozen=True)
class Step:
    """An activity that its module asks for."""

    title: str
    url: str
    is_open: bool
    is_done: bool
    opened_at: datetime | None = None
    # Why it can't be done now, or where the work on it stands.
    note: str = ""


@dataclass(frozen=True)
class ModuleOverview:
    entry: ModuleEntry
    quizzes: list[QuizStatus]
    # Of the whole course, by id.
    assignments: dict[int, AssignmentEntry] = field(default_factory=dict)

    @property
    def pages(self) -> list[tuple[LessonEntry, AssignmentEntry | None]]:
        """Its pages in order, each with the student's work on it if it takes any."""
        return [(entry, self.assignments.get(entry.id)) for entry in self.entry.lessons]

    @cached_property
    def steps(self) -> list[Step]:
        required = (status for status in self.quizzes if status.quiz.must_be_passed)
        pages = (_page_step(entry, work) for entry, work in self.pages if entry.is_required)
        return [*pages, *map(_quiz_step, required)]

    @property
    def done(self) -> int:
        return sum(step.is_done for step in self.steps)


@dataclass(frozen=True)
class Overview:
    cohort: Cohort
    modules: list[ModuleOverview]

    @property
    def steps(self) -> list[Step]:
        return [step for module in self.modules for step in module.steps]

    @property
    def percent(self) -> int:
        return 100 * sum(module.done for module in self.modules) // (len(self.steps) or 1)

    @property
    def has_begun(self) -> bool:
        return any(module.entry.began_at for module in self.modules)

    @property
    def resume(self) -> Step | None:
        """The lesson last opened if it is unfinished, or else the next thing to do after it."""
        steps = self.steps
        opened = [(step.opened_at, index) for index, step in enumerate(steps) if step.opened_at]
        start = max(opened)[1] if opened else 0
        return next((s for s in steps[start:] + steps[:start] if s.is_open and not s.is_done), None)

    @property
    def due(self) -> list[QuizStatus]:
        """An attempt under way, then the unpassed graded quizzes that close, the soonest first."""
        quizzes = [status for module in self.modules for status in module.quizzes]
        closing = [
            (status.closes_at, index)
            for index, status in enumerate(quizzes)
            if status.closes_at
            and status.quiz.is_graded
            and not status.passed
            and status.state not in (QuizState.RUNNING, QuizState.USED_UP, QuizState.CLOSED)
        ]
        running = [status for status in quizzes if status.state is QuizState.RUNNING]
        return running + [quizzes[index] for _, index in sorted(closing)]

    @property
    def work_due(self) -> list[tuple[LessonEntry, AssignmentEntry]]:
        """The assignments to try again, then those that have a due date, the soonest first."""
        pages = [
            (entry, work)
            for module in self.modules
            for entry, work in module.pages
            if work and work.is_open and work.status.can_hand_in and not entry.grade.passed
        ]
        dated = sorted((work.due_at, index) for index, (_, work) in enumerate(pages) if work.due_at)
        again = [(entry, work) for entry, work in pages if work.status.tries]
        return again + [pages[index] for _, index in dated]

    def after(self, url: str) -> Step | None:
        """The next open step in the course's order, leaving out quizzes that are passed."""
        steps = self.steps
        place = next((index for index, step in enumerate(steps) if step.url == url), len(steps))
        lessons = {lesson.url for module in self.modules for lesson in module.entry.lessons}
        later = (step for step in steps[place + 1 :] if step.url in lessons or not step.is_done)
        return next((step for step in later if step.is_open), None)


def overview(user: User, cohort: Cohort) -> Overview:
    quizzes, entries = quiz_statuses(user, cohort), outline(user, cohort)
    takes_work = any(page.kind is ASSIGNMENT for entry in entries for page in entry.lessons)
    work = {row.id: row for row in assignment_entries(user, cohort)} if takes_work else {}
    modules = [
        ModuleOverview(
            entry, [status for status in quizzes if status.quiz.module_id == entry.id], work
        )
        for entry in entries
    ]
    return Overview(cohort, modules)


def refreshed_overview(user: User, cohort: Cohort) -> Overview:
    """The overview after rechecking completion: staff may have removed the last thing to do."""
    complete_modules(user.module_progress.filter(module__course=cohort.course_id))
    return overview(user, cohort)


def _page_step(lesson: LessonEntry, work: AssignmentEntry | None) -> Step:
    is_open = lesson.is_readable and (work is None or work.status.can_hand_in)
    note = _opens_on(lesson.release_at) if lesson.is_coming else ""
    if work and work.is_open and work.status.state is not WorkState.OPEN:
        note = str(work.status.state.label)
    return Step(lesson.title, lesson.url, is_open, lesson.grade.passed, lesson.opened_at, note)


def _quiz_step(status: QuizStatus) -> Step:
    is_open = status.state in (QuizState.OPEN, QuizState.RUNNING)
    match status.state:
        case QuizState.UPCOMING:
            note = _opens_on(status.opens_at)
        case QuizState.WAITING:
            note = _opens_on(status.retry_at)
        case QuizState.CLOSED:
            note = _("This quiz is closed")
        case QuizState.USED_UP:
            note = _("No attempts left")
        case _:
            note = ""
    return Step(status.quiz.title, status.url, is_open, status.passed, note=note)


def _opens_on(moment: datetime | None) -> str:
    return _("Opens on %(date)s") % {"date": when(moment)} if moment else ""
