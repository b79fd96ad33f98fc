"""How an ordinary question is served. Each other kind of message changes a part of it."""

from collections.abc import Generator
from dataclasses import replace

from django.utils.translation import gettext as _

from assistant.answers.extract import extract, not_found, try_again
from assistant.answers.verified import find_verified
from assistant.core.events import Event
from assistant.llm.model_round import Written, finished
from assistant.models import Action
from assistant.replies.markdown import paragraphs
from assistant.tools.calls import look_up, search_first
from assistant.tools.proposals import propose
from assistant.work import Work
from budgets.api import ModelUnavailable
from memory.api import Reply, Source


class Service:
    uses_model = True

    def __init__(self, work: Work) -> None:
        self.work = work

    def prepared(self) -> Generator[Event, None, Reply | None]:
        """What staff have already written for this."""
        return (yield from find_verified(self.work))

    def shared_as(self) -> tuple[object, ...]:
        """What, other than its question, makes a reply the same for every student."""
        return ()

    def gather(self) -> None:
        """Put in hand what the reply rests on, and set the model's task."""
        if not self.work.way.lookup:
            search_first(self.work)

    def finished(self, written: Written) -> Reply:
        """Raises `ModelUnavailable` if what the model wrote won't do."""
        with self.work.asker.addressed():
            if reply := self.polished(finished(self.work, written.text)):
                return reply
        raise ModelUnavailable

    def polished(self, reply: Reply) -> Reply | None:
        """The model's reply as the student gets it, or None if it won't do."""
        return reply

    def without_model(self) -> Reply:
        work = self.work
        if work.way.lookup and not (work.told or work.way.lookup in work.troubled_tools):
            look_up(work)
        told = work.told
        if told and not told.is_empty:
            return Reply(told.text, Source.EXTRACT)
        # An announcement or a lesson may hold what the records don't.
        if work.way.lookup and not work.searches:
            search_first(work)
        if work.evidence.is_covered:
            quoted = extract(work.evidence)
            return replace(quoted, text=paragraphs(told.text if told else "", quoted.text))
        if told:
            return Reply(told.text, Source.EXTRACT)
        has_looked = work.searches and not (work.way.lookup and work.troubled_tools)
        return not_found(work) if has_looked else try_again(work.turn)

    def offer_mentor(self, question: str = "") -> str:
        """Adds the button, and returns the words that go with it."""
        propose(self.work.turn, Action.ASK_MENTOR, text=question or self.work.turn.message)
        return _("If you like, I can pass this to a mentor: use the button below.")
