"""Sum up a lesson or a module, with a linked point for every section, or else the conversation."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby

from django.utils.translation import gettext as _

from assistant.answers.extract import evidence_reply
from assistant.core.context import TurnContext
from assistant.core.message import Message
from assistant.core.plan import Plan
from assistant.core.results import ToolOutput
from assistant.handlers.question import course_may_answer, with_course_answer
from assistant.handlers.summary_scope import Scope, is_plain_request, named_scope, names_a_topic
from assistant.llm.history import cited_before
from assistant.llm.instructions import prompt_text
from assistant.replies.citations import with_code_closed
from assistant.replies.markdown import link, paragraphs, plain
from assistant.replies.quotes import join_replies, quote_line
from assistant.tools.calls import look_up, run_as
from courses.models import Lesson
from courses.search.key_points import KeyPoint, key_points
from courses.search.results import Evidence, Quote
from memory.api import Citation, Reply, Source
from text.tokens import estimate_tokens

# A reply with more is no summary. A lesson of a long module then keeps fewer, but at least one.
MOST_POINTS = 32
MOST_SUBHEADINGS = 6
# A model gets more sentences of each section, while they fit in this.
EVIDENCE_TOKENS = 1500
MOST_SENTENCES_A_POINT = 4


def summarise(context: TurnContext, message: Message, evidence: Evidence) -> Plan:
    scope = named_scope(context, message)
    if scope is None and message.thread and message.question.follows > 0.5:
        return _recap_plan(context, message, evidence)
    if (scope := scope or _scope_from_search(context, message, evidence)) is None:
        return _ask_for_scope(context, message, evidence)
    pieces = _read_scope(context, scope)
    points = _choose_points(pieces)
    is_plain = is_plain_request(message, scope)
    # A wrong guess must not cost the answer, so the search's evidence goes too.
    quotes = tuple(dict.fromkeys([*_model_evidence(points), *(() if is_plain else evidence.brief)]))
    whole = sum(estimate_tokens(piece.text) for piece in pieces)

    def without_model(_best: Evidence) -> Reply:
        if course_may_answer(message, evidence, False):
            return evidence_reply(context, evidence)
        return _summary_reply(scope, points)

    def polish(reply: Reply) -> Reply | None:
        """Add the best sentence of each section that the model left out."""
        cited = {citation.quote for citation in reply.citations}
        missed = [point for point in points if cited.isdisjoint(point.quotes)]
        if not (cited and missed and message.is_clear):
            return reply if cited else None
        text = paragraphs(with_code_closed(reply.text), _("Also:"))
        return join_replies(replace(reply, text=text), _bullets(missed))

    material = replace(evidence, quotes=quotes, brief=quotes, tokens_before=whole)
    if is_plain:
        # The class shares this reply, so it holds nothing of what only this student's search found.
        material = Evidence(quotes, quotes, tokens_before=whole, reranking=evidence.reranking)
    task, has_text = prompt_text("summary"), bool(quotes)
    return Plan(material, without_model, has_text, task, polish=polish, is_for_everyone=is_plain)


def summary_key(context: TurnContext, message: Message) -> tuple[object, ...]:
    """The reuse key by which plain requests for the same lessons share one summary."""
    scope = named_scope(context, message)
    if not (scope and scope.lessons and is_plain_request(message, scope)):
        return ()
    lessons = Lesson.objects.filter(pk__in=[lesson.id for lesson in scope.lessons])
    return prompt_text("summary"), *lessons.values_list("published", flat=True)


def _recap_plan(context: TurnContext, message: Message, evidence: Evidence) -> Plan:
    def without_model(best: Evidence) -> Reply:
        if not (cited := tuple(dict.fromkeys(cited_before(context, message, plan)))):
            return evidence_reply(context, best)
        points = [KeyPoint(quote.headings[-1], (), (quote,)) for quote in cited]
        return join_replies(
            Reply(_("What we have covered so far:"), Source.EXTRACT), _bullets(points)
        )

    plan = Plan(evidence, without_model, task=prompt_text("recap"), looks_back=True)
    return plan


def _ask_for_scope(context: TurnContext, message: Message, evidence: Evidence) -> Plan:
    which = _("Which one shall I sum up? Name a module or a lesson, or open one and ask.")
    outline = look_up(context, "course_outline") if context.rules.allows("course_outline") else None
    reply = Reply(paragraphs(which, outline.text if outline else ""), Source.EXTRACT)

    def without_model(best: Evidence) -> Reply:
        quotes_course = course_may_answer(message, best, True)
        return with_course_answer(context, message, best, reply) if quotes_course else reply

    return Plan(evidence, without_model, notes=which)


def _scope_from_search(context: TurnContext, message: Message, evidence: Evidence) -> Scope | None:
    if not (evidence.is_sure and names_a_topic(message)):
        return None
    entries = {e.id: e for module in context.asker.overview().modules for e in module.entry.lessons}
    found = (entries[quote.lesson_id] for quote in evidence.nearest if quote.lesson_id in entries)
    return next((Scope(lesson.title, [lesson]) for lesson in found), None)


def _read_scope(context: TurnContext, scope: Scope) -> Sequence[Quote]:
    ids = [lesson.id for lesson in scope.lessons]

    def read(deadline: float) -> ToolOutput:
        return ToolOutput(quotes=tuple(context.asker.index.whole(ids)))

    result = run_as(context, "read_lesson", f"summary {ids}", read) if ids else None
    return result.quotes if result else ()


def _choose_points(pieces: Sequence[Quote]) -> list[KeyPoint]:
    lessons = [key_points(list(group)) for _, group in groupby(pieces, lambda q: q.lesson_id)]
    if sum(map(len, lessons)) > MOST_POINTS:
        lessons = [_spread(lesson, max(MOST_POINTS // len(lessons), 1)) for lesson in lessons]
    return [point for lesson in lessons for point in lesson]


def _spread(points: list[KeyPoint], most: int) -> list[KeyPoint]:
    if len(points) <= most:
        return points
    return [points[n * len(points) // most] for n in range(most)]


def _model_evidence(points: Sequence[KeyPoint]) -> tuple[Quote, ...]:
    def take(count: int) -> tuple[Quote, ...]:
        chosen = (sorted(point.quotes[:count], key=lambda q: q.position) for point in points)
        return tuple(quote for quotes in chosen for quote in quotes)

    choices = map(take, range(MOST_SENTENCES_A_POINT, 1, -1))
    fitting = (e for e in choices if sum(estimate_tokens(q.text) for q in e) <= EVIDENCE_TOKENS)
    return next(fitting, take(1))


def _summary_reply(scope: Scope, points: Sequence[KeyPoint]) -> Reply:
    title = {"title": plain(scope.title)}
    if not points:
        nothing = _("There is nothing for you to read in **%(title)s** yet.") % title
        return Reply(paragraphs(nothing, scope.obstacle), Source.EXTRACT)
    parts = [Reply(_("The main points of **%(title)s**:") % title, Source.EXTRACT)]
    for lesson in scope.lessons:
        heading = Reply(f"**{link(lesson.title, lesson.url)}**", Source.EXTRACT)
        in_lesson = [point for point in points if point.quotes[0].lesson_id == lesson.id]
        parts += [*[heading] * (len(scope.lessons) > 1), _bullets(in_lesson)]
    return join_replies(*parts)


def _bullets(points: Sequence[KeyPoint]) -> Reply:
    lines = []
    for n, point in enumerate(points, 1):
        heading = f"**{plain(point.heading)}** — " if point.heading else ""
        within = "; ".join(point.subheadings) if len(point.subheadings) <= MOST_SUBHEADINGS else ""
        also = f" ({plain(within)})" if len(point.subheadings) > 1 and within else ""
        text = quote_line(point.quotes[0])
        lines.append(f"- {heading}{text} [{n}]{also}")
    citations = tuple(Citation(n, point.quotes[0]) for n, point in enumerate(points, 1))
    return Reply("\n".join(lines), Source.EXTRACT, citations)
