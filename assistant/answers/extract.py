"""Replies that need no model: the course's own words, or an honest "not covered"."""

from django.utils import translation
from django.utils.translation import gettext as _

from assistant.core.language import reply_language
from assistant.replies.markdown import bullets, link, paragraphs, plain, school_contact
from assistant.replies.quotes import quote_markdown
from assistant.work import Work
from courses.api import GLOSSARY_KEY, Evidence, Excerpt, Quote
from memory.api import Citation, Reply, Source
from memory.models import Turn

NEAREST_LESSONS = 3


def extract(evidence: Evidence) -> Reply:
    cited = (quote for each in evidence.excerpts for quote in each.cited)
    citations = tuple(Citation(n, quote) for n, quote in enumerate(cited, 1))
    marks = {each.quote: each.n for each in citations}
    parts = (_term_of(each) + quote_markdown(each.quotes, marks) for each in evidence.excerpts)
    return Reply(paragraphs(*parts), Source.EXTRACT, citations)


def _term_of(excerpt: Excerpt) -> str:
    """A definition of the glossary doesn't name its own term."""
    first = excerpt.quotes[0]
    return f"**{plain(first.headings[-1])}** — " if first.lesson_key == GLOSSARY_KEY else ""


def not_found(work: Work) -> Reply:
    nearest: dict[str, Quote] = {}
    for quote in work.quotes:
        nearest.setdefault(quote.lesson_key, quote)
    links = [
        link(" › ".join(each.headings[:1] + each.headings[1:][-1:]), work.asker.url_of(each))
        for each in nearest.values()
    ]
    with work.asker.addressed():
        text = paragraphs(
            _("I couldn't find this in the course. Try other words, or ask your mentor."),
            _("These lessons come closest:") if links else "",
            bullets(links[:NEAREST_LESSONS]),
            school_contact(),
        )
    return Reply(text, Source.NOT_FOUND)


def try_again(turn: Turn) -> Reply:
    with translation.override(reply_language(turn)):
        text = _("I couldn't search the course just now. Please try again in a moment.")
    return Reply(text, Source.NOT_FOUND)
