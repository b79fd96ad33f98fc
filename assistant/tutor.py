"""Have the model write the answer from the evidence, and release it sentence by sentence."""

import re
from collections.abc import Generator
from contextlib import closing

from django.utils import timezone, translation
from django.utils.translation import gettext as _

from assistant.citations import check_citations, whole_sentences, with_code_closed
from assistant.fallback import extract, not_found
from assistant.language import reply_language
from assistant.prompt import NOT_COVERED, build_prompt, history
from assistant.searching import Found
from budgets.api import AnswerTruncated, Occasion, stream_answer
from courses.api import clean, estimate_tokens
from memory.api import Reply, Source, transcript_tokens
from memory.models import Turn

MAX_ANSWER_TOKENS = 800
# Kept back from the turn's lease, for the reply without a model.
RESERVE_SECONDS = 3

# A model that writes Markdown may escape the underscore.
_DECLINES = re.compile(NOT_COVERED.replace("_", r"\\?[_ ]"))


def write(turn: Turn, found: Found, occasion: Occasion) -> Generator[Reply | None, None, None]:
    """Yield ever longer drafts, None while the model is silent, and last the whole reply.

    Raises `ModelUnavailable`.
    """
    seconds = (turn.lease_until - timezone.now()).total_seconds() - RESERVE_SECONDS
    text = released = ""
    try:
        with closing(
            stream_answer(occasion, build_prompt(turn, found), MAX_ANSWER_TOKENS, seconds)
        ) as parts:
            for part in parts:
                text += part
                if not part:
                    yield None
                elif (ready := whole_sentences(text)) != released:
                    released = ready
                    draft = _checked(ready, found)
                    # On weak evidence, nothing shows until the model has named a source.
                    if draft.text and (draft.citations or found.evidence.is_covered):
                        yield draft
    except AnswerTruncated:
        if not _checked(text := released, found).citations:
            raise
    yield _finished(turn, found, text)


def occasion_of(turn: Turn, found: Found) -> Occasion:
    sent = [each.text for each in found.evidence.quotes] + [each.content for each in history(found)]
    return Occasion(
        course_id=turn.conversation.course_id,
        session_id=turn.conversation_id,
        turn_id=turn.pk,
        context_tokens_before=found.evidence.tokens_before + transcript_tokens(turn),
        context_tokens_after=sum(map(estimate_tokens, sent)),
    )


def _checked(text: str, found: Found) -> Reply:
    return check_citations(_DECLINES.split(clean(text))[0], found.evidence.quotes)


def _finished(turn: Turn, found: Found, text: str) -> Reply:
    """Every answer shows a source, or says that the course has none."""
    reply = _checked(text, found)
    if reply.citations:
        return reply
    if _DECLINES.search(text) or not found.evidence.is_covered:
        return not_found(turn, found)
    quoted = extract(found.evidence)
    if not reply.text:
        return quoted
    with translation.override(reply_language(turn)):
        bridge = _("The course says:")
    text = f"{with_code_closed(reply.text)}\n\n**{bridge}**\n\n{quoted.text}"
    return Reply(text, Source.MODEL, quoted.citations)
