"""Explain again, or explain a selected text. Nobody gets the same reply twice."""

from collections.abc import Generator
from dataclasses import replace
from functools import cached_property
from itertools import filterfalse, takewhile

from django.utils.translation import gettext as _

from assistant.answers.extract import extract
from assistant.core.agents import prompt_text
from assistant.core.events import Event
from assistant.core.intents import Intent
from assistant.replies.citations import without_marks
from assistant.replies.markdown import link, paragraphs
from assistant.tools.calls import gather
from assistant.tools.registry import Result
from assistant.tutoring.service import Service
from assistant.tutoring.topics import question_about, search_about, subject_of
from assistant.ways import selection_in
from assistant.work import Work
from courses.api import Evidence, Excerpt, Kind, Question, Quote, normalise, split_words
from memory.api import Reply, Source
from memory.models import Turn

# How far back replies are looked at, so that none is given again.
TURNS_COMPARED = 12
LEAST_CHARACTERS = 120


class Explaining(Service):
    def __init__(self, work: Work) -> None:
        super().__init__(work)
        self._selection, self._request = selection_in(work.turn.message)

    def prepared(self) -> Generator[Event, None, Reply | None]:
        reply = yield from super().prepared()
        return reply if reply and self._is_new(reply) else None

    def gather(self) -> None:
        work = self.work
        work.task, work.labels_own = prompt_text("simplify"), True
        if question := self._question():
            self._gather_at_issue()
            search_about(work, *question, is_taught=self._is_taught)
        self.uses_model = bool(work.quotes)

    def polished(self, reply: Reply) -> Reply | None:
        if reply.source != Source.MODEL or not self._is_new(reply):
            return None
        return replace(reply, text=paragraphs(reply.text, self._mentor() if self._tries else ""))

    def without_model(self) -> Reply:
        work = self.work
        if not work.called:
            which = _("Happy to explain. Which part is unclear? Name the topic, or paste the text.")
            return Reply(which, Source.RULE)
        if not (self._last or self._selection or work.evidence.is_covered):
            return super().without_model()
        quoted = extract(replace(work.evidence, excerpts=self._fresh(work.evidence)))
        if not (work.evidence.is_covered and quoted.citations):
            return Reply(paragraphs(self._nothing_more(), self._mentor()), Source.RULE)
        leads = [
            _("Let's try it another way. The course also puts it like this:"),
            _("An example may help:"),
            _("Here is one more part of the course about it:"),
        ]
        lead = leads[min(self._tries, 2)] if self._last or self._selection else ""
        text = paragraphs(lead, quoted.text, self._mentor() if self._tries else "")
        return replace(quoted, text=text)

    def _question(self) -> tuple[Question, str] | None:
        """What to search for, and its topic. What the student has read already is left out."""
        work, last = self.work, self._last
        language = work.asker.course.language
        near = frozenset(filter(None, [work.turn.open_lesson_id]))
        if self._selection:
            topic = self._subject or subject_of(work, self._selection)
            text = question_about(topic, "simplify", language) if topic else self._selection
            return Question(normalise(text), near, self._selection), topic
        if self._subject:
            text, topic = question_about(self._subject, "simplify", language), self._subject
        elif last:
            text, topic = last.question, last.topic
            near |= {each.quote.lesson_id for each in last.cited}
        elif work.turn.open_lesson and work.turn.open_lesson.published:
            text = topic = work.turn.open_lesson.published.title
        else:
            return None
        if self._tries == 1 and topic:
            text = question_about(topic, "example", language)
        return Question(text, near, self._shown), topic

    def _gather_at_issue(self) -> None:
        """A model is to say the same more simply, so it needs what wasn't understood."""
        work, ids = self.work, []
        if self._selection:
            ids = [work.turn.open_lesson_id] if work.turn.open_lesson_id else []
        elif self._last and not self._subject:
            ids = list(dict.fromkeys(each.quote.lesson_id for each in self._last.cited))

        def run(deadline: float) -> Result:
            pieces = work.asker.shelf.whole(ids)
            return Result(quotes=tuple(filter(self._is_at_issue, pieces))[:TURNS_COMPARED])

        if ids:
            gather(work, "read_lesson", f"at issue {work.turn.pk}", run)

    def _is_at_issue(self, quote: Quote) -> bool:
        if self._selection:
            selected, own = _words(self._selection), _words(quote.text)
            return bool(own.strip()) and (own in selected or selected in own)
        return self._last is not None and any(quote == each.quote for each in self._last.cited)

    def _nothing_more(self) -> str:
        lessons = {each.quote.lesson_key: each.quote for t in self._earlier for each in t.cited}
        first = next(iter(lessons.values()), None)
        advice = [
            _("That's all the course says about it. Which word or step do you get stuck on?"),
            _("This one is easier to talk through with a person, and it is fine to ask."),
            _("I have no new way to put it. Try saying it in your own words first."),
        ]
        if first:
            advice.append(
                _("Read %(lesson)s slowly once more, from the top.") % {"lesson": self._link(first)}
            )
        unused = (each for each in advice if _words(each) not in _words(self._shown))
        return next(unused, advice[self.work.turn.number % len(advice)])

    def _link(self, quote: Quote) -> str:
        return link(quote.headings[0], self.work.asker.lesson_url(quote.lesson_key))

    def _mentor(self) -> str:
        asked = (each.message for each in self._earlier if each.intent != Intent.SIMPLIFY)
        return self.offer_mentor(paragraphs(next(asked, ""), self.work.turn.message))

    def _is_new(self, reply: Reply) -> bool:
        return _words(without_marks(reply.text)) not in _words(self._shown)

    def _fresh(self, evidence: Evidence) -> tuple[Excerpt, ...]:
        """Without what was read already. If little is left, with more of the evidence."""
        read = self._was_shown
        trimmed = (
            Excerpt(tuple(filterfalse(read, each.cited)), tuple(filterfalse(read, each.quotes)))
            for each in evidence.excerpts
        )
        fresh = tuple(each for each in trimmed if each.cited)
        if sum(len(quote.text) for each in fresh for quote in each.quotes) >= LEAST_CHARACTERS:
            return fresh[:2]
        taken = {quote for each in fresh for quote in each.quotes}
        others = [q for q in evidence.quotes if q.kind is Kind.PROSE and q.lead_in is None]
        unread = [q for q in others if not (read(q) or q in taken or q.text.endswith(":"))]
        return *fresh, *(Excerpt((quote,), (quote,)) for quote in unread[:2])

    def _was_shown(self, quote: Quote) -> bool:
        return _words(quote.text) in _words(f"{self._shown} {self._selection}")

    @cached_property
    def _subject(self) -> str:
        return subject_of(self.work, self._request)

    @cached_property
    def _earlier(self) -> list[Turn]:
        """Newest first."""
        turn = self.work.turn
        earlier = turn.conversation.turns.filter(number__lt=turn.number).defer("evidence")
        return list(earlier[:TURNS_COMPARED])

    @cached_property
    def _last(self) -> Turn | None:
        return next((each for each in self._earlier if each.question), None)

    @cached_property
    def _tries(self) -> int:
        """How often in a row they have said so before."""
        run = takewhile(lambda turn: turn.intent == Intent.SIMPLIFY, self._earlier)
        return 0 if self._selection else len(list(run))

    @cached_property
    def _shown(self) -> str:
        return " ".join(without_marks(each.answer) for each in self._earlier)

    @property
    def _is_taught(self) -> bool:
        return bool(self._subject or self.work.quotes)


def _words(text: str) -> str:
    return f" {' '.join(split_words(text))} "
