"""Choose, among a course's formulas, the one that a message asks for."""

from collections.abc import Sequence
from dataclasses import dataclass

from text.sums.figures import Token, tokens_of
from text.sums.formulas import Formula
from text.sums.working import is_label, is_near_question, places_of, work_out


@dataclass(frozen=True)
class Choice:
    # Its place among those that were offered.
    index: int
    # As in "ROAS = 1.800.000 ÷ 500.000 = 3,6". Empty unless the figures fit beyond doubt.
    working: str = ""


def choose_formula(
    message: str, language: str, formulas: Sequence[tuple[Formula, Sequence[str]]]
) -> Choice | None:
    """Choose among formulas, each with its other names."""
    tokens = list(tokens_of(message, language))
    asked = [
        (index, formula, place)
        for index, (formula, aliases) in enumerate(formulas)
        for name in (formula.name, *aliases)
        for place in places_of(name, tokens)
    ]
    asked.sort(key=lambda found: _rank(found[2], tokens))
    worked = [(n, f, text) for n, f, at in asked if (text := work_out(f, at, tokens, language))]
    # Two lessons may define it differently.
    if len({text.split()[-1] for _index, _formula, text in worked}) == 1:
        index, formula, text = worked[0]
        return Choice(index, f"{formula.name[0].upper()}{formula.name[1:]} = {text}")
    # With no working to bear it out, a name that is only mentioned, or has its figure, won't do.
    given = {index for index, _formula, place in asked if is_label(place, tokens)}
    wanted = (n for n, _formula, at in asked if n not in given and is_near_question(at, tokens))
    return next(map(Choice, wanted), None)


def _rank(place: range, tokens: Sequence[Token]) -> tuple[bool, bool, int]:
    """First the name that is asked for, and of "ROAS impas" and "ROAS" the longer."""
    return is_label(place, tokens), not is_near_question(place, tokens), -len(place)
