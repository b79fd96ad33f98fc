from celery import shared_task
from django.contrib.sessions.backends.db import SessionStore

from assistant.privacy.erasure import finish_erasures
from assistant.quality import determinism
from assistant.quality.judge.backlog import judge_queued
from assistant.runtime.runner import finish_abandoned
from assistant.staff.curriculum.groups import group_new_turns
from courses.models import Course
from memory.api import abandoned_turns, expire_conversations


@shared_task
def sweep_turns() -> None:
    for turn in abandoned_turns():
        finish_abandoned(turn)


@shared_task
def judge_answers() -> None:
    judge_queued()


@shared_task
def compare_answers() -> None:
    determinism.compare_answers()


@shared_task
def group_questions() -> None:
    group_new_turns(Course.objects.all(), most=1000, seconds=30)


@shared_task
def forget_what_is_due() -> None:
    finish_erasures()
    expire_conversations()
    SessionStore.clear_expired()
