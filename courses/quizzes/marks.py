"""What a response earns. Nothing here touches the database or the clock."""

from collections.abc import Mapping, Sequence
from decimal import Decimal
from fractions import Fraction

from content.questions import Answer, QuestionContent, QuestionKind, Scoring
from courses.activities.grades import round_score
from courses.quizzes.numeric_answers import fitting_number
from courses.quizzes.paper import PaperItem
from courses.quizzes.short_answers import fitting_text

# The places of the chosen choices, or the one typed text, or for each pair the place of its
# match or "". Without an answer it is empty.
Response = Sequence[str]


def score(items: Sequence[PaperItem], responses: Mapping[str, Response]) -> Decimal:
    """A paper's score out of 100, to two decimals. Penalties never take it below 0."""
    earned = sum(
        item.points * mark(item, responses.get(str(number), []))
        for number, item in enumerate(items, 1)
    )
    return round_score(Fraction(100 * max(earned, 0)) / (sum(item.points for item in items) or 1))


def mark(item: PaperItem, response: Response) -> Fraction:
    """The share of the question's points, up to 1. Only a wrong single choice can be below 0."""
    content, hits = item.content, matched_answers(item, response)
    if content.kind == QuestionKind.MATCHING:
        return Fraction(len(hits), len(item.pairs))
    if content.kind == QuestionKind.MULTIPLE:
        share = sum((_weight(hit, content) for hit in hits), Fraction(0))
    else:
        share = _share(hits[0]) if hits else Fraction(0)
    takes_off = content.kind == QuestionKind.SINGLE and content.scoring.is_moodle
    return min(max(share, Fraction(-takes_off)), Fraction(1))


def matched_answers(item: PaperItem, response: Response) -> list[Answer]:
    """The rows of the key that a response chose, fits, or matched correctly."""
    answers = item.content.answers
    if not response:
        return []
    match item.content.kind:
        case QuestionKind.SHORT:
            return list(filter(None, [fitting_text(item.content, response[0])]))
        case QuestionKind.NUMERIC:
            return list(filter(None, [fitting_number(item.content, response[0], item.language)]))
        case QuestionKind.MATCHING:
            given = zip(item.pairs, response, strict=True)
            return [pair for pair, at in given if at and item.matches[int(at)] == pair.match]
    return [answer for place, answer in enumerate(answers) if str(place) in response]


def _share(answer: Answer) -> Fraction:
    """A row's credit as a fraction, in which 33.33333% is a third."""
    return (Fraction(answer.credit) / 100).limit_denominator(10_000)


def _weight(choice: Answer, content: QuestionContent) -> Fraction:
    """What ticking a choice adds, in a question that takes several."""
    right = [row for row in content.answers if row.credit > 0]
    if content.scoring == Scoring.CANVAS:
        return Fraction(1 if choice.credit > 0 else -1, len(right))
    if choice.credit <= 0:
        if choice.credit or content.scoring.is_moodle:
            return _share(choice)
        # Wrong choices with no penalty share -100%, so that ticking all earns nothing.
        return Fraction(-1, len(content.answers) - len(right))
    total = sum(Fraction(row.credit) for row in right)
    # In a file that is written by hand, three times 33% is meant to be everything.
    if content.scoring == Scoring.PANDU or (content.scoring == Scoring.GIFT and total < 100):
        return Fraction(choice.credit) / total
    return _share(choice)
