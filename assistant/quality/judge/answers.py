"""Judge a stored answer, statement by statement."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from django.conf import settings
from django.utils import translation
from django.utils.translation import gettext as _

from assistant.quality.judge.statements import Statement, statements_in
from assistant.quality.judge.support import CitedText, Verdict, judge
from assistant.tools.registry import QUOTING_TOOLS
from courses.models import Sentence
from courses.search.results import Quote
from memory.models import Turn
from text.sums.arithmetic import states_result

MOST_STATEMENTS = 60

_LABELLED = re.compile(r"\A> \*\*.*\n|^> ?", re.MULTILINE)


@dataclass(frozen=True)
class JudgedStatement:
    text: str
    marks: Sequence[int]
    verdict: Verdict
    foreign: Sequence[str] = ()


def judge_answer(turn: Turn) -> list[JudgedStatement]:
    sources = {citation.n: _cited_text(citation.quote) for citation in turn.cited}
    found = statements_in(_without_extract(turn.answer), sources)[:MOST_STATEMENTS]
    # No lesson has the result of the student's own sum.
    workings = [tool["working"] for tool in turn.tools if "working" in tool]
    found = [s for s in found if not any(states_result(s.text, working) for working in workings)]
    judged = [_judge_statement(statement, sources) for statement in found]
    if sources and all(tool["name"] in QUOTING_TOOLS for tool in turn.tools):
        return judged
    return [statement for statement in judged if statement.verdict is not Verdict.UNCITED]


def quality_of(judged: Sequence[JudgedStatement]) -> float | None:
    supported = sum(statement.verdict is Verdict.SUPPORTED for statement in judged)
    return supported / len(judged) if judged else None


def _judge_statement(statement: Statement, sources: dict[int, CitedText]) -> JudgedStatement:
    finding = judge(statement.text, [sources[n] for n in statement.marks])
    if statement.is_borrowed and finding.verdict is Verdict.OTHER_MEANING:
        return JudgedStatement(statement.text, (), Verdict.UNCITED)
    return JudgedStatement(statement.text, statement.marks, finding.verdict, finding.foreign)


def _without_extract(answer: str) -> str:
    """Drop the extract added to an uncited answer, and its label, which excuses nothing."""
    for language, _name in settings.LANGUAGES:
        with translation.override(language):
            bridge = _("The course says:")
        written, _bridge, quoted = answer.partition(f"\n\n**{bridge}**\n\n")
        if quoted:
            return _LABELLED.sub("", written)
    return answer


def _cited_text(quote: Quote) -> CitedText:
    if quote.lead_in is None:
        return CitedText(quote.text, quote.headings, "")
    pieces = Sentence.objects.filter(
        passage__lesson=quote.lesson_id, passage__version=quote.version_id, position=quote.lead_in
    )
    lead_in = pieces.values_list("text", flat=True).first()
    return CitedText(quote.text, quote.headings, lead_in or "")
