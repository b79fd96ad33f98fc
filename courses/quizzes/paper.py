"""An attempt's own copy of the questions, in the order in which its student sees them.

A page names questions and choices only by their place here, so nothing in it hints at the key.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from random import Random
from typing import Any, Self, TypeVar

from content.questions import Answer, QuestionContent, QuestionKind, Scoring

T = TypeVar("T")


@dataclass(frozen=True)
class PaperItem:
    content: QuestionContent
    points: int = 1
    question_id: int | None = None
    lesson_id: int | None = None
    # What a matching question offers for each of its pairs, decoys included.
    matches: tuple[str, ...] = ()
    # The course's when the paper was dealt. A typed number is read in it.
    language: str = "id"

    @property
    def pairs(self) -> list[Answer]:
        return [answer for answer in self.content.answers if answer.text.strip()]

    def as_json(self) -> dict[str, Any]:
        answers = [answer.as_json() for answer in self.content.answers]
        return vars(self) | {"content": vars(self.content) | {"answers": answers}}

    @classmethod
    def from_json(cls, row: Mapping[str, Any]) -> Self:
        stored = row["content"]
        answers = tuple(map(Answer.from_json, stored["answers"]))
        kind, scoring = QuestionKind(stored["kind"]), Scoring(stored.get("scoring", Scoring.PANDU))
        content = QuestionContent(kind, stored["text"], answers, stored["feedback"], scoring)
        matches, language = tuple(row["matches"]), row.get("language", cls.language)
        return cls(content, row["points"], row["question_id"], row["lesson_id"], matches, language)


def deal_paper(
    items: Iterable[PaperItem], random: Random, *, questions: bool, choices: bool
) -> list[PaperItem]:
    """Copy the questions for an attempt. `questions` and `choices` say what to shuffle."""
    dealt = [_deal_item(item, random, choices) for item in items]
    return list(_shuffled(dealt, random)) if questions else dealt


def _deal_item(item: PaperItem, random: Random, shuffles: bool) -> PaperItem:
    content = item.content
    with_choices = (QuestionKind.SINGLE, QuestionKind.MULTIPLE, QuestionKind.MATCHING)
    if shuffles and content.kind in with_choices:
        item = replace(item, content=replace(content, answers=_shuffled(content.answers, random)))
    if content.kind == QuestionKind.MATCHING:
        # Always, because the order in which they were written is the key.
        matches = dict.fromkeys(answer.match for answer in content.answers)
        item = replace(item, matches=_shuffled(matches, random))
    return item


def _shuffled(items: Iterable[T], random: Random) -> tuple[T, ...]:
    result = list(items)
    random.shuffle(result)
    return tuple(result)
