"""Send simulated students through the real turn, and date their conversations in the past."""

from collections.abc import Iterator, Sequence
from datetime import datetime, timedelta
from decimal import Decimal
from random import Random
from uuid import uuid4

from django.db import transaction
from django.db.models import F
from django.utils import timezone

from assistant.models import GroupedQuestion
from assistant.quality.determinism import compare_answers
from assistant.quality.judge.backlog import judge_now
from assistant.runtime.conversations import rate, send, start_conversation
from assistant.runtime.follow import wait_for
from assistant.staff.curriculum.groups import group_new_turns
from budgets.api import mark_stale, simulating
from budgets.caps import day_of
from budgets.figures.rollups import roll_up
from budgets.models import HandoffMetric, InferenceMetric, ToolAttempt, TurnMetric
from budgets.periods import Period, start_of, today
from budgets.prices import Price
from courses.models import Course, User
from memory.models import Conversation, Summary, Turn
from memory.summaries.schedule import LEASE
from memory.summaries.update import update_summary
from pandu.simulation.model import ScriptedModel
from pandu.simulation.scripts import Scripts, ScriptStep
from pandu.simulation.server import ProviderServer
from pandu.simulation.students import make_progress, make_students

# Dollars per million tokens of input, cached input and output: those of a small hosted model.
PRICE = Price(Decimal("0.15"), Decimal("0.15"), Decimal("0.60"))
FIRST_HOUR, LAST_HOUR = 7, 22
STUDENTS_A_CONVERSATION = 0.8
GROUPED_A_RUN = 500


def simulate(course: Course, topics: Sequence[str], conversations: int, days: int) -> Iterator[int]:
    """Yield the number of turns of each conversation as it ends."""
    random = Random(course.slug)
    scripts, model = Scripts(topics, course.language, random), ScriptedModel(Random(0))
    students = make_students(round(conversations * STUDENTS_A_CONVERSATION))
    make_progress(students, course, random)
    with ProviderServer(model) as server, simulating(server.url, PRICE):
        for number, moment in enumerate(_start_times(conversations, days, random)):
            student, steps = students[number % len(students)], scripts.conversation(number)
            _backdate(_converse(student, course, steps, model), moment)
            yield len(steps)


def compute_figures(course: Course) -> None:
    """Compute the dashboard's figures now, as the worker would over the next minutes."""
    ended = Turn.objects.filter(latency_ms__isnull=False).values("pk")
    waiting = TurnMetric.objects.filter(is_simulated=True, awaits_comparison=True, pk__in=ended)
    while waiting.exists():
        compare_answers()
    while not group_new_turns(Course.objects.filter(pk=course.pk), GROUPED_A_RUN, seconds=60):
        pass
    roll_up()


def _start_times(count: int, days: int, random: Random) -> list[datetime]:
    """Random start times, in order. Each day has its share, and today's lie before now."""
    period, now = Period.ending(today(), days).days, timezone.now()
    moments = []
    for number in range(count):
        midnight = start_of(period[-1 - number * days // count])
        moment = midnight + timedelta(hours=random.uniform(FIRST_HOUR, LAST_HOUR))
        moments.append(moment if moment < now else midnight + (now - midnight) * random.random())
    return sorted(moments)


def _converse(
    student: User, course: Course, steps: Sequence[ScriptStep], model: ScriptedModel
) -> Conversation:
    conversation = start_conversation(student, course, uuid4())
    summary = Summary.objects.filter(conversation=conversation)
    for step in steps:
        model.step = step
        turn = wait_for(send(conversation, uuid4(), step.message))
        # The worker can't reach the scripted model, so the summary is kept from it.
        summary.update(not_before=timezone.now() + LEASE)
        judge_now(turn)
        if step.rating:
            rate(turn, step.rating)
    model.step = None
    summary.update(not_before=timezone.now())
    update_summary(conversation.pk)
    return conversation


@transaction.atomic
def _backdate(conversation: Conversation, moment: datetime) -> None:
    shift = conversation.created_at - moment
    turns = Turn.objects.filter(conversation=conversation)
    for table in (InferenceMetric, TurnMetric, ToolAttempt, HandoffMetric):
        rows = table._default_manager.filter(turn_id__in=turns.values("pk"))
        rows.update(timestamp=F("timestamp") - shift)
    turns.update(created_at=F("created_at") - shift, started_at=F("started_at") - shift)
    GroupedQuestion.objects.filter(turn__in=turns).delete()  # read before it had its date
    row = Conversation.objects.filter(pk=conversation.pk)
    row.update(created_at=moment, updated_at=F("updated_at") - shift)
    if (day := day_of(moment)) < today():
        mark_stale(Period(day, day))
