"""A message with figures: the lesson's formula, worked out if they fit, and the calculator."""

from collections import defaultdict
from dataclasses import replace

from django.utils.translation import gettext as _

from assistant.core.context import TurnContext
from assistant.core.intents import Intent
from assistant.core.message import Message
from assistant.core.plan import Plan
from assistant.core.results import ToolOutput
from assistant.handlers.question import offer_mentor
from assistant.replies.citations import with_code_closed, without_marks
from assistant.replies.markdown import paragraphs, plain
from assistant.replies.quotes import quote_reply
from assistant.tools.calls import run_as
from assistant.tools.registry import CALCULATE
from content.markup.kinds import PieceKind
from courses.search.results import Evidence, Excerpt, Quote, reading_order
from memory.api import Reply
from text.sums.arithmetic import states_result
from text.sums.choice import choose_formula
from text.sums.figures import count_figures
from text.sums.formulas import formulas_in, other_names

# The kind is a guess, and a sum or a corrected figure may be taken for any of these.
_MAY_BE_A_SUM = frozenset({Intent.CALCULATE, Intent.QUESTION, Intent.APPLY, Intent.STATEMENT})


def with_sums(context: TurnContext, message: Message, plan: Plan) -> Plan:
    """Add what a sum needs to a plan. Any other message costs no query and no token."""
    if context.asker.course.hints_first or not _may_be_a_sum(message, context.reading):
        return plan
    formula, working = _formula_for(context, message, plan.evidence)
    if working and not run_as(
        context, CALCULATE, working, lambda _deadline: ToolOutput(working, is_sum=True)
    ):
        working = ""

    def without_model(best: Evidence) -> Reply:
        if formula is None or not (working or message.intent is Intent.CALCULATE):
            return plan.without_model(best)
        quoted = quote_reply([Excerpt((formula,), (formula,))])
        if working:
            parts = [quoted.text, _("With your figures:"), f"**{plain(working)}**"]
        else:
            lead = _("Here is how the course works it out. Put in your own figures:")
            parts = [lead, quoted.text]
        return replace(quoted, text=paragraphs(*parts, offer_mentor(context)))

    def polish(reply: Reply) -> Reply | None:
        """Add the last working, if the model has left out or miscopied every result."""
        workings, text = context.state.workings, without_marks(reply.text)
        if workings and not any(states_result(text, known) for known in workings):
            parts = _("With your figures:"), f"**{plain(workings[-1])}**"
            reply = replace(reply, text=paragraphs(with_code_closed(reply.text), *parts))
        return plan.polish(reply)

    evidence = plan.evidence
    if formula:
        brief, quotes = (reading_order([formula, *q]) for q in (evidence.brief, evidence.quotes))
        evidence = replace(evidence, brief=brief, quotes=quotes)
    tools = (*plan.tools, CALCULATE) if context.asker.course.allows_own_words else plan.tools
    return replace(plan, evidence=evidence, without_model=without_model, polish=polish, tools=tools)


def _may_be_a_sum(message: Message, reading: str) -> bool:
    if message.intent not in _MAY_BE_A_SUM:
        return False
    own = count_figures(message.text) + count_figures(reading)
    before = sum(count_figures(turn.message) for turn in message.thread[:1])
    return (
        message.intent is Intent.CALCULATE or (own > 0 and own + before > 1) or "%" in message.text
    )


def _formula_for(
    context: TurnContext, message: Message, evidence: Evidence
) -> tuple[Quote | None, str]:
    """The piece that has the formula asked for, and the working if it is beyond doubt.

    Figures draw a search to the worked examples, so the whole of the nearest lessons is read.
    """
    lessons = dict.fromkeys(quote.lesson_id for quote in (*evidence.nearest, *evidence.quotes))
    quotes = context.asker.index.whole(lessons)
    aliases: dict[str, list[str]] = defaultdict(list)
    for term, glosses in (other_names(quote.text) for quote in quotes):
        aliases[term.casefold()] += glosses
    found = [
        (quote, formula)
        for quote in quotes
        for formula in formulas_in(quote.text, quote.headings[-1], quote.kind is PieceKind.ROW)
    ]
    named = [(formula, aliases[formula.name.casefold()]) for _quote, formula in found]
    choice = choose_formula(message.text, context.asker.language, named)
    return (found[choice.index][0], choice.working) if choice else (None, "")
