from celery import shared_task

from assistant import determinism
from assistant.curriculum.collecting import collect
from assistant.judging.waiting import judge_waiting
from assistant.runner import finish_abandoned
from courses.models import Course
from memory.api import abandoned_turns


@shared_task
def sweep_turns() -> None:
    for turn in abandoned_turns():
        finish_abandoned(turn)


@shared_task
def judge_answers() -> None:
    judge_waiting()


@shared_task
def compare_answers() -> None:
    determinism.compare_answers()


@shared_task
def group_questions() -> None:
    collect(Course.objects.all(), most=1000, seconds=30)
