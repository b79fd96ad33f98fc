"""The tutor's tools that quote the course."""

from dataclasses import replace

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from assistant.core.agents import Agent
from assistant.core.results import ToolOutput
from assistant.core.student import StudentContext
from assistant.tools.registry import Text, ToolContext, tool
from assistant.understand.followups import reworded_request, standardise
from assistant.understand.titles import match_title
from budgets.api import BadToolCall
from courses.models import Lesson
from courses.notices import GLOSSARY_KEY
from courses.search.blocks import blocks_of
from courses.search.extraction import pack_blocks
from courses.search.pipeline import search_index
from courses.search.results import SearchRequest
from text.terms import split_words

LONGEST_READING = 3200  # characters


@tool(Agent.TUTOR, gettext_lazy("Search the lessons"), StudentContext.material, shared=True)
def search_modules(call: ToolContext, query: Text) -> ToolOutput:
    """Search the course again, in other words."""
    if not query:
        raise BadToolCall("The query is empty.")
    turn = call.asker.turn
    asked = SearchRequest(standardise(turn.message), open_lesson=turn.open_lesson_id)
    request = replace(reworded_request(query, asked), in_hand=call.in_hand)
    return run_search(call.asker, request, call.deadline)


@tool(Agent.TUTOR, gettext_lazy("Read a lesson"), StudentContext.material, shared=True)
def read_lesson(call: ToolContext, lesson: Text = "", section: Text = "") -> ToolOutput:
    """Read a lesson, given its title; by default the open one. A long one comes by section."""
    asker = call.asker
    quotes = asker.index.whole(_lesson_named(asker, lesson))
    if not quotes:
        return ToolOutput(_("I can't find that lesson among those open to you."), is_empty=True)
    sections = list(dict.fromkeys(quote.headings[-1] for quote in quotes))
    if wanted := match_title(sections, str, section):
        quotes = [quote for quote in quotes if wanted in quote.headings]
    return ToolOutput(quotes=pack_blocks((), blocks_of(quotes, {}), LONGEST_READING))


@tool(Agent.TUTOR, gettext_lazy("Look up a term"), StudentContext.material, shared=True)
def define_term(call: ToolContext, term: Text) -> ToolOutput:
    """What a term means, from the glossary or else from the lessons."""
    asker = call.asker
    glossary = Lesson.pages.filter(course=asker.course, key=GLOSSARY_KEY)
    entries = asker.index.whole(glossary.values_list("pk", flat=True))
    quotes = [entry for entry in entries if split_words(entry.headings[-1]) == split_words(term)]
    if quotes:
        return ToolOutput(quotes=tuple(quotes))
    return search_modules(call, _("What is %(term)s?") % {"term": term})


def run_search(asker: StudentContext, question: SearchRequest, deadline: float) -> ToolOutput:
    evidence = search_index(asker.index, question, deadline, asker.ratio)
    return ToolOutput(quotes=evidence.quotes, evidence=evidence)


def _lesson_named(asker: StudentContext, name: str) -> list[int]:
    if not name:
        return [asker.turn.open_lesson_id] if asker.turn.open_lesson_id else []
    readable = Lesson.objects.readable_by(asker.student).filter(course=asker.course)
    rows = list(readable.values_list("pk", "key", "published__title"))
    exact = (row for row in rows if name.casefold() in (row[1].casefold(), row[2].casefold()))
    row = next(exact, None) or match_title(rows, lambda row: row[2], name)
    return [row[0]] if row else []
