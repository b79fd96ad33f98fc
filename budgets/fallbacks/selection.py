"""Which template fits a turn best, and why each other one doesn't."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from enum import IntEnum
from itertools import groupby

from django.db.models import TextChoices
from django.utils.translation import gettext_lazy as _

from budgets.models import FallbackTemplate, Wording
from courses.models import Course
from courses.search.question_match import best_match


class TemplateScope(IntEnum):
    """A template's scope, narrowest first."""

    MODULE = 1
    COURSE = 2
    SITE = 3


class ChoiceReason(TextChoices):
    ALIKE = "alike", _("The question is like its sample “%(sample)s”.")
    TROUBLED = "troubled", _("It has no sample questions, and its tool was stopped or failed.")
    OTHER_MODULE = "module", _("It is for one module, and the question is not about that module.")
    OTHER_LANGUAGE = "language", _("It is in neither the question’s language nor the course’s.")
    UNLIKE = (
        "unlike",
        _(
            "The question is like none of its samples. They must ask the same thing, "
            "with the same numbers, and agree on “not”."
        ),
    )
    UNTROUBLED = (
        "untroubled",
        _("It has no sample questions, so it answers only when its tool is stopped or fails."),
    )
    WORSE_LANGUAGE = "worse language", _("It fits too, but another suits the language better.")
    WIDER = "wider", _("It fits too, but one with a narrower scope comes first.")
    GENERAL = "general", _("It fits too, but one with a sample question comes first.")
    SECOND = "second", _("It fits too, but another is closer, or was published later.")


@dataclass(frozen=True)
class TemplateContext:
    question: str
    language: str
    course_language: str
    # Those that were refused, failed or timed out, in the order of their calls.
    troubled_tools: Sequence[str]
    # The key of the module that the question is about. Asked only if a template depends on it.
    module: Callable[[], int | None]


@dataclass(frozen=True, eq=False)
class Candidate:
    template: FallbackTemplate
    wording: Wording

    @property
    def samples(self) -> list[str]:
        return self.wording.questions.splitlines()

    @property
    def reach(self) -> TemplateScope:
        if self.wording.module_id:
            return TemplateScope.MODULE
        return TemplateScope.COURSE if self.template.course_id else TemplateScope.SITE


@dataclass(frozen=True)
class TemplateChoice:
    candidate: Candidate
    why: ChoiceReason
    sample: str = ""

    @property
    def reason(self) -> str:
        return self.why.label % {"sample": self.sample}


def published_templates(course: Course | None) -> list[Candidate]:
    """The course's and the site's published templates, in one query. The newest wins a tie."""
    rows = FallbackTemplate.objects.serving(course).select_related("published")
    light = rows.defer("body", "questions", "imported").order_by("-published_id")
    return [Candidate(row, row.published) for row in light.exclude(published=None)]  # type: ignore[arg-type]


def choose(candidates: Iterable[Candidate], context: TemplateContext) -> TemplateChoice | None:
    def tier(candidate: Candidate) -> tuple[bool, TemplateScope]:
        return _is_other_language(candidate, context), candidate.reach

    possible = [candidate for candidate in candidates if not _skip_reason(candidate, context)]
    possible.sort(key=lambda candidate: (tier(candidate), not candidate.wording.language))
    for _tier, group in groupby(possible, tier):
        tied = list(group)
        if verdict := _match_sample(tied, context) or _match_tool(tied, context):
            return verdict
    return None


def explain_skip(
    candidate: Candidate, chosen: TemplateChoice | None, context: TemplateContext
) -> TemplateChoice:
    """Explain why a candidate was not chosen."""
    if obstacle := _skip_reason(candidate, context):
        return TemplateChoice(candidate, obstacle)
    if chosen is None or not choose([candidate], context):
        return TemplateChoice(candidate, ChoiceReason.UNLIKE)
    winner = chosen.candidate
    if _is_other_language(candidate, context) > _is_other_language(winner, context):
        return TemplateChoice(candidate, ChoiceReason.WORSE_LANGUAGE)
    if candidate.reach > winner.reach:
        return TemplateChoice(candidate, ChoiceReason.WIDER)
    if winner.samples and not candidate.samples:
        return TemplateChoice(candidate, ChoiceReason.GENERAL)
    is_vaguer = winner.wording.language and not candidate.wording.language and not winner.samples
    return TemplateChoice(
        candidate, ChoiceReason.WORSE_LANGUAGE if is_vaguer else ChoiceReason.SECOND
    )


def _skip_reason(candidate: Candidate, context: TemplateContext) -> ChoiceReason | None:
    wording = candidate.wording
    if not candidate.samples:
        if wording.tool not in context.troubled_tools:
            return ChoiceReason.UNTROUBLED
        # A student can read the course's language, and that of a sample which they have matched.
        if wording.language not in ("", context.language, context.course_language):
            return ChoiceReason.OTHER_LANGUAGE
    if wording.module_id and wording.module_id != context.module():
        return ChoiceReason.OTHER_MODULE
    return None


def _is_other_language(candidate: Candidate, context: TemplateContext) -> bool:
    return candidate.wording.language not in ("", context.language)


def _match_sample(tied: list[Candidate], context: TemplateContext) -> TemplateChoice | None:
    verdicts = [
        TemplateChoice(one, ChoiceReason.ALIKE, sample) for one in tied for sample in one.samples
    ]
    found = best_match(context.question, [verdict.sample for verdict in verdicts])
    return verdicts[found[0]] if found else None


def _match_tool(tied: list[Candidate], context: TemplateContext) -> TemplateChoice | None:
    """Match a template to a stopped or failed tool, the last first, since it ended the turn."""
    for tool in reversed(context.troubled_tools):
        for candidate in tied:
            if candidate.wording.tool == tool and not candidate.samples:
                return TemplateChoice(candidate, ChoiceReason.TROUBLED)
    return None
