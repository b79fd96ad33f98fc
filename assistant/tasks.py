from celery import shared_task
from django.contrib.sessions.backends.db import SessionStore

from assistant import determinism
from assistant.curriculum.collecting import collect
from assistant.judging.waiting import judge_waiting
from assistant.privacy.erasing import finish_erasures
from assistant.runner import finish_abandoned
from courses.models import Course
from memory.api import abandoned_turns, expire_conversations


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


@shared_task
def forget_what_is_due() -> None:
    finish_erasures()
    expire_conversations()
    SessionStore.clear_expired()
