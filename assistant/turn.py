"""The path of a turn."""

from assistant import smalltalk
from assistant.calling import search_first
from assistant.events import Done, Events
from assistant.fallback import try_again
from assistant.ladder import fall_back
from assistant.prompt import Prompt
from assistant.reusing import Reuse
from assistant.rounds import LimitReached, run_rounds
from assistant.work import Work, occasion_of
from assistant.writing import finished
from budgets.api import ModelUnavailable, has_model
from memory.models import Turn


def answer(turn: Turn, use_model: bool = True) -> Events:
    """Answer a stored student message, ending with exactly one Done."""
    if reply := smalltalk.reply_to(turn):
        yield Done(reply, occasion_of(turn))
        return
    work = Work(turn)
    yield work.noted()
    reuse = Reuse(work)
    try:
        if reply := (yield from reuse.find_or_claim()):
            yield Done(reply, work.occasion)
            return
        if not work.way.lookup:
            search_first(work)
            yield work.noted()
        yield from _written(work, reuse) if use_model and has_model() else fall_back(work, reuse)
    finally:
        reuse.release()


def failed(turn: Turn) -> Done:
    return Done(try_again(turn), occasion_of(turn))


def _written(work: Work, reuse: Reuse) -> Events:
    if work.troubled_tools:
        yield from fall_back(work, reuse)  # with no evidence, a model could only make things up
        return
    prompt = Prompt(work)
    if work.is_personal:
        reuse.release()
    try:
        written = yield from run_rounds(work, prompt)
        reply = finished(work, written.text)
    except LimitReached:
        yield from fall_back(work, reuse, prompt)
    except ModelUnavailable:  # the gateway has recorded why
        yield from fall_back(work, reuse)
    else:
        reuse.keep(written, reply)
        yield Done(reply)
