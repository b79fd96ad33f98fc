"""The tool on a student's assignments, and the course's text that an assignment rests on."""

import math
from dataclasses import replace

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from assistant.core.agents import Agent
from assistant.core.results import ToolOutput
from assistant.core.student import StudentContext
from assistant.replies.assignments import feedback_text, rubric_text, status_line
from assistant.replies.markdown import bullets, paragraphs
from assistant.tools.registry import Text, ToolContext, tool
from assistant.understand.assignments import assignments_meant
from common.versions import state_digest
from content.rubrics import Rubric
from courses.assignments.entries import AssignmentEntry
from courses.assignments.status import WorkState
from courses.models import Lesson
from courses.search.blocks import blocks_of
from courses.search.extraction import pack_blocks
from courses.search.index import CourseIndex
from courses.search.pipeline import search_index
from courses.search.results import Evidence, Quote, SearchRequest
from text.spelling import normalise

MOST_LISTED = 12
MOST_SEARCHED = 8  # criteria
# In characters: of the instructions, of the lessons on one criterion, and of a search for those.
LONGEST_INSTRUCTIONS, LONGEST_TEACHING, LONGEST_QUERY = 3200, 600, 300


def assignments_version(asker: StudentContext) -> str:
    return state_digest(list(map(status_line, asker.assignments)))


# A state changes with the clock, so nothing is served again.
@tool(
    Agent.QUIZ_COACH,
    gettext_lazy("Assignments and marks"),
    assignments_version,
    volatile=True,
    cacheable=False,
)
def my_assignments(call: ToolContext, about: Text = "") -> ToolOutput:
    """The assignments, with the student's deadlines, status, mark and mentor's feedback, and the
    rubric. `about` narrows it by module or title."""
    entries = assignments_meant(call.asker, about)
    if not entries:
        return ToolOutput(_("I can't find an assignment for that in this course."), is_empty=True)
    if len(entries) == 1:
        details = feedback_text(entries[0]) or rubric_text(entries[0].rubric)
    else:
        details = feedback_text(max(entries, key=_marked_at))
    stuck = (WorkState.CLOSED, WorkState.FAILED)
    is_stuck = any(entry.is_open and entry.status.state in stuck for entry in entries)
    advice = _("If you need more time or another try, a mentor can give it.") if is_stuck else ""
    return ToolOutput(paragraphs(status_text(entries), details, advice), needs_a_person=is_stuck)


def status_text(entries: list[AssignmentEntry]) -> str:
    """Where each stands. Of many, those that can be handed in come first."""
    if len(entries) == 1:
        return status_line(entries[0])
    ordered = sorted(entries, key=lambda entry: (not entry.is_open, not entry.status.can_hand_in))
    return bullets(map(status_line, ordered), MOST_LISTED)


def instructions_of(
    index: CourseIndex, assignment_id: int, room: int = LONGEST_INSTRUCTIONS
) -> tuple[Quote, ...]:
    """An assignment's published instructions from the top, if the index's reader may read them."""
    blocks = blocks_of(index.whole([assignment_id]), {})
    return pack_blocks(blocks[0] if blocks else (), blocks, room)


def lessons_behind(
    index: CourseIndex, title: str, rubric: Rubric, deadline: float = math.inf
) -> list[Evidence]:
    """What the lessons teach on each of the first criteria or, with no rubric, on the title."""
    queries = [
        f"{criterion.name}. {criterion.levels[-1].description} {criterion.description}"
        for criterion in rubric.criteria[:MOST_SEARCHED]
    ]
    lessons = Lesson.objects.without_assignments().filter(course=index.course)
    teaching = index.within(lessons)
    found = []
    for query in queries or [title]:
        evidence = search_index(teaching, SearchRequest(normalise(query[:LONGEST_QUERY])), deadline)
        best = [quote for excerpt in evidence.excerpts[:1] for quote in excerpt.quotes]
        cited = [quote for excerpt in evidence.excerpts[:1] for quote in excerpt.cited]
        quotes = pack_blocks(cited, blocks_of(best, {}), LONGEST_TEACHING)
        if evidence.coverage:
            found.append(replace(evidence, quotes=quotes, nearest=tuple(cited[:1])))
        else:
            found.append(Evidence(reranking=evidence.reranking))
    return found


def _marked_at(entry: AssignmentEntry) -> float:
    mark = entry.marked and entry.marked.mark
    return mark.released_at.timestamp() if mark and mark.released_at else 0
