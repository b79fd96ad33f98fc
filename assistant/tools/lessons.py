"""The tutor's tools that quote the course."""

from collections.abc import Iterable
from itertools import accumulate

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from assistant.core.agents import Agent
from assistant.core.student import Asker
from assistant.searching import search_for
from assistant.tools.registry import Call, Result, Text, tool
from assistant.understand.titles import best_titled
from budgets.api import BadCall
from courses.api import (
    GLOSSARY_KEY,
    Question,
    Quote,
    estimate_tokens,
    normalise,
    split_words,
)
from courses.models import Lesson

MOST_TOKENS_READ = 900


@tool(Agent.TUTOR, gettext_lazy("Search the lessons"), Asker.material, shared=True)
def search_modules(call: Call, query: Text) -> Result:
    """Search the course again, in other words."""
    if not query:
        raise BadCall("The query is empty.")
    found = search_for(call.asker, Question(normalise(query)), call.deadline)
    return Result(quotes=found.evidence.quotes, found=found)


@tool(Agent.TUTOR, gettext_lazy("Read a lesson"), Asker.material, shared=True)
def read_lesson(call: Call, lesson: Text = "", section: Text = "") -> Result:
    """Read a lesson, given its title; by default the open one. A long one comes by section."""
    asker = call.asker
    quotes = asker.shelf.whole(_lesson_named(asker, lesson))
    if not quotes:
        return Result(_("I can't find that lesson among those open to you."), is_empty=True)
    sections = list(dict.fromkeys(quote.headings[-1] for quote in quotes))
    if wanted := best_titled(sections, str, section):
        quotes = [quote for quote in quotes if wanted in quote.headings]
    return Result(quotes=first_of(quotes, MOST_TOKENS_READ))


@tool(Agent.TUTOR, gettext_lazy("Look up a term"), Asker.material, shared=True)
def define_term(call: Call, term: Text) -> Result:
    """What a term means, from the glossary or else from the lessons."""
    asker = call.asker
    glossary = Lesson.pages.filter(course=asker.course, key=GLOSSARY_KEY)
    entries = asker.shelf.whole(glossary.values_list("pk", flat=True))
    quotes = [each for each in entries if split_words(each.headings[-1]) == split_words(term)]
    if quotes:
        return Result(quotes=tuple(quotes))
    return search_modules(call, _("What is %(term)s?") % {"term": term})


def _lesson_named(asker: Asker, name: str) -> list[int]:
    if not name:
        return [asker.turn.open_lesson_id] if asker.turn.open_lesson_id else []
    readable = Lesson.objects.readable_by(asker.student).filter(course=asker.course)
    rows = list(readable.values_list("pk", "key", "published__title"))
    exact = (row for row in rows if name.casefold() in (row[1].casefold(), row[2].casefold()))
    row = next(exact, None) or best_titled(rows, lambda row: row[2], name)
    return [row[0]] if row else []


def first_of(quotes: Iterable[Quote], tokens: int) -> tuple[Quote, ...]:
    fitting = [each for each in quotes if estimate_tokens(each.text) <= tokens]
    totals = accumulate(estimate_tokens(each.text) for each in fitting)
    return tuple(each for each, total in zip(fitting, totals, strict=True) if total <= tokens)
