"""Apply the course to the student's own business, figures or text."""

import re
from dataclasses import replace

from django.utils.translation import gettext as _

from assistant.answers.extract import extract
from assistant.core.agents import prompt_text
from assistant.core.intents import Intent
from assistant.replies.markdown import paragraphs
from assistant.tools.calls import gather
from assistant.tools.lessons import first_of
from assistant.tools.registry import Result
from assistant.tutoring.service import Service
from assistant.tutoring.topics import question_about, search_about, subject_of
from courses.api import Evidence, Excerpt, Kind, Question, Quote
from memory.api import Reply, recent_turns

# A framework is of use only whole, so its section is read on top of the best sentences.
SECTION_TOKENS = 420
OPENING_TOKENS = 200

# The student's own text comes after one of these.
_PASTED = re.compile(r':\s|\n|["“]')
_CLAUSE = re.compile(r"[,.?!](?:\s|$)")


class Applying(Service):
    def gather(self) -> None:
        work = self.work
        work.task = f"{prompt_text(work.intent.value)}\n{prompt_text('own')}"
        work.labels_own = True
        if not (subject := self._subject()):
            super().gather()
            return
        text = question_about(subject, work.intent.value, work.asker.course.language)
        near = frozenset(filter(None, [work.turn.open_lesson_id]))
        search_about(work, Question(text, near), subject, is_taught=True)
        # The glossary defines a thing, but doesn't teach how to do it.
        if best := next(
            (each for each in work.quotes if not each.lesson_key.startswith("@")), None
        ):
            gather(work, "read_lesson", repr(best.section), lambda _deadline: self._section(best))

    def without_model(self) -> Reply:
        work = self.work
        if not work.evidence.is_covered:
            return super().without_model()
        leads = {
            Intent.APPLY: _("Here is the course's framework. Go through it with your own case:"),
            Intent.CALCULATE: _("Here is how the course works it out. Put in your own figures:"),
            Intent.DRAFT: _("I can't write it for you just now, but here is the frame to fill in:"),
            Intent.FEEDBACK: _("I can't judge your text just now. Check it against these points:"),
        }
        quoted = extract(self._framework() or work.evidence)
        return replace(
            quoted, text=paragraphs(leads[work.intent], quoted.text, self.offer_mentor())
        )

    def _subject(self) -> str:
        """From the request, and not from a text that was pasted or the story before it."""
        work = self.work
        request = _PASTED.split(work.turn.message)[0]
        clauses = [*reversed(_CLAUSE.split(request)), work.turn.message]
        named = next(filter(None, (subject_of(work, each) for each in clauses)), "")
        return named or next((each.topic for each in recent_turns(work.turn)), "")

    def _section(self, best: Quote) -> Result:
        pieces = self.work.asker.shelf.whole([best.lesson_id])
        own = (each for each in pieces if each.headings[: len(best.headings)] == best.headings)
        return Result(quotes=first_of(own, SECTION_TOKENS))

    def _framework(self) -> Evidence | None:
        """The section from its top to the end of its first list, or else its opening."""
        section = self.work.results[-1]
        if section.found or not section.quotes or self.work.intent is Intent.CALCULATE:
            return None
        quotes = section.quotes
        if first := next((each for each in quotes if each.kind in (Kind.ITEM, Kind.ROW)), None):
            items = {q.position for q in quotes if q.lead_in == first.lead_in and q.marker}
            end = max(q.position for q in quotes if {q.position, q.lead_in} & items)
            quotes = tuple(each for each in quotes if each.position <= end)
        else:
            quotes = first_of(quotes, OPENING_TOKENS)
        return Evidence(quotes, (Excerpt(quotes[:1], quotes),)) if quotes else None
