from uuid import UUID

from celery import shared_task

from memory.facts.extraction import extract_facts
from memory.models import Summary
from memory.summaries.schedule import queue_summary
from memory.summaries.update import update_summary

MOST_A_SWEEP = 1000


@shared_task
def summarise(conversation_id: str) -> None:
    if update_summary(UUID(conversation_id)):
        extract_facts(UUID(conversation_id))


@shared_task
def sweep_summaries() -> None:
    """Catch up after a lost task, a killed worker or a failed call."""
    ready = Summary.objects.ready().order_by("due_since").values_list("pk", flat=True)
    for conversation_id in ready[:MOST_A_SWEEP]:
        queue_summary(conversation_id)
