"""Explain again, or explain a selected text. Nobody gets the same reply twice."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from itertools import takewhile

from django.utils.translation import gettext as _

from assistant.answers.extract import evidence_reply
from assistant.core.context import TurnContext
from assistant.core.intents import Intent
from assistant.core.message import Message
from assistant.core.plan import Plan
from assistant.handlers.question import offer_mentor
from assistant.llm.instructions import prompt_text
from assistant.replies.citations import without_marks
from assistant.replies.markdown import link, paragraphs
from assistant.replies.quotes import quote_reply
from courses.search.blocks import blocks_of
from courses.search.extraction import pack_blocks
from courses.search.results import Evidence, Excerpt, Quote
from memory.api import Reply, Source, earlier_turns
from memory.models import Turn
from text.terms import split_words, terms

# How far back replies are looked at, so that none is given again.
TURNS_COMPARED = 12
# Of another part of the course, in characters.
LONGEST_RETRY = 600


def explain(context: TurnContext, message: Message, evidence: Evidence) -> Plan:
    explanation = _Explanation(context, message)
    selected = tuple(quote for quote in evidence.quotes if _overlaps(quote.text, message.selection))
    brief = tuple(dict.fromkeys([*selected, *evidence.brief]))
    task = prompt_text("simplify")
    evidence = replace(evidence, brief=brief)
    return Plan(evidence, explanation.without_model, task=task, polish=explanation.polish)


def skip_if_repeated(context: TurnContext, message: Message, verified: Reply) -> Reply | None:
    return verified if _Explanation(context, message).is_new(verified) else None


class _Explanation:
    def __init__(self, context: TurnContext, message: Message) -> None:
        self._context, self._message = context, message

    def polish(self, reply: Reply) -> Reply | None:
        if not self.is_new(reply):
            return None
        offer = self._offer_mentor() if self._repeats else ""
        return replace(reply, text=paragraphs(reply.text, offer))

    def without_model(self, evidence: Evidence) -> Reply:
        message = self._message
        if not (message.thread or message.selection):
            if evidence.is_sure or (evidence.coverage and not message.is_clear):
                return evidence_reply(self._context, evidence)
            which = _("Happy to explain. Which part is unclear? Name the topic, or paste the text.")
            return Reply(which, Source.RULE)
        if not (unread := self._unread_blocks(evidence)):
            return Reply(paragraphs(self._closing_advice(), self._offer_mentor()), Source.RULE)
        leads = [
            _("Let's try it another way. The course also puts it like this:"),
            _("Here is one more part of the course about it:"),
        ]
        quoted = quote_reply([Excerpt(unread[:1], unread)])
        offer = self._offer_mentor() if self._repeats else ""
        return replace(quoted, text=paragraphs(leads[bool(self._repeats)], quoted.text, offer))

    def is_new(self, reply: Reply) -> bool:
        return _words(without_marks(reply.text)) not in self._seen

    def _unread_blocks(self, evidence: Evidence) -> tuple[Quote, ...]:
        """The unread blocks of the best section that has any on the topic."""
        question = self._message.question
        topic = set(terms(question.context or question.text))
        for best in evidence.nearest:
            quotes = [q for q in self._context.asker.index.under(best.section) if not q.is_signpost]
            quotes = [quote for quote in quotes if quote.section == best.section]
            unread = [b for b in blocks_of(quotes, {}) if _words(b[-1].text) not in self._seen]
            if unread and not topic.isdisjoint(terms(_text_of(quotes))):
                return pack_blocks(unread[0], unread, LONGEST_RETRY)
        return ()

    def _closing_advice(self) -> str:
        cited = [citation.quote for turn in self._earlier for citation in turn.cited]
        advice = [
            _("That's all the course says about it. Which word or step do you get stuck on?"),
            _("This one is easier to talk through with a person, and it is fine to ask."),
            _("I have no new way to put it. Try saying it in your own words first."),
        ]
        for quote in cited[:1]:
            lesson = link(quote.headings[0], self._context.asker.lesson_url(quote.lesson_key))
            advice.append(_("Read %(lesson)s slowly once more, from the top.") % {"lesson": lesson})
        unused = (line for line in advice if _words(line) not in self._seen)
        return next(unused, advice[self._context.turn.number % len(advice)])

    def _offer_mentor(self) -> str:
        asked = (turn.remembered for turn in self._earlier if turn.intent != Intent.SIMPLIFY)
        return offer_mentor(self._context, paragraphs(next(asked, ""), self._message.text))

    @cached_property
    def _earlier(self) -> list[Turn]:
        """The earlier turns, newest first."""
        return list(earlier_turns(self._context.turn)[:TURNS_COMPARED])

    @cached_property
    def _repeats(self) -> int:
        """How many times in a row the student has already asked for simpler words."""
        run = takewhile(lambda turn: turn.intent == Intent.SIMPLIFY, self._earlier)
        return 0 if self._message.selection else len(list(run))

    @cached_property
    def _seen(self) -> str:
        replies = (without_marks(turn.answer) for turn in self._earlier)
        return _words(" ".join([*replies, self._message.selection]))


def _text_of(quotes: Sequence[Quote]) -> str:
    return " ".join([*quotes[0].headings, *(quote.text for quote in quotes)])


def _overlaps(text: str, selection: str) -> bool:
    words, selected = _words(text), _words(selection)
    return bool(words.strip() and selected.strip()) and (words in selected or selected in words)


def _words(text: str) -> str:
    return f" {' '.join(split_words(text))} "
