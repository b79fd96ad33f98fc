"""The fallback ladder: the first rung that works answers."""

from contextlib import suppress

from assistant.answers.reuse import Reuse
from assistant.answers.templates import from_template
from assistant.core.events import Done, Events
from assistant.llm.model_round import write
from assistant.llm.prompt import Prompt
from assistant.tools.calls import SEARCH, look_up
from assistant.tutoring import Service
from budgets.api import ModelUnavailable


def fall_back(service: Service, reuse: Reuse, prompt: Prompt | None = None) -> Events:
    """`prompt` is given if a model may still write a closing round."""
    work = service.work
    if work.way.lookup and all(each.tool == SEARCH for each in work.called):
        look_up(work)
        yield work.noted()
    reply = yield from reuse.find(since=work.turn.started_at)
    if reply is None and (reply := from_template(work)):
        yield work.noted()
    if reply is None and prompt:
        with suppress(ModelUnavailable):  # the gateway has recorded why
            written = yield from write(work, work.occasion, prompt.closing_messages())
            if not written.calls:
                yield Done(service.finished(written))
                return
    if reply is None:
        with work.asker.addressed():
            reply = service.without_model()
        yield work.noted()
    yield Done(reply, work.measured_occasion())
