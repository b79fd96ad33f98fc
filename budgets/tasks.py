from celery import shared_task

from budgets import ledger
from budgets.alerts.checks import readings
from budgets.alerts.incidents import take_readings
from budgets.alerts.webhook import deliver_webhooks
from budgets.figures import rollups


@shared_task
def sweep_ledger() -> None:
    ledger.sweep()


@shared_task
def roll_up() -> None:
    rollups.roll_up()


@shared_task
def watch() -> None:
    take_readings(readings())
    deliver_webhooks()
