"""The fallback ladder: the first rung that works answers."""

from contextlib import suppress

from assistant.calling import look_up, search_first
from assistant.events import Done, Events
from assistant.fallback import extract, not_found, try_again
from assistant.prompt import Prompt
from assistant.reusing import Reuse
from assistant.work import Work
from assistant.writing import finished, write
from budgets.api import ModelUnavailable
from memory.api import Reply, Source


def fall_back(work: Work, reuse: Reuse, prompt: Prompt | None = None) -> Events:
    """`prompt` is given if a model may still write a closing round."""
    if work.way.lookup and not work.called:
        look_up(work)
        yield work.noted()
    reply = yield from reuse.find(since=work.turn.started_at)
    if reply is None and prompt:
        with suppress(ModelUnavailable):  # the gateway has recorded why
            written = yield from write(work, work.occasion, prompt.closing_messages())
            if not written.calls:
                yield Done(finished(work, written.text))
                return
    if reply is None:
        reply = _from_the_course(work)
        yield work.noted()
    yield Done(reply, work.measured_occasion())


def _from_the_course(work: Work) -> Reply:
    if work.way.lookup and not (work.told or work.way.lookup in work.troubled_tools):
        look_up(work)
    told = work.told
    if told and not told.is_empty:
        return Reply(told.text, Source.EXTRACT)
    # An announcement or a lesson may hold what the records don't.
    if work.way.lookup and not work.searches:
        search_first(work)
    if work.evidence.is_covered:
        return extract(work.evidence)
    if told:
        return Reply(told.text, Source.EXTRACT)
    has_looked = work.searches and not (work.way.lookup and work.troubled_tools)
    return not_found(work) if has_looked else try_again(work.turn)
