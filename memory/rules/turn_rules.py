"""The rules as they bear on one turn, and the record of what they decided."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from django.db.models import QuerySet, TextChoices
from django.utils.translation import gettext_lazy as _

from common.precompiled import precompiled
from courses.models import Attempt, Course, Quiz, User
from courses.search.question_match import best_match
from memory.models import StoredRule
from memory.replies import Reply, Source
from memory.rule import Action, BuiltIn, Rule
from memory.rules.defaults import built_in_rules
from memory.rules.engine import (
    Cause,
    Match,
    RuleVerdict,
    Situation,
    active_rules,
    decide,
    rules_version,
)
from memory.rules.phrases import spellings
from memory.rules.quizzes import copied_quiz, running_attempt


class Effect(TextChoices):
    ANSWERED = "answered", _("It gave the reply")
    SPARED = "spared", _("It let the message through, with no model and no lessons")
    LIMITED = "limited", _("It limited the tools")
    BARRED = "barred", _("It stopped a tool")
    WITHHELD = "withheld", _("It withheld the reply")


@dataclass(frozen=True)
class Decision:
    """What a rule did in a turn. It keeps the rule's name, since the rule may be deleted."""

    rule: str
    name: str
    action: Action
    cause: Cause
    effect: Effect
    # The phrase that was found, or the tool that was stopped.
    detail: str = ""

    @classmethod
    def of(cls, match: Match, effect: Effect, detail: str = "") -> "Decision":
        rule = match.rule
        name = "" if rule.is_built_in else str(rule.name)
        return cls(rule.key, name, rule.action, match.cause, effect, detail or match.phrase)

    @classmethod
    def load(cls, stored: dict[str, Any]) -> "Decision":
        kinds: dict[str, Any] = {"action": Action, "cause": Cause, "effect": Effect}
        return cls(**{name: kinds.get(name, str)(value) for name, value in stored.items()})

    @property
    def title(self) -> str:
        return self.name or str(BuiltIn(self.rule).label)


class TurnRules:
    """The rules for one turn. If none applies it costs three queries: rules, attempts, quizzes."""

    def __init__(self, student: User, course: Course, message: str, *kinds: str) -> None:
        rules = active_rules(rules_of(course))
        self.attempt: Attempt | None = None
        self.copied_quiz: Quiz | None = None
        if any(rule.during_attempt for rule in rules):
            self.attempt = running_attempt(student)
        if any(rule.on_quiz_question for rule in rules):
            self.copied_quiz = copied_quiz(course, message, student)
        situation = situation_of(rules, message, kinds, bool(self.attempt), bool(self.copied_quiz))
        self.ruling = decide(rules, situation)
        self.version = rules_version(rules, self.ruling)
        # The last rule that stopped a tool.
        self.barred_by: Match | None = None
        self._decisions = first_decisions(self.ruling)

    def allows(self, tool: str) -> bool:
        return self.ruling.barring(tool) is None

    def bar(self, tool: str) -> Match | None:
        """Check a tool that is about to be called, and record the rule that stops it."""
        if match := self.ruling.barring(tool):
            self.barred_by = match
            self._record(Decision.of(match, Effect.BARRED, tool))
        return match

    def withhold(self, reply: Reply) -> Match | None:
        """Check a whole or partial reply, and record the rule that stops it. Staff text passes."""
        is_by_staff = reply.source in (Source.VERIFIED, Source.TEMPLATE)
        quotes = [citation.quote for citation in reply.citations]
        texts = [text for quote in quotes for text in (quote.text, *quote.headings)]
        if found := self.ruling.withholding("" if is_by_staff else reply.text, *texts):
            self._record(Decision.of(found[0], Effect.WITHHELD, found[1]))
        return found[0] if found else None

    def decisions(self) -> list[dict[str, Any]]:
        """The decisions so far, as `Turn.rules` stores them."""
        return [dict(vars(decision)) for decision in self._decisions]

    def _record(self, decision: Decision) -> None:
        if decision not in self._decisions:
            self._decisions.append(decision)


def rules_of(course: Course | None) -> list[Rule]:
    """All the rules of a course and the site, including those switched off or replaced."""
    stored = (row.as_rule() for row in _stored_rules(course.pk if course else None))
    return [*built_in_rules().values(), *stored]


def situation_of(
    rules: Iterable[Rule],
    message: str,
    kinds: Iterable[str],
    in_attempt: bool,
    is_quiz_question: bool,
) -> Situation:
    possible = (rule for rule in rules if in_attempt or not rule.during_attempt)
    alike = frozenset(rule.key for rule in possible if best_match(message, rule.examples))
    return Situation(spellings(message), frozenset(kinds), in_attempt, is_quiz_question, alike)


def first_decisions(ruling: RuleVerdict) -> list[Decision]:
    """The decisions that are made before the model runs."""
    if ruling.answering:
        return [Decision.of(ruling.answering, Effect.ANSWERED)]
    limiting = [m for m in ruling.matches if m.rule.action is not Action.WITHHOLD]
    return [Decision.of(m, Effect.SPARED if m.is_spared else Effect.LIMITED) for m in limiting]


@precompiled
def _stored_rules(course_id: int | None) -> QuerySet[StoredRule]:
    return StoredRule.objects.for_course(course_id)
