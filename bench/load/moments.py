"""The moments at which a whole class does the same thing."""

import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

from bs4 import BeautifulSoup
from django.conf import settings
from django.contrib.auth.hashers import make_password
from django.urls import reverse

from bench.live.browser import Browser, Message, enrol
from bench.live.stack import Stack, have_ended, in_background
from bench.load.crowd import DRAIN_SECONDS, Crowd, Stage
from bench.load.questions import Question
from bench.load.visitor import Visitor
from courses.models import Attempt, Course, Quiz, User
from memory.models import Turn
from pandu.console import say

SERVED_SECONDS = 30
SIGNING_IN, QUIZ_TAKERS, ASKING = 60, 100, 40
STARTING_SECONDS, ASKING_SECONDS = 5, 10
# Drawing and sending a quiz's first page is on its clock.
MOST_CLOCK_SECONDS = 5
# The provider's pace for the answers that are only compared.
QUICK_ANSWER_SECONDS = 0.45
PASSWORD = "kopi-susu-gula-aren"


@dataclass(frozen=True)
class Moment:
    name: str
    # Clean 503s, after each of which the client tried again.
    refusals: int
    faults: int
    lost: int
    slowest: float

    @property
    def is_met(self) -> bool:
        return not (self.faults or self.lost) and self.slowest <= SERVED_SECONDS


def sign_in(stack: Stack, course: Course, port: int) -> list[Moment]:
    say(name := f"{SIGNING_IN} sign in at once")
    users = [enrol(course, f"newcomer-{n}") for n in range(SIGNING_IN)]
    User.objects.filter(pk__in=[user.pk for user in users]).update(password=make_password(PASSWORD))
    visitors, page = [Visitor(port) for _ in users], reverse("account_login")
    visits = [
        partial(visitor.submit, page, {"login": user.email, "password": PASSWORD})
        for visitor, user in zip(visitors, users, strict=True)
    ]
    slowest = _together(stack, visits)
    lost = sum(visitor.path in ("", page) for visitor in visitors)
    return [_moment(name, visitors, lost, slowest)]


def take_quiz(stack: Stack, course: Course, browsers: Sequence[Browser]) -> list[Moment]:
    quiz = Quiz.objects.filter(course=course, is_graded=True).earliest("module__position")
    Quiz.objects.filter(pk=quiz.pk).update(time_limit=30)
    visitors = {
        browser.student_id: Visitor(browser.port, {settings.SESSION_COOKIE_NAME: browser.session})
        for browser in browsers[:QUIZ_TAKERS]
    }
    return [_start(stack, quiz, visitors), _submit(stack, quiz, visitors)]


def _start(stack: Stack, quiz: Quiz, visitors: dict[int, Visitor]) -> Moment:
    """An attempt is lost if it is missing, or its clock ran while its student waited."""
    say(name := f"{len(visitors)} start a timed quiz within {STARTING_SECONDS} s")
    visits = [partial(one.submit, quiz.get_absolute_url(), {}) for one in visitors.values()]
    slowest = _together(stack, visits, STARTING_SECONDS)
    kept = sum(
        visitors[attempt.user_id].path == attempt.get_absolute_url()
        and visitors[attempt.user_id].shown_at - attempt.started_at.timestamp() < MOST_CLOCK_SECONDS
        for attempt in quiz.attempts.all()
    )
    return _moment(name, list(visitors.values()), len(visitors) - kept, slowest)


def _submit(stack: Stack, quiz: Quiz, visitors: dict[int, Visitor]) -> Moment:
    """As the page's script does: save the last answer, send the form, and open the review."""
    say(name := f"{len(visitors)} submit at once")
    answers = {pk: _first_choices(visitor.page) for pk, visitor in visitors.items()}

    def submit(pk: int) -> None:
        visitor, page = visitors[pk], visitors[pk].path
        visitor.submit(f"{page}answers/", _form(dict(list(answers[pk].items())[-1:])))
        visitor.submit(page, _form(answers[pk]) | {"finish": ""})

    for visitor in visitors.values():
        visitor.refusals = visitor.faults = 0
    slowest = _together(stack, [partial(submit, pk) for pk in visitors if answers[pk]])
    finished = Attempt.objects.filter(quiz=quiz, finished_at__isnull=False)
    kept = sum(
        attempt.responses == {number: [given] for number, given in answers[attempt.user_id].items()}
        for attempt in finished
    )
    return _moment(name, list(visitors.values()), len(visitors) - kept, slowest)


def ask(stack: Stack, crowd: Crowd) -> tuple[list[Moment], tuple[int, int]]:
    """Both moments, and how many of their answers cite what the same message gets when idle."""
    questions, moments = crowd.next_questions(ASKING), []
    loaded: list[tuple[Question, Message]] = []
    for name, seconds in {"within a second": 1, f"over {ASKING_SECONDS} s": ASKING_SECONDS}.items():
        say(name := f"{ASKING} ask {name}")
        due = [n * seconds / ASKING for n in range(ASKING)]
        messages = crowd.send_at(due, questions, persist=True)
        crowd.drain()
        moments.append(_asking_moment(Stage.of(name, messages)))
        loaded += zip(questions, messages, strict=True)
    say("The same messages, one at a time")
    with stack.provider.slowed(QUICK_ANSWER_SECONDS):
        idle = {question: _ask_alone(crowd, question) for question in questions}
    same = sum(_cite_alike(message, idle[question]) for question, message in loaded)
    return moments, (same, len(loaded))


def _asking_moment(stage: Stage) -> Moment:
    """A message is lost unless its sender saw the stored answer, and that was no fallback."""
    messages = stage.messages
    turns = Turn.objects.filter(pk__in=[message.id for message in messages])
    stored = dict(turns.values_list("pk", "answer"))
    kept = sum(stored.get(message.id) == message.shown for message in stage.answered)
    refusals = sum(message.postponements for message in messages)
    faults = sum(message.setbacks + bool(message.refusal) for message in messages)
    slowest = max(message.seconds for message in messages)
    return Moment(stage.name, refusals, faults, len(messages) - kept, slowest)


def _ask_alone(crowd: Crowd, question: Question) -> Message:
    [message] = crowd.send_at([0], [question])
    crowd.drain()
    return message


def _cite_alike(loaded: Message, idle: Message) -> bool:
    """Whether they do. If not, say how their searches went."""
    if loaded.record is not None and _cited(loaded) == _cited(idle):
        return True
    say(f"Other citations for {loaded.text!r}")
    for name, message in {"loaded": loaded, "idle": idle}.items():
        turn = Turn.objects.filter(pk=message.id).values("source", "reranking").first()
        say(f"  {name}: {turn}, {len(_cited(message) or [])} citations")
    return False


def _cited(message: Message) -> list[tuple[str, str]] | None:
    record = message.record
    return None if record is None else [(c["url"], c["quote"]) for c in record["citations"]]


def _together(stack: Stack, visits: Sequence[Callable[[], None]], over: float = 0) -> float:
    """Spread the visits evenly over some seconds. Returns the slowest's, from when it was due."""
    started, seconds = time.monotonic(), []

    def timed(visit: Callable[[], None], due: float) -> None:
        time.sleep(max(due - time.monotonic(), 0))
        visit()
        seconds.append(time.monotonic() - due)

    threads = [
        in_background(timed, visit, started + n * over / len(visits))
        for n, visit in enumerate(visits)
    ]
    have_all = stack.wait_until(lambda: have_ended(threads), DRAIN_SECONDS)
    return max(seconds) if have_all and seconds else time.monotonic() - started


def _moment(name: str, visitors: Sequence[Visitor], lost: int, slowest: float) -> Moment:
    refusals = sum(visitor.refusals for visitor in visitors)
    return Moment(name, refusals, sum(visitor.faults for visitor in visitors), lost, slowest)


def _first_choices(page: str) -> dict[str, str]:
    choices = BeautifulSoup(page, "html.parser").select("#attempt .choice:first-of-type input")
    return {str(box["name"]).removeprefix("answer-"): str(box["value"]) for box in choices}


def _form(answers: dict[str, str]) -> dict[str, str]:
    shown = {f"shown-{number}": "[]" for number in answers}
    return shown | {f"answer-{number}": given for number, given in answers.items()}
