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
        "my_progress",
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
        return next((e for e in self.matches if e.rule.replies and not e.is_spared), None)

    @property
    def allows_model(self) -> bool:
        """A model could answer a quiz's question that came wrapped in one about the schedule."""
        return not any(each.rule.replies for each in self.matches)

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
        watching = [each for each in self.matches if each.rule.action is Action.WITHHOLD]
        said = [words for text in texts for words in spellings(text)] if watching else []
        found = ((each, first_phrase(each.rule.withheld, said)) for each in watching)
        return next((each for each in found if each[1]), None)


def in_force(rules: Iterable[Rule]) -> tuple[Rule, ...]:
    """In the order in which they are tried. Of a built-in rule, the narrowest version counts."""
    widest_first = sorted(rules, key=lambda rule: (not rule.is_site_wide, not rule.is_built_in))
    narrowest = {rule.built_in or rule.key: rule for rule in widest_first}
    return tuple(sorted((rule for rule in narrowest.values() if rule.is_enabled), key=_place))


def decide(rules: Iterable[Rule], situation: Situation) -> RuleVerdict:
    """`rules` are those in force."""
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


def version_of(rules: Iterable[Rule], ruling: RuleVerdict) -> str:
    """The same for two turns only if they are answered under the same rules."""
    state = [list(rules), [each.rule.key for each in ruling.matches]]
    return hashlib.sha256(repr(state).encode()).hexdigest()[:32]


def _place(rule: Rule) -> tuple[bool, int, bool, str]:
    """Nothing comes before a cry for help."""
    return rule.built_in != BuiltIn.DISTRESS, rule.position, rule.is_site_wide, rule.key.zfill(20)
