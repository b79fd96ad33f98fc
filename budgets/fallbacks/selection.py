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


class Reach(IntEnum):
    """A template's scope, narrowest first."""

    MODULE = 1
    COURSE = 2
    SITE = 3


class SkipReason(TextChoices):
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
    def reach(self) -> Reach:
        if self.wording.module_id:
            return Reach.MODULE
        return Reach.COURSE if self.template.course_id else Reach.SITE


@dataclass(frozen=True)
class Verdict:
    candidate: Candidate
    why: SkipReason
    sample: str = ""

    @property
    def reason(self) -> str:
        return self.why.label % {"sample": self.sample}


def published_in(course: Course | None) -> list[Candidate]:
    """One query. The latest to be published comes first, and so wins a tie."""
    rows = FallbackTemplate.objects.serving(course).select_related("published")
    light = rows.defer("body", "questions", "imported").order_by("-published_id")
    return [Candidate(each, each.published) for each in light.exclude(published=None)]  # type: ignore[arg-type]


def choose(candidates: Iterable[Candidate], situation: TemplateContext) -> Verdict | None:
    def tier(candidate: Candidate) -> tuple[bool, Reach]:
        return _is_foreign(candidate, situation), candidate.reach

    possible = [each for each in candidates if not _obstacle(each, situation)]
    possible.sort(key=lambda each: (tier(each), not each.wording.language))
    for _tier, group in groupby(possible, tier):
        equals = list(group)
        if verdict := _by_sample(equals, situation) or _by_tool(equals, situation):
            return verdict
    return None


def passed_over(
    candidate: Candidate, chosen: Verdict | None, situation: TemplateContext
) -> Verdict:
    """Why one that was not chosen wasn't."""
    if obstacle := _obstacle(candidate, situation):
        return Verdict(candidate, obstacle)
    if chosen is None or not choose([candidate], situation):
        return Verdict(candidate, SkipReason.UNLIKE)
    winner = chosen.candidate
    if _is_foreign(candidate, situation) > _is_foreign(winner, situation):
        return Verdict(candidate, SkipReason.WORSE_LANGUAGE)
    if candidate.reach > winner.reach:
        return Verdict(candidate, SkipReason.WIDER)
    if winner.samples and not candidate.samples:
        return Verdict(candidate, SkipReason.GENERAL)
    is_vaguer = winner.wording.language and not candidate.wording.language and not winner.samples
    return Verdict(candidate, SkipReason.WORSE_LANGUAGE if is_vaguer else SkipReason.SECOND)


def _obstacle(candidate: Candidate, situation: TemplateContext) -> SkipReason | None:
    wording = candidate.wording
    if not candidate.samples:
        if wording.tool not in situation.troubled_tools:
            return SkipReason.UNTROUBLED
        # A student can read the course's language, and that of a sample which they have matched.
        if wording.language not in ("", situation.language, situation.course_language):
            return SkipReason.OTHER_LANGUAGE
    if wording.module_id and wording.module_id != situation.module():
        return SkipReason.OTHER_MODULE
    return None


def _is_foreign(candidate: Candidate, situation: TemplateContext) -> bool:
    return candidate.wording.language not in ("", situation.language)


def _by_sample(equals: list[Candidate], situation: TemplateContext) -> Verdict | None:
    verdicts = [
        Verdict(each, SkipReason.ALIKE, sample) for each in equals for sample in each.samples
    ]
    found = best_match(situation.question, [each.sample for each in verdicts])
    return verdicts[found[0]] if found else None


def _by_tool(equals: list[Candidate], situation: TemplateContext) -> Verdict | None:
    """The last trouble is the one that ended the turn."""
    for tool in reversed(situation.troubled_tools):
        for candidate in equals:
            if candidate.wording.tool == tool and not candidate.samples:
                return Verdict(candidate, SkipReason.TROUBLED)
    return None
