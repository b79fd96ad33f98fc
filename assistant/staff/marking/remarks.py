"""Draft remarks on a try. They are stored nowhere, and hold no level or score."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from uuid import uuid4

from django.db.models import TextChoices
from django.utils.text import Truncator
from django.utils.translation import gettext_lazy as _

from assistant.llm.instructions import LANGUAGES, prompt_text
from assistant.llm.prompt import MARGIN_TOKENS
from assistant.llm.tool_results import evidence_block
from assistant.replies.citations import check_citations, without_marks
from assistant.staff.marking.work_text import WorkText, work_text
from assistant.tools.assignments import instructions_of, lessons_behind
from assistant.tools.private_answers import is_withheld
from budgets.api import (
    BudgetReached,
    CallContext,
    Message,
    ModelUnavailable,
    NameMasker,
    Purpose,
    Request,
    can_call,
    complete,
    context_window,
)
from common.rate_limit import DAY, Limit
from content.rubrics import Rubric
from courses.models import Submission
from courses.search.index import CourseIndex
from courses.search.results import Quote, reading_order
from memory.api import json_quote, shorten
from text.clean import clean
from text.tokens import estimate_tokens

SECONDS = 40
# In tokens: of one remark, of all of them, of the work, and of the notes for mentors.
REMARK_TOKENS, MOST_OUTPUT_TOKENS, WORK_TOKENS, NOTES_TOKENS = 200, 4000, 8000, 1500
LEAST_WORK_TOKENS = 200
# It leaves the form's box room for the sources.
LONGEST_REMARK = 1500
# By try. They are paid from the student's daily cap, which must be left for the student.
DRAFTS = Limit("drafted-remarks", 3, DAY)

_WHOLE = "ALL"
_TAG = re.compile(rf"^[\s*#>-]*(C\d+|{_WHOLE})\b(?:[^:\n]{{0,80}}:|[.)])[* ]*", re.MULTILINE)


class Obstacle(TextChoices):
    DECLINED = "declined", _("This student has chosen to keep their work from outside AI.")
    NO_MODEL = "no_model", _("No AI model is set up for this course, so nothing was drafted.")
    NO_TEXT = "no_text", _("This work has no text that can be read, so nothing was drafted.")
    RATE = "rate", _("Remarks on one try can be drafted three times a day.")
    TOO_LONG = "too_long", _("The instructions and the rubric are too long for this site’s model.")
    CAP = "cap", _("A spending cap has been reached, so nothing was drafted.")
    OUTAGE = "outage", _("The AI provider gave no answer. Try again in a few minutes.")
    UNUSABLE = "unusable", _("The model’s answer held no remarks. Try again.")


@dataclass(frozen=True)
class Remark:
    # Plain text. Empty if no model wrote one.
    text: str = ""
    # What it rests on or, with no text, what the lessons teach on its criterion.
    cited: tuple[Quote, ...] = ()


@dataclass(frozen=True)
class DraftedRemarks:
    # One for each criterion, and then one on the whole.
    remarks: list[Remark]
    obstacle: Obstacle | None = None
    unread: Sequence[str] = ()
    is_shortened: bool = False


class _NotDrafted(Exception):
    def __init__(self, obstacle: Obstacle) -> None:
        self.obstacle = obstacle


def draft_remarks(work: Submission, rubric: Rubric) -> DraftedRemarks:
    """Draft remarks from what the work's student may read, so that they can follow each source."""
    assignment = work.assignment
    index = CourseIndex(assignment.course, work.user)
    taught = lessons_behind(index, assignment.title, rubric)
    evidence = reading_order(
        [*instructions_of(index, assignment.pk), *(q for each in taught for q in each.quotes)]
    )
    try:
        return _drafted(work, rubric, evidence)
    except _NotDrafted as failure:
        found = [Remark(cited=each.nearest) for each in taught]
        blank = [Remark()] * (len(rubric.criteria) + 1 - len(found))
        return DraftedRemarks(found + blank, failure.obstacle)


def _drafted(work: Submission, rubric: Rubric, evidence: Sequence[Quote]) -> DraftedRemarks:
    student, course = work.user, work.assignment.course
    if not (course.has_assistant and can_call(Purpose.MARKING, student.is_simulated)):
        raise _NotDrafted(Obstacle.NO_MODEL)
    if is_withheld(student, work.submitted_at or work.saved_at):
        raise _NotDrafted(Obstacle.DECLINED)
    words = work_text(work)
    if not words.text:
        raise _NotDrafted(Obstacle.NO_TEXT)
    masker, window = NameMasker.of(student, course), context_window(Purpose.MARKING)
    most = min(REMARK_TOKENS * (len(rubric.criteria) + 2), MOST_OUTPUT_TOKENS, window // 3)
    system = prompt_text("remarks").format(language=LANGUAGES[course.language])
    task = _task(work, rubric, evidence, words, masker)
    room = min(window - most - 2 * MARGIN_TOKENS - estimate_tokens(system + task), WORK_TOKENS)
    if room < LEAST_WORK_TOKENS:
        raise _NotDrafted(Obstacle.TOO_LONG)
    whole = masker.hide(words.text)
    sent = shorten(whole, room, lambda text: estimate_tokens(json_quote(text)))
    messages = [Message("system", system), Message("user", f"{task}\n\nWork: {json_quote(sent)}")]
    context = CallContext.of(student, course.pk, uuid4(), uuid4())
    written = _complete(work, Request(context, messages, most, SECONDS, Purpose.MARKING))
    remarks = _remarks_in(masker.reveal(written), len(rubric.criteria), evidence)
    if not any(remark.text for remark in remarks):
        raise _NotDrafted(Obstacle.UNUSABLE)
    return DraftedRemarks(remarks, None, words.unread, sent != whole)


def _task(
    work: Submission, rubric: Rubric, evidence: Sequence[Quote], words: WorkText, masker: NameMasker
) -> str:
    """All but the work itself. The levels go without their points, which are the mentor's."""
    criteria = [
        f"C{number}: {json_quote(f'{each.name}. {each.description}'.strip())}, from worst to best: "
        + ", ".join(json_quote(level.description) for level in each.levels if level.description)
        for number, each in enumerate(rubric.criteria, 1)
    ]
    notes = masker.hide(shorten(work.assignment.mentor_notes, NOTES_TOKENS))
    parts = [
        f"Evidence:\n{evidence_block(enumerate(evidence, 1))}",
        "\n".join(["Criteria:", *(criteria or ["(none)"])]),
        f"Notes for mentors: {json_quote(notes)}" if notes else "",
        "The work also has files or links that were not sent to you." if words.unread else "",
    ]
    return "\n\n".join(filter(None, parts))


def _complete(work: Submission, request: Request) -> str:
    if not DRAFTS.take(str(work.pk)):
        raise _NotDrafted(Obstacle.RATE)
    try:
        return clean(complete(request))
    except ModelUnavailable as error:
        DRAFTS.give_back(str(work.pk))
        is_capped = isinstance(error, BudgetReached)
        raise _NotDrafted(Obstacle.CAP if is_capped else Obstacle.OUTAGE) from error


def _remarks_in(written: str, criteria: int, evidence: Sequence[Quote]) -> list[Remark]:
    _lead, *pieces = _TAG.split(written)
    tagged = dict(zip(pieces[::2], pieces[1::2], strict=True))
    remarks = []
    for tag in [*(f"C{number}" for number in range(1, criteria + 1)), _WHOLE]:
        reply = check_citations(tagged.get(tag, ""), evidence)
        text = Truncator(without_marks(reply.text).replace("\\[", "[")).chars(LONGEST_REMARK)
        remarks.append(Remark(text, tuple(citation.quote for citation in reply.citations)))
    return remarks
