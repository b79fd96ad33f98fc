"""Bring each linked course's roster, graded links and scores up to date, hourly and on demand."""

import logging
from datetime import timedelta

from celery import shared_task
from django.db.models import Q, QuerySet
from django.utils import timezone

from common.task_queue import queue_on_commit
from lms.lti.failures import ServiceFailed, named_failures, tell_staff
from lms.lti.grades.gradebook import Gradebook
from lms.lti.grades.outbox import store_missing_results
from lms.lti.roster import follow_roster
from lms.lti.services import LINE_ITEM
from lms.lti.targets import find_placement
from lms.models import LinkedContext, Problem

logger = logging.getLogger(__name__)

EVERY = timedelta(hours=1)


def refresh_soon(
    context: LinkedContext, is_confirmed: bool = False, launcher: int | None = None
) -> None:
    LinkedContext.objects.filter(pk=context.pk).update(refreshed_at=None)
    queue_on_commit(refresh_context, context.pk, is_confirmed, launcher)


@shared_task
def sweep_contexts() -> None:
    for pk in _due().values_list("pk", flat=True):
        queue_on_commit(refresh_context, pk)


@shared_task
def refresh_context(pk: int, is_confirmed: bool = False, launcher: int | None = None) -> None:
    """Refresh a linked course if it is due. `is_confirmed` accepts that most students have left.

    `launcher` is the account whose launch asked for this, and which it doesn't suspend.
    """
    due = _due().filter(pk=pk)
    context = due.select_related("cohort__course", "deployment__platform").first()
    if context is None:
        return
    unclaimed = LinkedContext.objects.filter(pk=pk, refreshed_at=context.refreshed_at)
    if not unclaimed.update(refreshed_at=timezone.now()):
        return
    if context.memberships_url:
        _refresh_roster(context, is_confirmed, launcher)
    if context.line_items_url and LINE_ITEM in context.grade_scopes:
        _find_unopened_links(context)
    store_missing_results(context)


def _due() -> QuerySet[LinkedContext]:
    is_due = Q(refreshed_at=None) | Q(refreshed_at__lte=timezone.now() - EVERY)
    return LinkedContext.objects.allowed().filter(is_due)


def _refresh_roster(context: LinkedContext, is_confirmed: bool, launcher: int | None) -> None:
    row = LinkedContext.objects.filter(pk=context.pk)
    try:
        follow_roster(context, is_confirmed, launcher)
    except ServiceFailed as failure:
        logger.warning("The roster of linked course %d failed: %s", context.pk, failure)
        row.update(roster_problem=failure.problem, roster_detail=failure.detail)
        if failure.problem == Problem.MANY_MISSING != context.roster_problem:
            tell_staff(context, failure.problem)
    else:
        row.update(roster_problem="", roster_detail="", roster_followed_at=timezone.now())


def _find_unopened_links(context: LinkedContext) -> None:
    """Add the graded links that deep linking placed and nobody has launched."""
    try:
        with named_failures(context):
            columns = list(Gradebook(context).columns())
    except ServiceFailed as failure:
        logger.warning("The line items of linked course %d failed: %s", context.pk, failure)
        return
    for column in columns:
        if column.link_id and (found := find_placement(context.cohort.course, column.resource_id)):
            link = {
                "target": found.target,
                "activity_id": found.activity_id,
                "title": column.label,
                "line_item_url": column.id,
            }
            context.links.get_or_create(link_id=column.link_id, defaults=link)
