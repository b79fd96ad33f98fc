from celery import shared_task

from assistant.runner import finish_abandoned
from memory.api import abandoned_turns


@shared_task
def sweep_turns() -> None:
    for turn in abandoned_turns():
        finish_abandoned(turn)
