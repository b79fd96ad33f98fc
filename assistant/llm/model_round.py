"""One round: let the model write, check what it cites, and release it sentence by sentence."""

import re
import time
from collections.abc import Generator, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass, replace

from django.utils import timezone
from django.utils.translation import gettext as _

from assistant.answers.extract import extract, not_found
from assistant.core.events import Draft, Event, Waiting
from assistant.llm.prompt import NOT_COVERED
from assistant.models import Action
from assistant.replies.citations import check_citations, whole_sentences, with_code_closed
from assistant.replies.html import links_in
from assistant.replies.markdown import paragraphs
from assistant.replies.own_words import set_apart
from assistant.tools.proposals import cautions
from assistant.work import Work
from budgets.api import (
    AnswerTruncated,
    Message,
    ModelUnavailable,
    Occasion,
    Request,
    StartOver,
    ToolCall,
    ToolSpec,
    stream,
)
from courses.api import Headcount, clean, when
from memory.api import Reply, Source

# Each draft is stored and rendered, so a fast model's sentences are released a few at a time.
SECONDS_BETWEEN_DRAFTS = 0.3
# Among many replies each grows in larger pieces, which leaves the processor for pages and searches.
MOST_DRAFTS_A_SECOND = 12
# Finding sentences is slow, so it is tried only this soon after something that may end one.
LOOKED_BACK = 8
_MAY_END = re.compile(r"[.!?…\]`\n]")

# A model that writes Markdown may escape the underscore.
_DECLINES = re.compile(NOT_COVERED.replace("_", r"\\?[_ ]"))
_writing = Headcount()


@dataclass(frozen=True)
class Written:
    text: str
    calls: tuple[ToolCall, ...] = ()
    is_cut_short: bool = False


def write(
    work: Work, occasion: Occasion, messages: Sequence[Message], tools: Sequence[ToolSpec] = ()
) -> Generator[Event, None, Written]:
    """Raises `ModelUnavailable`."""
    request = Request(occasion, messages, work.answer_tokens, work.seconds_left(), tools=tools)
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
                            yield from _draft(work, ready)
                if part == "":
                    yield Waiting()
    except AnswerTruncated:
        released = whole_sentences(text)
        if not _checked(work, released).citations:
            raise
        return Written(released, is_cut_short=True)
    finally:
        work.asker.look_again()
    return Written(text, tuple(calls))


def _pause() -> float:
    return max(SECONDS_BETWEEN_DRAFTS, len(_writing) / MOST_DRAFTS_A_SECOND)


def _draft(work: Work, text: str) -> Iterator[Draft]:
    """On weak evidence, nothing shows until the model has named a source."""
    draft = _checked(work, text)
    if draft.text and (draft.citations or work.evidence.is_covered or work.told):
        yield Draft(draft)


def finished(work: Work, text: str) -> Reply:
    """Every answer shows a source, or says that the course has none."""
    reply, declines = _checked(work, text), bool(_DECLINES.search(text))
    # The next message is marked as the answer to this very question.
    if practice := [e.result for e in work.called if e.tool == "practice_question" and e.result]:
        return Reply(practice[-1].text, Source.EXTRACT)
    is_retold = work.told and reply.text and not declines and _has_given_figures(work, reply)
    if reply.citations or is_retold:
        return _with_caution(work, reply)
    if work.way.lookup or work.told:
        raise ModelUnavailable  # dates and scores come from the database, never from a guess
    if declines or not work.evidence.is_covered:
        return not_found(work)
    quoted = extract(work.evidence)
    if not reply.text:
        return quoted
    with work.asker.addressed():
        bridge = _("The course says:")
    text = f"{with_code_closed(reply.text)}\n\n**{bridge}**\n\n{quoted.text}"
    return Reply(text, Source.MODEL, quoted.citations)


def _has_given_figures(work: Work, reply: Reply) -> bool:
    """A score or a date that no tool gave is made up. One digit may just count a list."""
    given = [work.request, when(timezone.now(), work.asker.zone), *(e.text for e in work.results)]
    known = {each.lstrip("0") for each in re.findall(r"\d+", " ".join(given))}
    written = {each.lstrip("0") for each in re.findall(r"\d+", reply.text)}
    return work.labels_own or all(len(each) < 2 for each in written - known)


def _with_caution(work: Work, reply: Reply) -> Reply:
    """A model may word a proposal as if it were done."""
    if not any(each.tool in Action.values for each in work.called):
        return reply
    added = (each for each in cautions(work.turn) if each not in reply.text)
    return replace(reply, text=paragraphs(with_code_closed(reply.text), *added))


def _checked(work: Work, text: str) -> Reply:
    reply = check_citations(_DECLINES.split(clean(text))[0], work.citable)
    if work.labels_own:
        with work.asker.addressed():
            reply = replace(reply, text=set_apart(reply.text, _("My own, not from the course")))
    if not work.is_personal:
        return reply
    links = tuple(link for each in work.results for link in links_in(each.text))
    return replace(reply, text=work.veil.reveal(reply.text), links=links)
