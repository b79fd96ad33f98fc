from celery import shared_task

from budgets import ledger
from budgets.alerts.checks import run_checks
from budgets.alerts.incidents import update_alerts
from budgets.alerts.webhook import deliver_webhooks
from budgets.controls.completion_guard import watch_completion
from budgets.controls.proposals import review_course
from budgets.figures import rollups
from budgets.refusals import unlink_past_refusals
from courses.models import Course


@shared_task
def sweep_ledger() -> None:
    ledger.sweep()
    unlink_past_refusals()


@shared_task
def roll_up() -> None:
    rollups.roll_up()


@shared_task
def watch() -> None:
    update_alerts(run_checks())
    deliver_webhooks()


@shared_task
def review_budgets() -> None:
    """Run the completion guard, then propose, so that nothing builds on a budget to be undone."""
    watch_completion()
    for course_id in Course.objects.values_list("pk", flat=True):
        review_course(course_id)
