"""The curriculum inbox, for a course's editors and for ops."""

import logging
from urllib.parse import urlencode

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from assistant.models import QuestionGroup, curated_by
from assistant.staff.curriculum.groups import DAYS_KEPT, group_new_turns
from assistant.staff.curriculum.lists import Tab, cards_of, groups_by_tab
from courses.access import NotAvailable
from courses.models import Course
from courses.views import request_user
from text.clean import clean
from text.encoding.encoders import SearchModelError

logger = logging.getLogger(__name__)

PAGE_SIZE = 20
# The worker does the grouping. Without one, each visit does this much of it.
CATCH_UP, CATCH_UP_SECONDS = 40, 2
FILTERS = ("course", "students", "show", "page")


@require_safe
@login_required
def inbox(request: HttpRequest) -> HttpResponse:
    user = request_user(request)
    if not user.is_staff:
        raise NotAvailable(_("This page is for editors and ops."))
    courses, slug = curated_by(user), clean(request.GET.get("course", ""))
    chosen = courses.filter(slug=slug) if slug else courses
    if slug and not chosen.exists():
        raise NotAvailable(_("You do not edit this course, or it does not exist."))
    is_current = _catch_up(chosen)
    groups = QuestionGroup.objects.readable_by(user).filter(course__in=chosen)
    kinds = set(groups.values_list("is_simulated", flat=True).distinct())
    students = request.GET.get("students")
    is_simulated = students == "simulated" if students else kinds == {True}
    lists = groups_by_tab(groups.filter(is_simulated=is_simulated).select_related("course"))
    tab = next((tab for tab in Tab if tab == request.GET.get("show")), Tab.SETBACKS)
    page = Paginator(lists[tab], PAGE_SIZE).get_page(request.GET.get("page"))
    context = {
        "courses": courses,
        "slug": slug,
        "tabs": list(Tab),
        "tab": tab,
        "page": page,
        "cards": cards_of(page, user),
        "is_current": is_current,
        "is_simulated": is_simulated,
        "has_simulated": True in kinds,
        "days": DAYS_KEPT,
    }
    return render(request, "curriculum/inbox.html", context)


@require_POST
@login_required
def mark(request: HttpRequest, pk: int) -> HttpResponse:
    is_handled = "reopen" not in request.POST
    group = QuestionGroup.objects.readable_by(request_user(request)).filter(pk=pk)
    now = timezone.now()
    if not group.update(handled_at=now if is_handled else None, checked_at=now):
        raise NotAvailable(_("These questions are not of your course, or they were deleted."))
    if is_handled:
        messages.success(request, _("Marked as handled. It comes back if it fails again."))
    else:
        messages.success(request, _("It is back in the inbox."))
    return back_to_inbox(request)


def back_to_inbox(request: HttpRequest) -> HttpResponse:
    kept = {name: request.GET[name] for name in FILTERS if name in request.GET}
    return redirect(f"{reverse('curriculum')}?{urlencode(kept)}".rstrip("?"))


def _catch_up(courses: QuerySet[Course]) -> bool:
    try:
        return group_new_turns(courses, CATCH_UP, CATCH_UP_SECONDS)
    except SearchModelError as error:
        logger.warning("New questions are not grouped: %s", error)
        return False
