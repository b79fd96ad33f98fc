"""A message about the student themself: one that tells, or one that asks what they told."""

import json

from django.utils.translation import gettext as _

from assistant.core.intents import Intent
from assistant.replies.markdown import paragraphs
from assistant.tools.calls import SEARCH, call_tool, look_up
from assistant.tools.recall import memory_link
from assistant.ways import way_of
from assistant.work import Work
from memory import api as memory
from memory.api import Heard, Reply, Source


def acknowledgement(work: Work, heard: Heard) -> Reply | None:
    """For a message that only tells: at once if it is plain, else once the course has nothing."""
    is_telling = work.intent is Intent.STATEMENT
    if not (is_telling or (work.intent is Intent.QUESTION and heard.only_tells)):
        return None
    if work.searches:
        return None if work.evidence.is_covered else _thanks(work, heard)
    is_plain = is_telling and heard.only_tells and not _asked_by_pandu(work)
    return _thanks(work, heard) if is_plain else None


def consult_memory(work: Work) -> None:
    """Before any round, so that a question about the student costs one model call too."""
    is_unanswered = bool(work.searches) and not work.evidence.is_covered
    if is_unanswered and work.intent is Intent.STATEMENT and (asked := _asked_by_pandu(work)):
        call_tool(work, SEARCH, json.dumps({"query": asked}))
    elif is_unanswered and work.intent is Intent.QUESTION and memory.may_know_answer(work.turn):
        work.way = way_of(Intent.RECALL)
        look_up(work)
    elif work.way.lookup == way_of(Intent.RECALL).lookup and not work.called:
        look_up(work)


def _asked_by_pandu(work: Work) -> str:
    """If the last reply ended by asking the student something, the question that it was on."""
    last = work.previous
    if last and last.source == Source.MODEL and "?" in last.answer.split("\n\n")[-1]:
        return last.question
    return ""


def _thanks(work: Work, heard: Heard) -> Reply:
    """It doesn't repeat the fact, which the student may yet delete."""
    asker = work.asker
    is_kept = heard.has_fact
    with asker.addressed():
        if is_kept:
            words = _("Thanks for telling me! I'll keep that in mind. What can I help you with?")
        else:
            words = _("Thanks for telling me! What can I help you with?")
        return Reply(paragraphs(words, memory_link(asker) if is_kept else ""), Source.RULE)
