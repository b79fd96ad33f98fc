"""Draft an answer from one section, for an editor to correct and publish."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto
from uuid import uuid4

from django.utils import translation
from django.utils.translation import gettext as _

from assistant.llm.checks import NOT_COVERED
from assistant.llm.instructions import prompt_text
from assistant.llm.tool_results import evidence_block
from assistant.replies.citations import check_citations, with_code_closed, without_marks
from assistant.replies.markdown import link, paragraphs
from assistant.replies.quotes import quote_markdown
from assistant.staff.curriculum.sections import LessonSection
from budgets.api import (
    BudgetReached,
    CallContext,
    Message,
    ModelUnavailable,
    Purpose,
    Request,
    complete,
    has_model,
)
from courses.models import Lesson
from courses.search.blocks import blocks_of
from courses.search.extraction import pack_blocks
from courses.search.index import CourseIndex
from courses.search.pipeline import MOST_EVIDENCE
from courses.search.results import Quote
from memory.api import json_quote
from text.clean import clean

MOST_TOKENS = 600
SECONDS = 25


class Author(Enum):
    MODEL = auto()
    # In the other cases the draft is the section's own text.
    NO_MODEL = auto()
    CAP_REACHED = auto()
    MODEL_FAILED = auto()
    NOT_COVERED = auto()


@dataclass(frozen=True)
class AnswerDraft:
    # Markdown, which ends with a link to its source.
    text: str
    author: Author
    # The sentences that a model's draft rests on, for the editor to check it by.
    cited: tuple[Quote, ...] = ()


def draft_answer(index: CourseIndex, section: LessonSection, asked: Sequence[str]) -> AnswerDraft:
    """Have the cheap model answer from a section, or else quote it. Only `asked` is sent."""
    blocks = blocks_of(index.under((section.lesson_id, section.headings)), {})
    quotes = pack_blocks(blocks[0] if blocks else (), blocks, MOST_EVIDENCE)
    draft = _written(index.course.pk, quotes, asked)
    lesson = Lesson.objects.select_related("course").get(pk=section.lesson_id)
    anchor = "".join(f"#{quote.anchor}" for quote in (draft.cited or quotes)[:1])
    with translation.override(index.course.language):
        source = _("Source: %(section)s")
    source %= {"section": link(section.title, lesson.get_absolute_url() + anchor)}
    return AnswerDraft(paragraphs(draft.text, source), draft.author, draft.cited)


def _written(course_id: int, quotes: Sequence[Quote], asked: Sequence[str]) -> AnswerDraft:
    extract = quote_markdown(quotes, {})
    if not has_model():
        return AnswerDraft(extract, Author.NO_MODEL)
    questions = "\n".join(map(json_quote, asked))
    task = f"Evidence:\n{evidence_block(enumerate(quotes, 1))}\n\nQuestions:\n{questions}"
    messages = [Message("system", prompt_text("staff_draft")), Message("user", task)]
    context = CallContext(course_id, uuid4(), uuid4())
    try:
        text = clean(complete(Request(context, messages, MOST_TOKENS, SECONDS, Purpose.PREPARING)))
    except ModelUnavailable as error:
        is_capped = isinstance(error, BudgetReached)
        return AnswerDraft(extract, Author.CAP_REACHED if is_capped else Author.MODEL_FAILED)
    reply = check_citations(text, quotes)
    if not reply.citations or NOT_COVERED in text:
        return AnswerDraft(extract, Author.NOT_COVERED)
    cited = tuple(citation.quote for citation in reply.citations)
    return AnswerDraft(with_code_closed(without_marks(reply.text)), Author.MODEL, cited)
