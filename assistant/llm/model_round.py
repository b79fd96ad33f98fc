"""One round: let the model write, check what it cites, and release it sentence by sentence."""

import re
import time
from collections.abc import Generator, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass

from assistant.core.context import TurnContext
from assistant.core.events import Draft, Event, Waiting
from assistant.llm.checks import check_reply
from assistant.replies.citations import whole_sentences
from assistant.tools.registry import SEARCH
from budgets.api import (
    AnswerTruncated,
    CallContext,
    Message,
    Request,
    StartOver,
    ToolCall,
    ToolSpec,
    stream,
)
from common.headcount import ThreadCounter
from memory.api import Reply, Source

# Each draft is stored and rendered, so a fast model's sentences are released a few at a time.
SECONDS_BETWEEN_DRAFTS = 0.3
# Among many replies each grows in larger pieces, which leaves the processor for pages and searches.
MOST_DRAFTS_A_SECOND = 12
# Finding sentences is slow, so it is tried only this soon after something that may end one.
LOOKED_BACK = 8
_MAY_END = re.compile(r"[.!?…\]`\n]")

_writing = ThreadCounter()


@dataclass(frozen=True)
class RoundOutput:
    text: str
    calls: tuple[ToolCall, ...] = ()
    is_cut_short: bool = False


def run_round(
    context: TurnContext,
    call_context: CallContext,
    messages: Sequence[Message],
    tools: Sequence[ToolSpec] = (),
) -> Generator[Event, None, RoundOutput]:
    """Stream one model call, yielding drafts. Raises `ModelUnavailable`."""
    seconds = context.seconds_left()
    request = Request(
        call_context, messages, context.answer_tokens, seconds, tools=tools, search=SEARCH
    )
    text = released = ""
    calls: list[ToolCall] = []
    due, seen = 0.0, 0
    try:
        with _writing.counted(), closing(stream(request)) as parts:
            for part in parts:
                if isinstance(part, ToolCall):
                    calls.append(part)
                elif isinstance(part, StartOver):
                    text, released, calls, seen = "", "", [], 0
                    yield Draft(Reply("", Source.MODEL))
                else:
                    text += part
                    if time.monotonic() >= due and _MAY_END.search(text, seen):
                        seen = max(len(text) - LOOKED_BACK, 0)
                        if (ready := whole_sentences(text)) != released:
                            released, due = ready, time.monotonic() + _pause()
                            yield from _draft(context, ready)
                if part == "":
                    yield Waiting()
    except AnswerTruncated:
        released = whole_sentences(text)
        if not check_reply(context, released).citations:
            raise
        return RoundOutput(released, is_cut_short=True)
    finally:
        context.asker.refresh_index()
    return RoundOutput(text, tuple(calls))


def _pause() -> float:
    return max(SECONDS_BETWEEN_DRAFTS, len(_writing) / MOST_DRAFTS_A_SECOND)


def _draft(context: TurnContext, text: str) -> Iterator[Draft]:
    """Yield the checked text as a draft. On weak evidence, wait until it cites a source."""
    state, draft = context.state, check_reply(context, text, is_draft=True)
    if draft.text and (draft.citations or state.evidence.is_sure or state.text_result):
        yield Draft(draft)
