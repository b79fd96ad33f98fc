"""All that is on record of how a turn was answered. The student's text goes through `redact`."""

from dataclasses import dataclass, replace
from decimal import Decimal
from typing import Any

from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from assistant.core.agents import Agent
from assistant.handlers.routes import ROUTES
from assistant.quality.judge.answers import JudgedStatement
from assistant.quality.judge.backlog import verdicts_of
from assistant.staff.inspection.access import OpenedConversation
from assistant.staff.inspection.fallback import fallback_reasons
from budgets.api import format_rupiah
from budgets.models import FallbackTemplate, InferenceMetric, Purpose, ToolAttempt, TurnMetric
from budgets.models.attempts import COUNTED_AS
from courses.models import Lesson, User, VerifiedAnswer
from memory.api import Decision, Part, Section
from memory.models import Conversation, StoredRule, Turn

_AGENTS: dict[str, object] = {
    Agent.TUTOR: _("Tutor"),
    Agent.QUIZ_COACH: _("Quiz coach"),
    Agent.SCHEDULER: _("Scheduler"),
}
_PARTS: dict[str, object] = {
    Part.FACT: _("About the student"),
    Part.SUMMARY: _("Summary"),
    Part.LESSON: _("Lesson in use"),
    Part.TASK: _("Set aside"),
    Part.STUDENT: _("Student"),
    Part.PANDU: "Pandu",
    Part.MENTOR: _("Mentor"),
    Part.NOTE: _("A tool’s earlier result"),
    Part.RESULT: _("A tool’s result"),
    Part.PENDING: _("Waiting to be confirmed"),
}
_SECTIONS: dict[str, object] = {
    Section.SUMMARY: _("Summary"),
    Section.PROFILE: _("About the student"),
    Section.TOOLS: _("Tools"),
    Section.PENDING: _("Waiting to be confirmed"),
}


@dataclass(frozen=True)
class Line:
    label: object
    text: str = ""
    # Only if the reader may open it.
    url: str = ""
    # A piece of evidence's citation number, or the turn that a memory comes from.
    number: int = 0


@dataclass(frozen=True)
class Packet:
    sender: object
    receiver: object
    is_routed: bool
    tokens: list[tuple[object, int]]
    text: str

    @property
    def total(self) -> int:
        return sum(count for _section, count in self.tokens)


@dataclass(frozen=True)
class Explanation:
    kind: object
    agent: object
    searched: str
    origin: Line | None
    fallback: list[str]
    # Of a reply that "Answer again" replaced.
    was_rated_down: bool
    # Otherwise the prompt was at most prepared, and none of it is shown.
    was_model_called: bool
    decisions: list[tuple[Decision, str]]
    evidence: list[Line]
    statements: list[JudgedStatement]
    memory: list[Line]
    attempts: list[ToolAttempt]
    packets: list[Packet]
    tokens_before: int
    tokens_after: int
    calls: list[tuple[InferenceMetric, str]]
    cost: str

    @property
    def ratio(self) -> float | None:
        return self.tokens_before / self.tokens_after if self.tokens_after else None


def explain_turn(opened: OpenedConversation, turn: Turn) -> Explanation:
    """Gather a turn's record. Its calls include those of replies that "Answer again" replaced."""
    paid = InferenceMetric.objects.filter(turn_id=turn.pk, source="model")
    calls = list(paid.select_related("entry").order_by("timestamp", "pk"))
    was_called = any(
        call.purpose == Purpose.ANSWER and (turn.attempt == 1 or call.timestamp >= turn.started_at)
        for call in calls
    )
    packed, packets = (turn.packed, turn.packets) if was_called else ({}, [])
    attempts = ToolAttempt.objects.filter(turn_id=turn.pk).annotate(counted_as=COUNTED_AS)
    metric = TurnMetric.objects.filter(pk=turn.pk, attempt=turn.attempt).first()
    return Explanation(
        kind={kind.value: route.title for kind, route in ROUTES.items()}.get(turn.intent, ""),
        agent=_AGENTS.get(turn.agent, turn.agent),
        searched=opened.redact(turn.question),
        origin=_origin(opened.reader, turn.origin),
        fallback=fallback_reasons(turn, metric) if metric else [],
        was_rated_down=bool(metric and metric.was_rated_down),
        was_model_called=was_called,
        decisions=_decisions(opened, turn),
        evidence=_evidence(opened, turn),
        statements=[_statement(opened, judged) for judged in verdicts_of(turn)],
        memory=[_memory_line(opened, item) for item in packed.get("items", [])],
        attempts=list(attempts.order_by("pk")),
        packets=[_packet(opened, packet) for packet in packets],
        tokens_before=packed.get("tokens_before", 0),
        tokens_after=packed.get("tokens_after", 0),
        calls=[(call, format_rupiah(call.cost_idr)) for call in calls],
        cost=format_rupiah(sum((call.cost_idr for call in calls), Decimal(0))),
    )


def _origin(reader: User, origin: str) -> Line | None:
    kind, _colon, key = origin.partition(":")
    if kind == "reused":
        readable = Conversation.objects.inspectable_by(reader)
        is_open = Turn.objects.filter(pk=key, conversation__in=readable).exists()
        url = reverse("turn-why", args=[key]) if is_open else ""
        return Line(_("Reused"), str(_("The reply that was first written")), url)
    if kind == "template":
        return _line(reader, _("Template"), FallbackTemplate, key)
    return _line(reader, _("Verified answer"), VerifiedAnswer, key) if kind == "verified" else None


def _line(reader: User, label: object, model: Any, key: str) -> Line:
    row = model.objects.filter(pk=key).first()
    return Line(label, str(row or _("It has been deleted.")), _edit_url(reader, model, key))


def _edit_url(reader: User, model: Any, key: str) -> str:
    if not (key.isdecimal() and model.objects.editable_by(reader).filter(pk=key).exists()):
        return ""
    return reverse(f"admin:{model._meta.app_label}_{model._meta.model_name}_change", args=[key])


def _decisions(opened: OpenedConversation, turn: Turn) -> list[tuple[Decision, str]]:
    stored = ({**rule, "detail": opened.redact(rule["detail"])} for rule in turn.rules)
    decisions = map(Decision.load, stored)
    return [(item, _edit_url(opened.reader, StoredRule, item.rule)) for item in decisions]


def _evidence(opened: OpenedConversation, turn: Turn) -> list[Line]:
    course, keys = turn.conversation.course, {piece["lesson"] for piece in turn.evidence}
    pages = Lesson.pages.filter(course=course, key__in=keys)
    titles = dict(pages.values_list("key", "published__title"))
    readable = pages.readable_by(opened.reader).values_list("key", flat=True)
    urls = {key: reverse("lesson", args=[course.slug, key]) for key in readable}
    cited = {(c.quote.lesson_key, c.quote.text): c.n for c in turn.cited}
    return [
        Line(titles.get(key) or key, text, urls.get(key, ""), cited.get((key, text), 0))
        for key, text in ((piece["lesson"], piece["text"]) for piece in turn.evidence)
    ]


def _statement(opened: OpenedConversation, judged: JudgedStatement) -> JudgedStatement:
    text = opened.redact(judged.text)
    return replace(judged, text=text, foreign=judged.foreign if text == judged.text else ())


def _memory_line(opened: OpenedConversation, item: dict[str, Any]) -> Line:
    label = _PARTS.get(item["part"], item["part"])
    return Line(label, opened.redact(item["text"]), number=item["turn"])


def _packet(opened: OpenedConversation, packet: dict[str, Any]) -> Packet:
    return Packet(
        _AGENTS[packet["sender"]],
        _AGENTS[packet["receiver"]],
        packet["is_routed"],
        [(label, packet["tokens"].get(section, 0)) for section, label in _SECTIONS.items()],
        opened.redact(packet["text"]),
    )
