"""Apply a corrected question to an answer that was given to its earlier copy.

An attempt's paper and responses never change. A correction holds the question as it is now, and
says which of its answers each one on the paper has become. Nothing here touches the database.
"""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from difflib import SequenceMatcher
from typing import Any, Self

from content.questions import FULL, NOTHING, Answer, QuestionContent, QuestionKind, Scoring
from courses.quizzes.marks import Response
from courses.quizzes.paper import PaperItem

# A choice this much like a new one, with the same figures, was only retyped.
LEAST_LIKENESS = 0.8

_TYPED = (QuestionKind.SHORT, QuestionKind.NUMERIC)


@dataclass(frozen=True)
class Correction:
    key: PaperItem
    # For each answer on the paper, its place among the key's, or None if it was removed.
    places: tuple[int | None, ...]
    is_left_out: bool = False

    @classmethod
    def unchanged(cls, item: PaperItem) -> Self:
        return cls(item, tuple(range(len(item.content.answers))))

    def as_json(self) -> dict[str, Any]:
        return vars(self) | {"key": self.key.as_json()}

    @classmethod
    def from_json(cls, row: Mapping[str, Any]) -> Self:
        return cls(PaperItem.from_json(row["key"]), tuple(row["places"]), row["is_left_out"])


def is_rewritten(old: PaperItem, new: PaperItem) -> bool:
    """Whether a student would read something else, in whatever order."""
    return _wording(old.content) != _wording(new.content)


def is_rekeyed(old: PaperItem, new: PaperItem) -> bool:
    """Whether the same answer may earn something else."""
    return (old.points, _key(old.content)) != (new.points, _key(new.content))


def has_only_other_rules(old: PaperItem, new: PaperItem) -> bool:
    """Whether the key is the same, and only another system's rules mark it."""
    is_other = old.content.scoring != new.content.scoring
    return is_other and not is_rekeyed(_by_own_rules(old), _by_own_rules(new))


def _by_own_rules(item: PaperItem) -> PaperItem:
    """The item as Pandu's rules have it, which know no penalty for a single choice."""
    answers = item.content.answers
    if item.content.kind == QuestionKind.SINGLE:
        answers = tuple(replace(row, credit=max(row.credit, NOTHING)) for row in answers)
    return replace(item, content=replace(item.content, answers=answers, scoring=Scoring.PANDU))


def _wording(content: QuestionContent) -> object:
    shown = () if content.kind in _TYPED else content.answers
    choices, matches = {_line(row.text) for row in shown}, {row.match for row in shown}
    return content.kind, _line(content.text), choices, matches


def _key(content: QuestionContent) -> object:
    # Spaces count here: choices that are code may differ only in their indents.
    if content.kind == QuestionKind.MATCHING:
        return {(row.text.strip(), row.match) for row in content.answers}
    rows = [(row.text.strip(), row.credit, row.tolerance) for row in content.answers]
    if content.kind in _TYPED:
        return content.scoring, rows
    # All rules agree on one choice without penalties.
    rules_differ = content.kind == QuestionKind.MULTIPLE or any(
        row.credit < 0 for row in content.answers
    )
    return rules_differ and content.scoring, sorted(rows)


def _line(text: str) -> str:
    return " ".join(text.split())


def correct(item: PaperItem, earlier: Correction, key: PaperItem) -> Correction:
    """Follow the paper's answers from an earlier correction to a new key.

    Each takes an answer with its text, or else one nearly so, or else one that is as right.
    """
    if key.content.kind in _TYPED:
        return Correction(key, ())
    seen, places = item.content.answers, dict[int, int]()
    known = {
        n: earlier.key.content.answers[at] for n, at in enumerate(earlier.places) if at is not None
    }
    free = dict(enumerate(key.content.answers))
    steps = [
        (dict(enumerate(seen)), _is_same),
        (known, _is_same),
        (known, _is_retyped),
        (known, _is_reworded),
    ]
    for answers, fits in steps:
        for n in sorted(answers.keys() - places.keys()):
            old = answers[n]
            if found := [at for at, new in free.items() if fits(old, new)]:
                places[n] = max(found, key=lambda at: _likeness(old, free[at]))
                del free[places[n]]
    return Correction(key, tuple(map(places.get, range(len(seen)))))


def _is_same(old: Answer, new: Answer) -> bool:
    return _line(old.text) == _line(new.text)


def _is_retyped(old: Answer, new: Answer) -> bool:
    return _figures(old) == _figures(new) and _likeness(old, new) >= LEAST_LIKENESS


def _is_reworded(old: Answer, new: Answer) -> bool:
    is_as_right = (old.credit > 0, old.match) == (new.credit > 0, new.match)
    return is_as_right and _figures(old) == _figures(new) and bool(old.text) == bool(new.text)


def _figures(answer: Answer) -> list[str]:
    return re.findall(r"\d+", answer.text)


def _likeness(old: Answer, new: Answer) -> float:
    return SequenceMatcher(None, old.text.casefold(), new.text.casefold()).ratio()


def apply_correction(
    item: PaperItem, response: Response, correction: Correction
) -> tuple[PaperItem, Response] | None:
    """The corrected question as the student met it, and their response to it.

    It is None if the question is left out, as one is whose right answer the paper didn't offer.
    """
    key = replace(correction.key, language=item.language)
    kinds = {item.content.kind, key.content.kind}
    if correction.is_left_out:
        return None
    if kinds.issubset(_TYPED):
        return key, response
    if len(kinds) > 1:
        return None
    answers = [None if at is None else key.content.answers[at] for at in correction.places]
    apply = _correct_pairs if QuestionKind.MATCHING in kinds else _correct_choices
    return apply(item, response, key, answers)


def _correct_choices(
    item: PaperItem, response: Response, key: PaperItem, answers: Sequence[Answer | None]
) -> tuple[PaperItem, Response] | None:
    if key.content.kind != QuestionKind.MULTIPLE:
        old_and_new = zip(item.content.answers, answers, strict=True)
        choices = [new or Answer(old.text) for old, new in old_and_new]
        is_fair = any(choice.credit == FULL for choice in choices)
        return (_with_answers(key, choices), response) if is_fair else None
    if any(choice.credit > 0 and choice not in answers for choice in key.content.answers):
        return None
    # Ticking a choice that was removed neither earns nor costs.
    kept = {str(place): choice for place, choice in enumerate(answers) if choice}
    ticked = [str(place) for place, old in enumerate(kept) if old in response]
    return _with_answers(key, list(kept.values())), ticked


def _correct_pairs(
    item: PaperItem, response: Response, key: PaperItem, answers: Sequence[Answer | None]
) -> tuple[PaperItem, Response] | None:
    rows = [row for row in zip(item.content.answers, answers, strict=True) if row[0].text.strip()]
    offered = {answer.match for answer in key.content.answers}
    renamed = {
        old.match: new.match
        for old, new in rows
        if new and old.match not in offered and new.match not in item.matches
    }
    matches = tuple(renamed.get(match, match) for match in item.matches)
    given = zip(rows, response or [""] * len(rows), strict=True)
    kept = [(new, place) for (_old, new), place in given if new and new.match in matches]
    if not kept:
        return None
    pairs, places = zip(*kept, strict=True)
    return replace(_with_answers(key, pairs), matches=matches), list(places) if any(places) else []


def _with_answers(item: PaperItem, answers: Sequence[Answer]) -> PaperItem:
    return replace(item, content=replace(item.content, answers=tuple(answers)))


def with_present_key(
    item: PaperItem, response: Response, present: PaperItem | None
) -> tuple[PaperItem, Response]:
    """The question with its present key and feedback, unless it was rewritten or deleted."""
    if present is None or is_rewritten(item, present):
        return item, response
    correction = correct(item, Correction.unchanged(item), present)
    return apply_correction(item, response, correction) or (item, response)
