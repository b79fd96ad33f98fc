"""The turn record, as the API and `ask --json` give it."""

from collections.abc import Sequence
from decimal import Decimal
from typing import Any

from django.urls import reverse

from assistant.replies.html import render_reply, render_staff_text
from assistant.runtime.action_records import proposal_records, question_records
from budgets.api import Spent, spent_on
from content.markup.locations import Location, Unit
from courses.models import Course, Lesson
from memory.api import Citation, Source
from memory.models import RULE_ORIGIN, Conversation, Turn

Record = dict[str, Any]


def may_inspect(conversation: Conversation) -> bool:
    """Whether the conversation's owner is staff, who see the evidence, tools and cost."""
    user = conversation.student
    return user.is_ops or Course.objects.staffed_by(user).filter(pk=conversation.course_id).exists()


def turn_records(
    conversation: Conversation,
    turns: Sequence[Turn],
    inspect: bool,
    versions: dict[int, Any] | None = None,
) -> list[Record]:
    """`versions` are their `readable_versions`, if the caller has them."""
    if versions is None:
        versions = readable_versions(conversation, turns)
    drafts = _cited_drafts(conversation, turns) if inspect else set()
    spent = spent_on(turn.pk for turn in turns) if inspect else {}
    proposals, questions = proposal_records(conversation, turns), question_records(turns)
    records = []
    for turn in turns:
        citations = [_citation(conversation.course, c, versions, drafts) for c in turn.cited]
        record = {
            "id": str(turn.pk),
            "conversation": str(conversation.pk),
            "number": turn.number,
            "created_at": turn.created_at.isoformat(),
            "message": turn.message,
            "pictures": [
                {"url": reverse("api-action-picture", args=[conversation.pk, turn.pk, number])}
                for number in turn.picture_numbers
            ],
            "status": turn.status,
            "answer": turn.answer,
            "answer_html": _html(turn, citations),
            "source": turn.source or None,
            "sure": turn.is_sure,
            "agent": turn.agent,
            "citations": citations,
            "rating": turn.rating or None,
            "proposals": proposals.get(turn.pk, []),
            "mentor_question": questions.get(turn.pk),
        }
        if inspect:
            record |= _inspection(turn, spent.get(turn.pk, Spent()))
        records.append(record)
    return records


def readable_versions(conversation: Conversation, turns: Sequence[Turn]) -> dict[int, Any]:
    """The published version of each cited lesson that the student may still read."""
    if not (cited := {citation.quote.lesson_id for turn in turns for citation in turn.cited}):
        return {}
    pages = Lesson.pages.readable_by(conversation.student)
    readable = pages.filter(course=conversation.course_id, pk__in=cited)
    return dict(readable.order_by().values_list("pk", "published"))


def _html(turn: Turn, citations: list[Record]) -> str:
    if turn.source == Source.VERIFIED or turn.origin.startswith(RULE_ORIGIN):
        return render_staff_text(turn.answer)
    links = turn.links if turn.source in (Source.MODEL, Source.REUSED) else None
    return render_reply(turn.answer, {c["n"]: c["url"] for c in citations}, links)


def _cited_drafts(conversation: Conversation, turns: Sequence[Turn]) -> set[int]:
    """The ids of the cited versions that were an editor's draft, published only for a search."""
    quotes = [citation.quote for turn in turns for citation in turn.cited]
    rows = Lesson.objects.editable_by(conversation.student).filter(course=conversation.course_id)
    stored = rows.filter(pk__in={q.lesson_id for q in quotes}).values_list("pk", "versions")
    lessons, real = {pk for pk, _version in stored}, {version for _pk, version in stored}
    return {quote.version_id for quote in quotes if quote.lesson_id in lessons} - real


def _citation(
    course: Course, citation: Citation, versions: dict[int, Any], drafts: set[int]
) -> Record:
    quote = citation.quote
    version = versions.get(quote.lesson_id)
    page = reverse("lesson", args=[course.slug, quote.lesson_key])
    if quote.version_id in drafts:
        version, page = quote.version_id, reverse("lesson-draft", args=[quote.lesson_id])
    location = Location.load(quote.location)
    if location and location.unit is Unit.SECOND:
        page += f"?t={location.number}"
    return {
        "n": citation.n,
        "lesson": quote.lesson_key,
        "quote": quote.text,
        "url": f"{page}#{quote.anchor}" if version else None,
        "title": quote.headings[0],
        "heading": quote.headings[-1] if len(quote.headings) > 1 else "",
        "location": location and _location(location),
        "kind": quote.kind.value,
        "state": "current" if version == quote.version_id else "earlier" if version else "gone",
    }


def _location(location: Location) -> Record:
    return {"unit": location.unit.value, "number": location.number, "label": location.label}


def _inspection(turn: Turn, spent: Spent) -> Record:
    usage = {
        "tokens_input": spent.tokens_input,
        "tokens_output": spent.tokens_output,
        "cost_idr": str(spent.cost_idr.quantize(Decimal("0.01"))),
        "latency_ms": turn.latency_ms,
        "reranking": turn.reranking or None,
    }
    tools = [{"name": tool["name"], "outcome": tool["outcome"]} for tool in turn.tools]
    return {"evidence": turn.evidence, "tools": tools, "usage": usage}
