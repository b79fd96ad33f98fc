"""Replies that need no model: the course's own words, or an honest "not covered"."""

from django.urls import reverse
from django.utils import translation
from django.utils.translation import gettext as _

from assistant.language import reply_language
from assistant.quoting import escape_markdown, quote_markdown
from assistant.searching import Found
from courses.api import Evidence
from memory.api import Citation, Reply, Source
from memory.models import Turn

NEAREST_LESSONS = 3


def fall_back(turn: Turn, found: Found) -> Reply:
    return extract(found.evidence) if found.evidence.is_covered else not_found(turn, found)


def extract(evidence: Evidence) -> Reply:
    cited = (quote for each in evidence.excerpts for quote in each.cited)
    citations = tuple(Citation(n, quote) for n, quote in enumerate(cited, 1))
    marks = {each.quote: each.n for each in citations}
    text = "\n\n".join(quote_markdown(each.quotes, marks) for each in evidence.excerpts)
    return Reply(text, Source.EXTRACT, citations)


def not_found(turn: Turn, found: Found) -> Reply:
    slug = turn.conversation.course.slug
    titles = {quote.lesson_key: quote.headings[0] for quote in found.evidence.quotes}
    links = [
        f"- [{_link_text(title)}](<{reverse('lesson', args=[slug, key])}>)"
        for key, title in list(titles.items())[:NEAREST_LESSONS]
    ]
    with translation.override(reply_language(turn)):
        parts = [_("I couldn't find this in the course. Try other words, or ask your mentor.")]
        if links:
            parts += [_("These lessons come closest:"), "\n".join(links)]
    return Reply("\n\n".join(parts), Source.NOT_FOUND)


def try_again(turn: Turn) -> Reply:
    with translation.override(reply_language(turn)):
        text = _("I couldn't search the course just now. Please try again in a moment.")
    return Reply(text, Source.NOT_FOUND)


def _link_text(title: str) -> str:
    return escape_markdown(title.replace("`", "")).replace("]", r"\]")
