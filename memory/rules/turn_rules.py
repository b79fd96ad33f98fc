"""The rules as they bear on one turn, and the record of what they decided."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from django.db.models import TextChoices
from django.utils.translation import gettext_lazy as _

from courses.models import Attempt, Course, Quiz, User
from courses.search.question_match import best_match
from memory.models import StoredRule
from memory.replies import Reply, Source
from memory.rule import Action, BuiltIn, Rule
from memory.rules.defaults import built_in_rules
from memory.rules.engine import Cause, Match, RuleVerdict, Situation, decide, in_force, version_of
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
    """It keeps the rule's name, because the rule may be changed or deleted."""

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
    """With no rule that applies it costs three queries: rules, attempts and quiz questions."""

    def __init__(self, student: User, course: Course, message: str, *kinds: str) -> None:
        rules = in_force(rules_of(course))
        self.attempt: Attempt | None = None
        self.copied_quiz: Quiz | None = None
        if any(each.during_attempt for each in rules):
            self.attempt = running_attempt(student)
        if any(each.on_quiz_question for each in rules):
            self.copied_quiz = copied_quiz(course, message, student)
        situation = situation_of(rules, message, kinds, bool(self.attempt), bool(self.copied_quiz))
        self.ruling = decide(rules, situation)
        self.version = version_of(rules, self.ruling)
        # The last rule that stopped a tool.
        self.barred_by: Match | None = None
        self._decisions = first_decisions(self.ruling)

    def allows(self, tool: str) -> bool:
        return self.ruling.barring(tool) is None

    def bar(self, tool: str) -> Match | None:
        """For a tool that is about to be called."""
        if match := self.ruling.barring(tool):
            self.barred_by = match
            self._note(Decision.of(match, Effect.BARRED, tool))
        return match

    def withhold(self, reply: Reply) -> Match | None:
        """For a reply, whole or not, that is about to be shown or kept. Staff's words may stay."""
        is_by_staff = reply.source in (Source.VERIFIED, Source.TEMPLATE)
        quotes = [each.quote for each in reply.citations]
        texts = [text for quote in quotes for text in (quote.text, *quote.headings)]
        if found := self.ruling.withholding("" if is_by_staff else reply.text, *texts):
            self._note(Decision.of(found[0], Effect.WITHHELD, found[1]))
        return found[0] if found else None

    def decisions(self) -> list[dict[str, Any]]:
        """As `Turn.rules` keeps them."""
        return [dict(vars(each)) for each in self._decisions]

    def _note(self, decision: Decision) -> None:
        if decision not in self._decisions:
            self._decisions.append(decision)


def rules_of(course: Course | None) -> list[Rule]:
    """Also those that are switched off or replaced."""
    stored = (row.as_rule() for row in StoredRule.objects.holding_in(course))
    return [*built_in_rules().values(), *stored]


def situation_of(
    rules: Iterable[Rule],
    message: str,
    kinds: Iterable[str],
    in_attempt: bool,
    is_quiz_question: bool,
) -> Situation:
    possible = (each for each in rules if in_attempt or not each.during_attempt)
    alike = frozenset(each.key for each in possible if best_match(message, each.examples))
    return Situation(spellings(message), frozenset(kinds), in_attempt, is_quiz_question, alike)


def first_decisions(ruling: RuleVerdict) -> list[Decision]:
    """Those that are made before the model."""
    if ruling.answering:
        return [Decision.of(ruling.answering, Effect.ANSWERED)]
    limiting = [e for e in ruling.matches if e.rule.action is not Action.WITHHOLD]
    return [Decision.of(e, Effect.SPARED if e.is_spared else Effect.LIMITED) for e in limiting]
