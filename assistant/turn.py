"""The path of a turn."""

from collections.abc import Generator, Sequence
from contextlib import closing
from dataclasses import replace

from assistant.answers.extract import try_again_reply
from assistant.answers.reuse import Reuse
from assistant.core.context import TurnContext, call_context_of
from assistant.core.events import Done, Event, Events, FellBack, TurnDetails
from assistant.core.intents import Intent
from assistant.core.message import Message
from assistant.core.plan import Plan
from assistant.core.results import ToolOutput
from assistant.core.student import StudentContext
from assistant.handlers import practice
from assistant.handlers.ladder import fall_back
from assistant.handlers.pictures import answer_unread, with_reading
from assistant.handlers.planner import plan_for, share_key_for, verified_reply
from assistant.handlers.rules import answer_under_rules, reply_if_tool_blocked
from assistant.llm.checks import finish_reply
from assistant.llm.history import cited_before
from assistant.llm.pictures import read_pictures
from assistant.llm.prompt import Prompt
from assistant.llm.rounds import LimitReached, run_rounds
from assistant.practice.rounds import is_choice
from assistant.replies.quotes import quote_line
from assistant.tools import proposals
from assistant.understand import courtesies
from assistant.understand.followups import is_errand, recorded_fields
from assistant.understand.message import intents_in, understand
from budgets.api import BudgetReached, ModelUnavailable, has_model
from budgets.models import Cause
from courses.search.results import Quote, SearchRequest, reading_order
from memory.api import Source, TurnRules, previous_turn, store_facts
from memory.models import Turn


def answer(turn: Turn, use_model: bool = True) -> Events:
    """Answer a stored student message, ending with exactly one Done."""
    asker = StudentContext(turn)
    reply = proposals.confirm_reminder(turn) or courtesies.courtesy_reply(turn)
    if reply and not (turn.picture_count or is_choice(turn)):
        yield _apply_tone(asker, Done(reply, call_context_of(turn)))
        return
    previous = previous_turn(turn)
    if is_practice := not turn.picture_count and practice.continues_practice(turn, previous):
        request = SearchRequest(turn.message)
        message = Message(turn.message, Intent.PRACTICE, True, request, previous)
    else:
        message = understand(asker, previous)
    rules = TurnRules(asker.student, asker.course, turn.message, *intents_in(message))
    context = TurnContext(turn, asker, rules, use_model)
    yield TurnDetails({"intent": message.intent, **context.details().fields})
    if not (is_practice or rules.ruling.answering):
        store_facts(turn)
        yield TurnDetails(recorded_fields(message))
        if turn.picture_count:
            context, message = yield from _read_pictures(context, message)
    answering = (practice.continue_practice if is_practice else _answer)(context, message)
    if context.picture_obstacle:
        answering = answer_unread(context, message, answering)
    with closing(answer_under_rules(context, message, answering)) as events:
        for event in events:
            if isinstance(event, Done):
                material = context.material if message.intent is Intent.QUESTION else ""
                event = replace(_apply_tone(asker, event, context.state.quotes), material=material)
            yield event


def failure_event(turn: Turn) -> Done:
    return Done(try_again_reply(turn), call_context_of(turn))


def _read_pictures(
    context: TurnContext, message: Message
) -> Generator[Event, None, tuple[TurnContext, Message]]:
    """Have the pictures read, and decide the rules again: one may show a graded quiz."""
    context = yield from read_pictures(context)
    typed, message = intents_in(message), with_reading(message, context.reading)
    if context.reading:
        asker, text = context.asker, f"{message.text}\n{context.reading}"
        rules = TurnRules(asker.student, asker.course, text, *typed, *intents_in(message))
        context = replace(context, rules=rules)
    yield TurnDetails({"intent": message.intent, **context.details().fields})
    return context, message


def _answer(context: TurnContext, message: Message) -> Events:
    with Reuse(context, message, share_key_for) as reuse:
        reply = (yield from verified_reply(context, message)) or (yield from reuse.find_or_claim())
        if reply:
            yield Done(reply, context.call_context)
            return
        plan = plan_for(context, message)
        if ending := reply_if_tool_blocked(context, message, plan):
            yield from ending
        elif plan.uses_model and context.has_model and not context.state.failed_tools:
            yield from _answer_with_model(context, message, plan, reuse)
        else:
            if plan.uses_model and context.rules.ruling.allows_model:
                yield FellBack(_why_no_model(context))
            yield from fall_back(context, message, plan, reuse)


def _answer_with_model(context: TurnContext, message: Message, plan: Plan, reuse: Reuse) -> Events:
    state, evidence = context.state, plan.evidence
    quotes = reading_order([*evidence.brief, *cited_before(context, message, plan)])
    state.add_result(ToolOutput(plan.notes, quotes, evidence))
    state.note_errand(any(map(is_errand, message.parts or [message])))
    prompt = Prompt(context, message, plan)
    yield context.details()
    if state.is_personal:
        reuse.release()
    try:
        output = yield from run_rounds(context, prompt)
        reply = finish_reply(context, message, plan, output.text)
    except LimitReached:
        yield FellBack(Cause.REFUSED if context.guard.has_refused_replay else Cause.ROUNDS)
        yield from fall_back(context, message, plan, reuse, prompt)
    except ModelUnavailable as error:
        yield FellBack(Cause.CAP if isinstance(error, BudgetReached) else Cause.PROVIDER)
        yield from fall_back(context, message, plan, reuse)
    else:
        reuse.store(plan, output, reply)
        state.add_result(ToolOutput(quotes=tuple(citation.quote for citation in reply.citations)))
        yield replace(context.details(), is_final=True)
        yield Done(reply)


def _why_no_model(context: TurnContext) -> Cause:
    if context.has_model:
        return Cause.TOOL  # with no evidence, a model could only make things up
    if not context.use_model:
        return Cause.FAULT
    return Cause.DECLINED if has_model() else Cause.NO_MODEL


def _apply_tone(asker: StudentContext, done: Done, quotes: Sequence[Quote] = ()) -> Done:
    """Apply the course's tone to built-in replies. Model and staff text stays as it is."""
    if done.reply.source not in (Source.RULE, Source.EXTRACT, Source.NOT_FOUND):
        return done
    text = asker.voice.apply_tone(done.reply.text, map(quote_line, quotes))
    return replace(done, reply=replace(done.reply, text=text))
