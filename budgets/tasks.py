from celery import shared_task

from budgets import ledger
from budgets.figures import rollups


@shared_task
def sweep_ledger() -> None:
    ledger.sweep()


@shared_task
def roll_up() -> None:
    rollups.roll_up()
