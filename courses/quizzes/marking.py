"""Mark an attempt by its paper and the corrections made to it."""

from django.db import connection

from courses.models import Attempt, Question, VoidReason
from courses.quizzes.corrections import Correction, apply_correction
from courses.quizzes.marks import Response, mark, score
from courses.quizzes.paper import PaperItem

MARK_FIELDS = ["shares", "score", "earned_score", "passed", "void_reason"]


def question_item(question: Question) -> PaperItem:
    return PaperItem(question.content, question.points, question.pk, question.lesson_id)


def paper_items(attempt: Attempt) -> list[PaperItem]:
    """An attempt's questions. A paper that names no language is in its course's."""
    language = attempt.quiz.course.language
    return [PaperItem.from_json({"language": language} | item) for item in attempt.paper]


def last_correction(attempt: Attempt, number: str) -> Correction:
    """The key by which a question of the attempt is marked, which at first is its paper's."""
    if stored := attempt.corrections.get(number):
        return Correction.from_json(stored)
    return Correction.unchanged(PaperItem.from_json(attempt.paper[int(number) - 1]))


def marked_questions(attempt: Attempt) -> dict[str, tuple[PaperItem, Response]]:
    """The questions that count, as corrected and with their responses, by number."""
    questions = {}
    for place, item in enumerate(paper_items(attempt), 1):
        number = str(place)
        response = attempt.responses.get(number, [])
        if number not in attempt.corrections:
            questions[number] = item, response
        elif found := apply_correction(item, response, last_correction(attempt, number)):
            questions[number] = found
    return questions


def mark_attempt(attempt: Attempt) -> None:
    """Set an attempt's `MARK_FIELDS`, without saving. What staff decided about it stands."""
    questions = marked_questions(attempt)
    attempt.shares = {number: str(mark(*question)) for number, question in questions.items()}
    items = [item for item, _response in questions.values()]
    responses = {str(n): response for n, (_item, response) in enumerate(questions.values(), 1)}
    if attempt.is_overridden:
        attempt.earned_score = score(items, responses)
    else:
        attempt.score = score(items, responses)
    judge_attempt(attempt)


def judge_attempt(attempt: Attempt) -> None:
    """Set whether a marked attempt counts, and whether it passes."""
    if attempt.void_reason != VoidReason.STAFF:
        attempt.void_reason = "" if attempt.shares or attempt.is_overridden else VoidReason.EMPTY
    attempt.passed = not attempt.void_reason and (attempt.score or 0) >= attempt.pass_mark


def lock_key(quiz_id: int, *, shared: bool = False) -> None:
    """Lock a quiz's key until the commit, so that no attempt starts unseen by a new marking."""
    lock = "pg_advisory_xact_lock_shared" if shared else "pg_advisory_xact_lock"
    with connection.cursor() as cursor:
        cursor.execute(f"SELECT {lock}(hashtext(%s))", [f"quiz key {quiz_id}"])
