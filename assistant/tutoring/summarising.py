"""Sum up a lesson or a module, with a linked point for every section."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import groupby

from django.utils.translation import gettext as _

from assistant.core.agents import prompt_text
from assistant.replies.citations import with_code_closed
from assistant.replies.markdown import link, paragraphs, plain
from assistant.replies.quotes import escape_markdown
from assistant.searching import Found
from assistant.tools.calls import gather, look_up
from assistant.tools.registry import Result
from assistant.tools.studies import why_shut
from assistant.tutoring.service import Service
from assistant.tutoring.topics import result_of, search_about, subject_of
from assistant.understand.titles import MODULE, best_titled, module_named
from courses.api import (
    Evidence,
    Excerpt,
    KeyPoint,
    LessonEntry,
    ModuleOverview,
    Question,
    Quote,
    estimate_tokens,
    key_points,
    split_words,
)
from courses.models import Lesson
from memory.api import Citation, Reply, Source

# A reply with more is no summary. A lesson of a long module then keeps fewer, but at least one.
MOST_POINTS = 32
MOST_SUBHEADINGS = 6
# A model gets more sentences of each section, while they fit in this.
EVIDENCE_TOKENS = 1500
MOST_SENTENCES_A_POINT = 4

_HERE = {"ini", "this", "here"}
_OF_A_MODULE = {*MODULE.split("|"), "modulnya"}


@dataclass(frozen=True)
class Scope:
    title: str
    lessons: list[LessonEntry]
    # Why it has no lesson that is open.
    obstacle: str = ""


class Summarising(Service):
    def shared_as(self) -> tuple[object, ...]:
        if not (self._scope and self._scope.lessons):
            return ()
        lessons = Lesson.objects.filter(pk__in=[each.id for each in self._scope.lessons])
        return prompt_text("summary"), *lessons.values_list("published", flat=True)

    def gather(self) -> None:
        work, scope = self.work, self._scope
        if scope is None:
            look_up(work, "course_outline")
        elif scope.lessons:
            gather(
                work, "read_lesson", f"summary {[each.id for each in scope.lessons]}", self._read
            )
        self.uses_model = bool(work.quotes)
        work.task, work.is_for_everyone = prompt_text("summary"), True
        # Whatever else the message says could end up in what the whole class is served.
        work.request = _("Please sum up this part of the course for me.")

    def polished(self, reply: Reply) -> Reply | None:
        """A section that the model left out gets its own best sentence."""
        if reply.source != Source.MODEL:
            return None
        cited = {each.quote for each in reply.citations}
        missed = [each for each in self._points if cited.isdisjoint(each.quotes)]
        numbers = {each.quotes[0]: self.work.quotes.index(each.quotes[0]) + 1 for each in missed}
        more = paragraphs(_("Also:"), _listed(missed, numbers)) if missed else ""
        citations = [*reply.citations, *(Citation(n, quote) for quote, n in numbers.items())]
        text = paragraphs(with_code_closed(reply.text), more)
        return replace(reply, text=text, citations=tuple(sorted(citations, key=lambda c: c.n)))

    def without_model(self) -> Reply:
        scope, told = self._scope, self.work.told
        if scope is None:
            which = _("Which one shall I sum up? Name a module or a lesson, or open one and ask.")
            return Reply(paragraphs(which, told.text if told else ""), Source.EXTRACT)
        if not (scope.lessons and self._points):
            nothing = _("There is nothing for you to read in **%(title)s** yet.")
            text = paragraphs(nothing % {"title": plain(scope.title)}, scope.obstacle)
            return Reply(text, Source.EXTRACT)
        numbers = {each.quotes[0]: n for n, each in enumerate(self._points, 1)}
        parts = [_("The main points of **%(title)s**:") % {"title": plain(scope.title)}]
        for lesson in scope.lessons:
            own = [each for each in self._points if each.quotes[0].lesson_id == lesson.id]
            parts += [f"**{link(lesson.title, lesson.url)}**"] * (len(scope.lessons) > 1)
            parts.append(_listed(own, numbers))
        citations = tuple(Citation(n, quote) for quote, n in numbers.items())
        return Reply(paragraphs(*parts), Source.EXTRACT, citations)

    def _read(self, deadline: float) -> Result:
        assert self._scope is not None
        quotes = _for_the_model(self._points)
        excerpts = tuple(Excerpt(each.quotes[:1], each.quotes[:1]) for each in self._points)
        whole = sum(estimate_tokens(each.text) for each in self._pieces)
        title = self._scope.title
        return result_of(Found(Evidence(quotes, excerpts, 0, bool(quotes), whole), title, title))

    @cached_property
    def _pieces(self) -> list[Quote]:
        asker, lessons = self.work.asker, self._scope.lessons if self._scope else []
        return asker.shelf.whole(each.id for each in lessons)

    @cached_property
    def _points(self) -> list[KeyPoint]:
        lessons = [key_points(list(own)) for _, own in groupby(self._pieces, lambda q: q.lesson_id)]
        if sum(map(len, lessons)) > MOST_POINTS:
            lessons = [_spread(each, max(MOST_POINTS // len(lessons), 1)) for each in lessons]
        return [point for each in lessons for point in each]

    @cached_property
    def _scope(self) -> Scope | None:
        work, message = self.work, self.work.turn.message
        modules = work.asker.overview().modules
        lessons = {each.id: each for m in modules for each in m.entry.lessons if each.is_readable}
        words, subject = set(split_words(message)), subject_of(work, message)
        cited = [each.quote.lesson_id for each in work.previous.cited] if work.previous else []
        at_hand = next(
            (lessons[pk] for pk in [work.turn.open_lesson_id, *cited] if pk in lessons), None
        )
        if words & _OF_A_MODULE or any(word.startswith("modul") for word in words):
            own = (each for each in modules if at_hand in each.entry.lessons)
            module = module_named(modules, message) or (next(own, None) if words & _HERE else None)
            return _of_module(module) if module else None
        if at_hand and (words & _HERE or not subject):
            return Scope(at_hand.title, [at_hand])
        lesson = best_titled(list(lessons.values()), lambda each: each.title, subject)
        if lesson is None and (module := module_named(modules, subject)):
            return _of_module(module)
        lesson = lesson or self._lesson_on(subject, lessons)
        return Scope(lesson.title, [lesson]) if lesson else None

    def _lesson_on(self, subject: str, lessons: dict[int, LessonEntry]) -> LessonEntry | None:
        if not subject:
            return None
        # What this finds only chooses the lesson, and is no part of the evidence.
        aside = self.work.part(subject)
        search_about(aside, Question(subject), subject)
        return next((lessons[q.lesson_id] for q in aside.quotes if q.lesson_id in lessons), None)


def _of_module(module: ModuleOverview) -> Scope:
    lessons = [each for each in module.entry.lessons if each.is_readable]
    return Scope(module.entry.title, lessons, why_shut(module))


def _spread(points: list[KeyPoint], most: int) -> list[KeyPoint]:
    if len(points) <= most:
        return points
    return [points[n * len(points) // most] for n in range(most)]


def _for_the_model(points: Sequence[KeyPoint]) -> tuple[Quote, ...]:
    def taking(count: int) -> tuple[Quote, ...]:
        chosen = (sorted(each.quotes[:count], key=lambda q: q.position) for each in points)
        return tuple(quote for each in chosen for quote in each)

    choices = map(taking, range(MOST_SENTENCES_A_POINT, 1, -1))
    fitting = (e for e in choices if sum(estimate_tokens(q.text) for q in e) <= EVIDENCE_TOKENS)
    return next(fitting, taking(1))


def _listed(points: Iterable[KeyPoint], numbers: dict[Quote, int]) -> str:
    lines = []
    for point in points:
        best = point.quotes[0]
        heading = f"**{plain(point.heading)}** — " if point.heading else ""
        within = "; ".join(point.subheadings) if len(point.subheadings) <= MOST_SUBHEADINGS else ""
        also = f" ({plain(within)})" if len(point.subheadings) > 1 and within else ""
        lines.append(f"- {heading}{escape_markdown(best.text)} [{numbers[best]}]{also}")
    return "\n".join(lines)
