"""Who may see a quiz's picture: whoever may read, at that moment, a text that shows it."""

from collections.abc import Callable, Iterable, Iterator

from courses.models import Quiz, QuizImage, User
from courses.quizzes.limits import quiz_cohort, quiz_taker
from courses.quizzes.marking import paper_items
from courses.quizzes.review import review_for
from courses.quizzes.status import QuizState, quiz_status

# The texts of a quiz that a student has been shown somewhere else than on its pages.
ShownTexts = Callable[[User, Quiz], Iterable[str]]

_ELSEWHERE: list[ShownTexts] = []


def register_shown_texts(texts: ShownTexts) -> None:
    _ELSEWHERE.append(texts)


def picture_for(user: User, ending: str) -> QuizImage | None:
    """The picture whose name has this ending, if the user may see it now."""
    quizzes = Quiz.objects.shown_to(user) | Quiz.objects.editable_by(user)
    images = QuizImage.objects.filter(quiz__in=quizzes, name__endswith=f"-{ending}")
    for image in images.select_related("quiz__course"):
        quiz = image.quiz
        if quiz_taker(user, quiz_cohort(user, quiz.course)).reads_ahead or any(
            image.name in text for text in _readable_texts(user, quiz)
        ):
            return image
    return None


def _readable_texts(user: User, quiz: Quiz) -> Iterator[str]:
    status = quiz_status(user, quiz)
    if status.state not in (QuizState.LOCKED, QuizState.UPCOMING):
        yield quiz.description
    for attempt in user.attempts.filter(quiz=quiz).order_by("-pk"):
        if attempt.finished_at is None:
            yield from (text for item in paper_items(attempt) for text in item.content.asked_texts)
            continue
        for question in review_for(user, attempt.pk).questions:
            yield from (question.text, question.feedback)
            yield from (text for line in question.lines for text in (line.text, line.feedback))
    for texts in _ELSEWHERE:
        yield from texts(user, quiz)
