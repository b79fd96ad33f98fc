"""Which rules apply to a message, and what they allow. Pure functions over plain values."""

import hashlib
from collections.abc import Iterable
from dataclasses import dataclass

from django.db.models import TextChoices
from django.utils.translation import gettext_lazy as _

from memory.rule import Action, BuiltIn, Rule
from memory.rules.phrases import Words, first_phrase, spellings

# What is left for a message that "assistant off" or "hints only" excepts. None quotes a lesson.
SPARED_TOOLS = frozenset(
    {
        "mentoring_schedule",
        "my_bookings",
        "book_mentoring",
        "cancel_booking",
        "move_booking",
        "ask_mentor",
        "forget_memory",
        "list_quizzes",
        "my_assignments",
        "my_progress",
        "my_certificate",
        "course_outline",
    }
)


class Cause(TextChoices):
    ALWAYS = "always", _("It applies to every message")
    ATTEMPT = "attempt", _("A graded attempt is running")
    PHRASE = "phrase", _("The message has one of its phrases")
    EXAMPLE = "example", _("The message is like one of its examples")
    KIND = "kind", _("The message is of one of its kinds")
    QUIZ_QUESTION = "quiz_question", _("The message is a question of an open graded quiz")


@dataclass(frozen=True)
class Situation:
    """All that a rule may ask about a message."""

    said: frozenset[Words]
    # Several, if the message asks several things.
    kinds: frozenset[str]
    in_attempt: bool = False
    is_quiz_question: bool = False
    # The keys of the rules that have an example like it.
    alike: frozenset[str] = frozenset()


@dataclass(frozen=True)
class Match:
    rule: Rule
    cause: Cause
    # The phrase that was found.
    phrase: str = ""
    # The rule silences the assistant, but excepts this kind of message.
    is_spared: bool = False


@dataclass(frozen=True)
class RuleVerdict:
    """The rules that apply to one message, in order."""

    matches: tuple[Match, ...] = ()

    @property
    def answering(self) -> Match | None:
        """Before the model: the rule that replies in the assistant's place."""
        return next((m for m in self.matches if m.rule.replies and not m.is_spared), None)

    @property
    def allows_model(self) -> bool:
        """Whether the model may run. It could answer a quiz question hidden in an excepted one."""
        return not any(match.rule.replies for match in self.matches)

    def barring(self, tool: str) -> Match | None:
        """Before a tool: the rule that forbids it. A tool must be on every allow-list."""
        for match in self.matches:
            if match.rule.action is Action.TOOLS and tool not in match.rule.tools:
                return match
            if match.rule.silences and tool not in SPARED_TOOLS:
                return match
        return None

    def withholding(self, *texts: str) -> tuple[Match, str] | None:
        """After the model: the rule that forbids one of the texts, and the phrase that it found."""
        checks = [m for m in self.matches if m.rule.action is Action.WITHHOLD]
        said = [words for text in texts for words in spellings(text)] if checks else []
        found = ((match, first_phrase(match.rule.withheld, said)) for match in checks)
        return next((pair for pair in found if pair[1]), None)


def active_rules(rules: Iterable[Rule]) -> tuple[Rule, ...]:
    """The enabled rules in the order of trial. Of a built-in rule, the narrowest version counts."""
    widest_first = sorted(rules, key=lambda rule: (not rule.is_site_wide, not rule.is_built_in))
    narrowest = {rule.built_in or rule.key: rule for rule in widest_first}
    return tuple(sorted((rule for rule in narrowest.values() if rule.is_enabled), key=_sort_key))


def decide(rules: Iterable[Rule], situation: Situation) -> RuleVerdict:
    """Match the rules in force against a message's situation."""
    return RuleVerdict(tuple(filter(None, (match(rule, situation) for rule in rules))))


def match(rule: Rule, situation: Situation) -> Match | None:
    is_excepted = situation.kinds.issubset(rule.except_kinds)
    if (rule.during_attempt and not situation.in_attempt) or (is_excepted and not rule.silences):
        return None
    phrase = first_phrase(rule.phrases, situation.said)
    is_general = not (rule.phrases or rule.examples or rule.kinds or rule.on_quiz_question)
    causes = {
        Cause.QUIZ_QUESTION: rule.on_quiz_question and situation.is_quiz_question,
        Cause.PHRASE: phrase,
        Cause.EXAMPLE: rule.key in situation.alike,
        Cause.KIND: situation.kinds.intersection(rule.kinds),
        Cause.ATTEMPT: is_general and rule.during_attempt,
        Cause.ALWAYS: is_general,
    }
    cause = next((cause for cause, holds in causes.items() if holds), None)
    return Match(rule, cause, phrase, is_excepted) if cause else None


def rules_version(rules: Iterable[Rule], ruling: RuleVerdict) -> str:
    """A digest that two turns share only if they are answered under the same rules."""
    state = [list(rules), [match.rule.key for match in ruling.matches]]
    return hashlib.sha256(repr(state).encode()).hexdigest()[:32]


def _sort_key(rule: Rule) -> tuple[bool, int, bool, str]:
    """Order rules by position, with the one for distress before all others."""
    return rule.built_in != BuiltIn.DISTRESS, rule.position, rule.is_site_wide, rule.key.zfill(20)
