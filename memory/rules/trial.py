"""Try a message on the rules, as the admin does. Nothing is stored and nothing is paid."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from django.utils.translation import gettext as _

from courses.models import Course
from memory.rule import Action, Rule
from memory.rules.defaults import rule_text
from memory.rules.engine import Match, RuleVerdict, active_rules, decide, match
from memory.rules.quizzes import copied_quiz
from memory.rules.turn_rules import Decision, Effect, first_decisions, rules_of, situation_of
from text.terms import language_of


@dataclass(frozen=True)
class Vocabulary:
    """The message kinds, tools and renderer that the assistant registers at start-up."""

    # Names, and their titles for staff.
    kinds: Mapping[str, object]
    tools: Callable[[], Mapping[str, object]]
    # None at all for a greeting, which is answered before any rule.
    kinds_of: Callable[[str], Sequence[str]]
    render: Callable[[str], str]


_registered: list[Vocabulary] = []


def register_vocabulary(given: Vocabulary) -> None:
    _registered[:] = [given]


def vocabulary() -> Vocabulary:
    return _registered[0]


@dataclass(frozen=True)
class Trial:
    course: Course | None
    message: str
    in_attempt: bool = False
    # What a model might reply, for the rules that withhold.
    reply: str = ""
    # As it stands in the form. It is tried as if it were saved and switched on.
    edited: Rule | None = None


@dataclass(frozen=True)
class TrialOutcome:
    # The titles of the message's kinds. A greeting has none.
    kinds: tuple[object, ...] = ()
    decisions: tuple[Decision, ...] = ()
    reply_html: str = ""
    barred_tools: tuple[object, ...] = ()
    # Other rules that fit, and why each did nothing.
    others: tuple[tuple[Rule, str], ...] = ()
    edited_fits: bool = False


def try_message(trial: Trial) -> TrialOutcome:
    known, edited = vocabulary(), trial.edited
    if not (kinds := known.kinds_of(trial.message)):
        return TrialOutcome()
    all_rules = _with_edit(rules_of(trial.course), edited)
    is_copied = bool(trial.course and copied_quiz(trial.course, trial.message, None))
    situation = situation_of(all_rules, trial.message, kinds, trial.in_attempt, is_copied)
    ruling, fitting = (
        decide(active_rules(all_rules), situation),
        decide(all_rules, situation).matches,
    )
    decisions, replying = _decisions(ruling, trial.reply)
    language = language_of(trial.message, default=trial.course.language if trial.course else "id")
    barred = (title for name, title in known.tools().items() if ruling.barring(name))
    acted = {decision.rule for decision in decisions}
    return TrialOutcome(
        kinds=tuple(known.kinds[kind] for kind in dict.fromkeys(kinds)),
        decisions=tuple(decisions),
        reply_html=known.render(rule_text(replying.rule, language)) if replying else "",
        barred_tools=() if ruling.answering else tuple(barred),
        others=tuple(_idle_reasons([fit for fit in fitting if fit.rule.key not in acted], ruling)),
        edited_fits=bool(edited and match(edited, situation)),
    )


def _with_edit(rules: list[Rule], edited: Rule | None) -> list[Rule]:
    if edited is None:
        return rules
    return [*(rule for rule in rules if rule.key != edited.key), replace(edited, is_enabled=True)]


def _decisions(ruling: RuleVerdict, reply: str) -> tuple[list[Decision], Match | None]:
    """The decisions, and the rule whose text the student would get."""
    decisions = first_decisions(ruling)
    if not ruling.answering and (found := ruling.withholding(reply)):
        return [*decisions, Decision.of(found[0], Effect.WITHHELD, found[1])], found[0]
    return decisions, ruling.answering


def _idle_reasons(fitting: list[Match], ruling: RuleVerdict) -> Iterator[tuple[Rule, str]]:
    for fit in fitting:
        if not fit.rule.is_enabled:
            yield fit.rule, _("It is switched off.")
        elif fit not in ruling.matches:
            yield fit.rule, _("An adapted version stands in for it.")
        elif fit.rule.action is Action.WITHHOLD and not ruling.answering:
            yield fit.rule, _("It would check the reply for its words.")
        else:
            yield fit.rule, _("Another rule gives the reply first.")
