from celery import shared_task

from budgets import ledger


@shared_task
def sweep_ledger() -> None:
    ledger.sweep()
