"""Show a writer what a student would get, with no student and no turn."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache

from django.conf import settings
from django.utils import translation
from django.utils.safestring import SafeString, mark_safe

from budgets.fallbacks.placeholders import example_of, example_of_nothing, fill
from budgets.fallbacks.selection import (
    Candidate,
    TemplateContext,
    Verdict,
    choose,
    passed_over,
    published_in,
)
from budgets.models import FallbackTemplate
from courses.models import Course, Module, User
from text.terms import language_of


@dataclass(frozen=True)
class Stage:
    """The assistant's own ways, so that a rehearsal can't differ from a turn."""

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
    chosen: Verdict | None
    others: list[Verdict]
    # Those that were left out because they aren't published.
    unpublished: int

    @property
    def reply(self) -> SafeString | None:
        if self.chosen is None:
            return None
        wording = self.chosen.candidate.wording
        return preview(wording.body, wording.language or self.language)


_stages: list[Stage] = []


def register_stage(stage: Stage) -> None:
    _stages[:] = [stage]


def preview(body: str, language: str, is_bare: bool = False) -> SafeString:
    """With example values or, if `is_bare`, with what stands in when a turn has none."""
    with translation.override(language):
        text = fill(body, example_of_nothing if is_bare else example_of)
    return mark_safe(_stages[0].render(text))


def run_trial(trial: Trial, user: User) -> TrialResult:
    course = trial.course

    @cache
    def module() -> int | None:
        opened = trial.open_module.pk if trial.open_module else None
        return _stages[0].module_of(course, trial.question, opened) if course else None

    spoken = course.language if course else settings.LANGUAGE_CODE
    language = language_of(trial.question, default=spoken)
    troubled = [trial.troubled_tool] if trial.troubled_tool else []
    situation = TemplateContext(trial.question, language, spoken, troubled, module)
    own = FallbackTemplate.objects.serving(course).editable_by(user).select_related("published")
    candidates = published_in(course)
    if trial.with_drafts:
        candidates = _with_drafts(candidates, list(own))
    chosen = choose(candidates, situation)
    others = [each for each in candidates if not chosen or each is not chosen.candidate]
    return TrialResult(
        language,
        Module.objects.filter(pk=pk).first() if (pk := module()) else None,
        chosen,
        [passed_over(each, chosen, situation) for each in others],
        0 if trial.with_drafts else own.filter(published=None).count(),
    )


def _with_drafts(published: list[Candidate], own: list[FallbackTemplate]) -> list[Candidate]:
    """As if they had just been published."""
    drafts = [e for e in own if e.published is None or e.published.wording() != e.wording()]
    kept = [each for each in published if each.template not in drafts]
    return [*(Candidate(each, each) for each in drafts), *kept]
