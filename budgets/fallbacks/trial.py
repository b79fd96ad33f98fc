"""Show a writer what a student would get, with no student and no turn."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache

from django.conf import settings
from django.utils import translation
from django.utils.safestring import SafeString, mark_safe

from budgets.fallbacks.placeholders import bare_example_of, example_of, fill
from budgets.fallbacks.selection import (
    Candidate,
    TemplateChoice,
    TemplateContext,
    choose,
    explain_skip,
    published_templates,
)
from budgets.models import FallbackTemplate
from courses.models import Course, Module, User
from text.terms import language_of


@dataclass(frozen=True)
class TrialHooks:
    """Functions that the assistant registers, so that a trial can't differ from a turn."""

    # A reply's Markdown as safe HTML.
    render: Callable[[str], str]
    # The key of the module that a question names, or else that its evidence is from.
    module_of: Callable[[Course, str, int | None], int | None]


@dataclass(frozen=True)
class Trial:
    question: str
    # None tries only the site's templates.
    course: Course | None = None
    open_module: Module | None = None
    troubled_tool: str = ""
    with_drafts: bool = False


@dataclass(frozen=True)
class TrialResult:
    language: str
    module: Module | None
    chosen: TemplateChoice | None
    others: list[TemplateChoice]
    # Those that were left out because they aren't published.
    unpublished: int

    @property
    def reply(self) -> SafeString | None:
        if self.chosen is None:
            return None
        wording = self.chosen.candidate.wording
        return preview(wording.body, wording.language or self.language)


_stages: list[TrialHooks] = []


def register_trial_hooks(stage: TrialHooks) -> None:
    _stages[:] = [stage]


def preview(body: str, language: str, is_bare: bool = False) -> SafeString:
    """Render a template with example values or, if `is_bare`, the defaults for missing ones."""
    with translation.override(language):
        text = fill(body, bare_example_of if is_bare else example_of)
    return mark_safe(_stages[0].render(text))


def run_trial(trial: Trial, user: User) -> TrialResult:
    course = trial.course

    @cache
    def module() -> int | None:
        opened = trial.open_module.pk if trial.open_module else None
        return _stages[0].module_of(course, trial.question, opened) if course else None

    course_language = course.language if course else settings.LANGUAGE_CODE
    language = language_of(trial.question, default=course_language)
    troubled = [trial.troubled_tool] if trial.troubled_tool else []
    context = TemplateContext(trial.question, language, course_language, troubled, module)
    rows = FallbackTemplate.objects.serving(course).editable_by(user).select_related("published")
    candidates = published_templates(course)
    if trial.with_drafts:
        candidates = _with_drafts(candidates, list(rows))
    chosen = choose(candidates, context)
    others = [other for other in candidates if not chosen or other is not chosen.candidate]
    return TrialResult(
        language,
        Module.objects.filter(pk=pk).first() if (pk := module()) else None,
        chosen,
        [explain_skip(other, chosen, context) for other in others],
        0 if trial.with_drafts else rows.filter(published=None).count(),
    )


def _with_drafts(published: list[Candidate], rows: list[FallbackTemplate]) -> list[Candidate]:
    """The candidates as if the drafts had just been published."""
    drafts = [
        row for row in rows if row.published is None or row.published.wording() != row.wording()
    ]
    kept = [candidate for candidate in published if candidate.template not in drafts]
    return [*(Candidate(draft, draft) for draft in drafts), *kept]
