"""The tutor's tools on what the course holds, and how far the student has come."""

from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext

from assistant.core.agents import Agent
from assistant.core.results import ToolOutput
from assistant.core.student import StudentContext
from assistant.replies.markdown import bullets, link, paragraphs, plain
from assistant.tools.quizzes import quizzes_version
from assistant.tools.registry import Text, ToolContext, tool
from assistant.understand.titles import MODULE, module_named, number_after
from common.times import when
from common.versions import rows_version
from courses.outline import LessonEntry
from courses.progress.overview import ModuleOverview


def studies_version(asker: StudentContext) -> str:
    student, course = asker.student, asker.course
    rows = rows_version(
        course.modules.all(),
        course.lessons.all(),
        student.lesson_progress.filter(lesson__course=course, finished_at__isnull=False),
    )
    return rows + asker.material() + quizzes_version(asker)


@tool(Agent.TUTOR, gettext_lazy("The course’s outline"), studies_version)
def course_outline(call: ToolContext, module: Text = "") -> ToolOutput:
    """The course's modules, or the lessons and quizzes of one, given its number or title."""
    modules = call.asker.overview().modules
    if not modules:
        return ToolOutput(_("This course has no lessons yet."), is_empty=True)
    asks_number = number_after(MODULE, module) is not None
    only = modules[0] if len(modules) == 1 and not asks_number else None
    if named := module_named(modules, module) or only:
        return ToolOutput(_contents(named))
    heading = ngettext(
        "The course has %(count)d module:", "The course has %(count)d modules:", len(modules)
    )
    lines = (f"{n}. {_summary(item)}" for n, item in enumerate(modules, 1))
    missing = _("I can't find that module.") if asks_number else ""
    return ToolOutput(paragraphs(missing, heading % {"count": len(modules)}, "\n".join(lines)))


@tool(Agent.TUTOR, gettext_lazy("The student’s progress"), studies_version, volatile=True)
def my_progress(call: ToolContext) -> ToolOutput:
    """What the student has finished, what is locked and why, and what to do next."""
    overview = call.asker.overview()
    if not overview.modules:
        return ToolOutput(_("This course has no lessons yet."), is_empty=True)
    heading = _("You have finished %(percent)d%% of the course.") % {"percent": overview.percent}
    lines = (f"{n}. {_progress(module)}" for n, module in enumerate(overview.modules, 1))
    step = overview.resume
    advice = _("Next: %(step)s") % {"step": link(step.title, step.url)} if step else ""
    url = reverse("course-certificate", args=[call.asker.course.slug])
    certificate = link(_("Your certificate"), url) if call.asker.course.has_certificate else ""
    return ToolOutput(paragraphs(heading, "\n".join(lines), advice, certificate))


def why_locked(module: ModuleOverview) -> str:
    """Say why a module is locked. Empty if anything in it is open."""
    entry = module.entry
    if entry.waits_for:
        titles = ", ".join(f"“{plain(title)}”" for title in entry.waits_for)
        return _("It opens when you have finished %(modules)s.") % {"modules": titles}
    dates = [item.release_at for item in entry.lessons if item.is_coming and item.release_at]
    if dates and not any(lesson.is_readable for lesson in entry.lessons):
        return _("It opens on %(time)s.") % {"time": when(min(dates))}
    return ""


def _contents(module: ModuleOverview) -> str:
    heading = _("The module **%(title)s** has:") % {"title": plain(module.entry.title)}
    quizzes = [link(status.quiz.title, status.url) for status in module.quizzes]
    listed = bullets([*map(_lesson, module.entry.lessons), *quizzes])
    return paragraphs(heading, listed, why_locked(module))


def _lesson(lesson: LessonEntry) -> str:
    if lesson.is_readable:
        return link(lesson.title, lesson.url)
    if lesson.is_coming and lesson.release_at:
        opens = _("opens %(time)s") % {"time": when(lesson.release_at)}
        return f"{plain(lesson.title)} ({opens})"
    return plain(lesson.title)


def _summary(module: ModuleOverview) -> str:
    count = len(module.entry.lessons)
    size = ngettext("%(count)d lesson", "%(count)d lessons", count) % {"count": count}
    return f"**{plain(module.entry.title)}**: {size}. {why_locked(module)}".strip()


def _progress(module: ModuleOverview) -> str:
    if module.entry.finished_at:
        state = _("finished.")
    else:
        state = _("%(done)d of %(all)d done.") % {"done": module.done, "all": len(module.steps)}
    return f"**{plain(module.entry.title)}**: {state} {why_locked(module)}".strip()
