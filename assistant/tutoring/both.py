"""Two questions in one message."""

import re
from collections.abc import Callable, Generator
from typing import Self

from assistant.core.agents import Agent, prompt_text
from assistant.core.events import Event
from assistant.core.intents import Intent
from assistant.replies.citations import outside_code
from assistant.replies.markdown import paragraphs, plain
from assistant.tools.calls import look_up
from assistant.tutoring.service import Service
from assistant.understand.two_questions import split_questions
from assistant.ways import Way, selection_in
from assistant.work import Work
from memory.api import Citation, Reply, Source

_MARK = re.compile(r"(?<!\\)\[(\d+)\](?!\()")


class Both(Service):
    """One model call answers two plain questions. Otherwise each is answered by itself."""

    def __init__(self, work: Work, parts: list[Service]) -> None:
        super().__init__(work)
        self._parts = parts
        self._prepared: dict[Service, Reply] = {}

    @classmethod
    def of(cls, work: Work, serve: Callable[[Work], Service]) -> Self | None:
        questions = split_questions(work.turn.message)
        if len(questions) < 2 or selection_in(work.turn.message)[0]:
            return None
        one, other = map(work.part, questions)
        # One reply of such a kind, or one result of a tool, answers both.
        if one.intent is other.intent is not Intent.QUESTION:
            return None
        return cls(work, [serve(one), serve(other)])

    def prepared(self) -> Generator[Event, None, Reply | None]:
        for part in self._parts:
            if reply := (yield from part.prepared()):
                self._prepared[part] = reply
        return None

    def gather(self) -> None:
        for part in self._parts:
            if part not in self._prepared:
                part.gather()
                if part.work.way.lookup:
                    look_up(part.work)
                for called in part.work.called:
                    self.work.hold(called)
        self.uses_model = not self._prepared and all(type(p) is Service for p in self._parts)
        # The results are in hand, so the tutor can word both.
        self.work.task, self.work.way, self.work.agent = prompt_text("both"), Way(), Agent.TUTOR

    def without_model(self) -> Reply:
        replies = [self._prepared.get(part) or part.without_model() for part in self._parts]
        if replies[0].text == replies[1].text:
            return replies[0]
        texts, citations = [], list[Citation]()
        for part, reply in zip(self._parts, replies, strict=True):
            texts += [f"**{plain(part.work.turn.message)}**", _shifted(reply.text, len(citations))]
            citations += [Citation(len(citations) + c.n, c.quote) for c in reply.citations]
        sources = {each.source for each in replies}
        # With the student's own words as its headings, the whole is nothing that staff verified.
        is_alike = len(sources) == 1 and Source.VERIFIED not in sources
        source = sources.pop() if is_alike else Source.EXTRACT
        return Reply(paragraphs(*texts), source, tuple(citations))


def _shifted(text: str, by: int) -> str:
    return outside_code(text, lambda prose: _MARK.sub(lambda m: f"[{int(m[1]) + by}]", prose))
