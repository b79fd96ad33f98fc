"""The page where a cohort's staff see what did not reach its LMS, and try again."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from common.task_queue import queue_on_commit
from courses.access import taught_cohort
from courses.views import request_user
from lms.lti.grades.delivery import send_scores
from lms.lti.refresh import refresh_soon
from lms.models import Departure, LinkedContext, Problem, Score

SCORES_A_PAGE = 50


@require_safe
@login_required
def status_page(request: HttpRequest, pk: int) -> HttpResponse:
    context = _taught_context(request, pk)
    scores = Score.objects.filter(link__context=context)
    stuck = scores.exclude(problem="").select_related("link", "user").order_by("changed_at", "pk")
    values = {
        "cohort": context.cohort,
        "context": context,
        "is_allowed": LinkedContext.objects.allowed().contains(context),
        "has_line_items": context.links.exclude(line_item_url="").exists(),
        "arrived": scores.filter(problem="", due_at=None).exclude(value=None).count(),
        "waiting": scores.filter(problem="").exclude(due_at=None).count(),
        "page": Paginator(stuck, SCORES_A_PAGE).get_page(request.GET.get("page")),
        "departures": Departure.objects.filter(enrolment__cohort=context.cohort).count(),
        "needs_confirmation": context.roster_problem == Problem.MANY_MISSING,
    }
    return render(request, "lms/status.html", values)


@require_POST
@login_required
def send_again(request: HttpRequest, pk: int) -> HttpResponse:
    context = _taught_context(request, pk)
    Score.objects.filter(link__context=context).send_again()
    queue_on_commit(send_scores, context.pk)
    messages.success(request, _("The grades are being sent. Open this page again in a minute."))
    return redirect("cohort-lms", pk)


@require_POST
@login_required
def read_roster(request: HttpRequest, pk: int) -> HttpResponse:
    refresh_soon(_taught_context(request, pk), is_confirmed="confirm" in request.POST)
    messages.success(request, _("The list is being read. Open this page again in a minute."))
    return redirect("cohort-lms", pk)


def _taught_context(request: HttpRequest, pk: int) -> LinkedContext:
    return get_object_or_404(LinkedContext, cohort=taught_cohort(request_user(request), pk))
