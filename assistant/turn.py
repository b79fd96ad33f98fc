"""The path of a turn."""

from collections.abc import Sequence
from contextlib import closing
from dataclasses import replace

from assistant.answers.extract import try_again
from assistant.answers.reuse import Reuse
from assistant.core.events import Done, Events, FellBack
from assistant.core.intents import Intent
from assistant.core.student import Asker
from assistant.handlers.facts import acknowledgement, consult_memory
from assistant.handlers.ladder import fall_back
from assistant.handlers.rules import barred, under_rules
from assistant.llm.prompt import Prompt
from assistant.llm.rounds import LimitReached, run_rounds
from assistant.practice.asking import is_choice
from assistant.replies.quotes import escape_markdown
from assistant.tools import proposals
from assistant.tutoring import Service, service_for
from assistant.understand import courtesies as smalltalk
from assistant.work import Work, occasion_of
from budgets.api import BudgetReached, ModelUnavailable, has_model
from budgets.models import Cause
from courses.api import Quote
from memory.api import Source, note_facts
from memory.models import Turn


def answer(turn: Turn, use_model: bool = True) -> Events:
    """Answer a stored student message, ending with exactly one Done."""
    reply = proposals.reminder(turn) or smalltalk.reply_to(turn)
    if reply and not is_choice(turn):
        yield _in_voice(Asker(turn), Done(reply, occasion_of(turn)))
        return
    work = Work(turn)
    yield work.noted()
    answering = _answered(work, use_model and work.rules.ruling.allows_model)
    with closing(under_rules(work, answering)) as events:
        for event in events:
            yield _ended(work, event) if isinstance(event, Done) else event


def _ended(work: Work, done: Done) -> Done:
    material = work.material if work.intent is Intent.QUESTION else ""
    return replace(_in_voice(work.asker, done, work.quotes), material=material)


def _in_voice(asker: Asker, done: Done, quotes: Sequence[Quote] = ()) -> Done:
    """A model is told the tone, and what staff wrote is theirs."""
    if done.reply.source not in (Source.RULE, Source.EXTRACT, Source.NOT_FOUND):
        return done
    text = asker.voice.worded(done.reply.text, (escape_markdown(each.text) for each in quotes))
    return replace(done, reply=replace(done.reply, text=text))


def _answered(work: Work, use_model: bool) -> Events:
    heard = note_facts(work.turn)
    if reply := acknowledgement(work, heard):
        yield Done(reply, work.occasion)
        return
    service = service_for(work)
    reuse = Reuse(work, service.shared_as)
    try:
        if reply := (yield from service.prepared()) or (yield from reuse.find_or_claim()):
            yield Done(reply, work.occasion)
            return
        work.take_over()
        with work.asker.addressed():
            service.gather()
        # A fixed reply, such as the school's contact, stands without its tools.
        if type(service).uses_model and (ending := barred(work)):
            yield from ending
            return
        consult_memory(work)
        yield work.noted()
        if reply := acknowledgement(work, heard):
            yield Done(reply, work.occasion)
        elif service.uses_model and use_model and has_model() and work.occasion.may_use_model:
            yield from _written(service, reuse)
        else:
            if service.uses_model and work.rules.ruling.allows_model:
                yield FellBack(_why_no_model() if use_model else Cause.FAULT)
            yield from fall_back(service, reuse)
    finally:
        reuse.release()


def _why_no_model() -> Cause:
    return Cause.DECLINED if has_model() else Cause.NO_MODEL


def failed(turn: Turn) -> Done:
    return Done(try_again(turn), occasion_of(turn))


def _written(service: Service, reuse: Reuse) -> Events:
    work = service.work
    if work.troubled_tools:
        yield FellBack(Cause.TOOL)
        yield from fall_back(service, reuse)  # with no evidence, a model could only make things up
        return
    prompt = Prompt(work)
    yield work.noted()
    if work.is_personal:
        reuse.release()
    try:
        written = yield from run_rounds(work, prompt)
        reply = service.finished(written)
    except LimitReached:
        yield FellBack(Cause.REFUSED if work.guard.has_refused_replay else Cause.ROUNDS)
        yield from fall_back(service, reuse, prompt)
    except ModelUnavailable as error:
        yield FellBack(Cause.CAP if isinstance(error, BudgetReached) else Cause.PROVIDER)
        yield from fall_back(service, reuse)
    else:
        reuse.keep(written, reply)
        yield Done(reply)
