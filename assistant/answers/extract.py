"""The course's own words as a reply: sure, "maybe this helps", or an honest "not covered"."""

from collections.abc import Iterable
from dataclasses import replace

from django.utils import translation
from django.utils.translation import gettext as _

from assistant.core.context import TurnContext
from assistant.core.student import StudentContext, reply_language
from assistant.replies.markdown import bullets, link, paragraphs, school_contact
from assistant.replies.quotes import quote_reply
from assistant.tools.registry import SEARCH
from courses.search.results import Coverage, Evidence, Quote
from memory.api import Reply, Source
from memory.models import Turn

NEAREST_LESSONS = 3
NEXT_SECTIONS = 2


def evidence_reply(context: TurnContext, evidence: Evidence) -> Reply:
    """Quote the evidence as confidently as its coverage allows, in the active language."""
    if evidence.coverage is Coverage.SURE:
        return quote_reply(evidence.excerpts)
    if evidence.coverage is Coverage.UNSURE:
        return unsure_reply(context.asker, evidence)
    if SEARCH in context.state.failed_tools and not evidence.nearest:
        return try_again_reply(context.turn)
    return not_found_reply(context.asker, evidence)


def unsure_reply(asker: StudentContext, evidence: Evidence) -> Reply:
    quoted = quote_reply(evidence.excerpts)
    sections = {quote.section for excerpt in evidence.excerpts for quote in excerpt.quotes}
    others = [quote for quote in evidence.nearest if quote.section not in sections][:NEXT_SECTIONS]
    first = evidence.excerpts[0].cited[0]
    # Several sections each stand under their own heading.
    place = first if len(sections) == 1 else replace(first, headings=first.headings[:1])
    values = {"section": section_link(asker, place)}
    text = paragraphs(
        _("I'm not sure, but maybe this helps. From %(section)s:") % values,
        quoted.text,
        _("Or look here:") if others else "",
        _section_links(asker, others),
    )
    return replace(quoted, text=text, is_sure=False)


def not_found_reply(asker: StudentContext, evidence: Evidence) -> Reply:
    nearest: dict[str, Quote] = {}
    for quote in evidence.nearest:
        nearest.setdefault(quote.lesson_key, quote)
    text = paragraphs(
        _("I couldn't find this in the course. Try other words, or ask your mentor."),
        _("These lessons come closest:") if nearest else "",
        _section_links(asker, list(nearest.values())[:NEAREST_LESSONS]),
        school_contact(),
    )
    return Reply(text, Source.NOT_FOUND)


def try_again_reply(turn: Turn) -> Reply:
    with translation.override(reply_language(turn)):
        text = _("I couldn't search the course just now. Please try again in a moment.")
    return Reply(text, Source.NOT_FOUND)


def section_link(asker: StudentContext, quote: Quote) -> str:
    return link(" › ".join(quote.headings[:1] + quote.headings[1:][-1:]), asker.url_of(quote))


def _section_links(asker: StudentContext, quotes: Iterable[Quote]) -> str:
    return bullets(section_link(asker, quote) for quote in quotes)
