"""A student's schedule, a session's page, and their calendar files."""

from collections.abc import Sequence
from typing import Any

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import BadRequest, ValidationError
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST, require_safe

from courses.access import NotAvailable, cohort_for, course_for
from courses.mentoring.agenda import AgendaPart, Session, agenda, agenda_slots, sessions_for
from courses.mentoring.bookings import (
    BookingRefused,
    RefusalReason,
    book,
    booking_obstacle,
    cancel_booking,
    move_booking,
)
from courses.mentoring.ics import IcsEntry, build_ics
from courses.mentoring.series import later_slots
from courses.models import Cohort, Slot, User
from courses.models.mentoring import LONGEST_NOTE
from courses.views import request_user
from text.clean import clean

SLOTS_A_PAGE = 30

TABS = {
    AgendaPart.COMING: _("My schedule"),
    AgendaPart.OFFERED: _("Mentoring"),
    AgendaPart.PAST: _("Past"),
}


@require_safe
@login_required
def schedule(request: HttpRequest, slug: str) -> HttpResponse:
    user = request_user(request)
    cohort = cohort_for(user, course_for(user, slug))
    part = _chosen_tab(user, cohort, request.GET.get("show", ""))
    page = Paginator(agenda_slots(user, cohort, part), SLOTS_A_PAGE).get_page(
        request.GET.get("page")
    )
    context = {
        "course": cohort.course,
        "cohort": cohort,
        "tabs": TABS,
        "part": part,
        "page": page,
        "sessions": sessions_for(user, page),
        "teaches": _teaches(user, cohort),
    }
    return render(request, "mentoring/schedule.html", context)


@require_safe
@login_required
def slot_page(request: HttpRequest, pk: int) -> HttpResponse:
    return _slot_page(request, pk)


@require_POST
@login_required
def book_slot(request: HttpRequest, pk: int) -> HttpResponse:
    note = request.POST.get("note", "")
    start = _post_value(request, "start", forms.DateTimeField(required=False))
    try:
        book(request_user(request), pk, note, start)
    except BookingRefused as refusal:
        return _slot_page(request, pk, refusal.reason, clean(note))
    messages.success(request, _("Your seat is booked."))
    return redirect("slot", pk)


@require_POST
@login_required
def move_seat(request: HttpRequest, pk: int) -> HttpResponse:
    user = request_user(request)
    slot = _session_for(user, pk).slot
    origin = _post_value(request, "origin", forms.IntegerField(min_value=1, max_value=2**63 - 1))
    start = _post_value(request, "start", forms.DateTimeField(required=False))
    try:
        move_booking(user, origin, slot.pk, start)
    except BookingRefused as refusal:
        return _slot_page(request, pk, refusal.reason)
    messages.success(request, _("Your booking is moved."))
    return redirect("slot", pk)


@require_POST
@login_required
def give_up_seat(request: HttpRequest, pk: int) -> HttpResponse:
    try:
        cancel_booking(request_user(request), pk)
    except BookingRefused as refusal:
        return _slot_page(request, pk, refusal.reason)
    messages.success(request, _("Your booking is cancelled."))
    return redirect("slot", pk)


@require_safe
@login_required
def slot_file(request: HttpRequest, pk: int) -> HttpResponse:
    session = _session_for(request_user(request), pk)
    if not session.attends:
        raise NotAvailable(RefusalReason.NOT_FOUND.label)
    return _calendar_file(session.slot.title, [session])


@require_safe
@login_required
def schedule_file(request: HttpRequest, slug: str) -> HttpResponse:
    user = request_user(request)
    cohort = cohort_for(user, course_for(user, slug))
    if not (coming := agenda(user, cohort).coming):
        raise NotAvailable(_("Nothing is coming up"))
    return _calendar_file(slug, coming)


def _post_value(request: HttpRequest, name: str, field: forms.Field) -> Any:
    try:
        return field.clean(request.POST.get(name))
    except ValidationError as error:
        raise BadRequest(error.messages) from error


def _chosen_tab(user: User, cohort: Cohort, asked: str) -> AgendaPart:
    """The tab that was asked for, or else the first that has something in it."""
    if asked in TABS:
        return AgendaPart(asked)
    return next(
        (part for part in TABS if agenda_slots(user, cohort, part).exists()), AgendaPart.COMING
    )


def _teaches(user: User, cohort: Cohort) -> bool:
    is_student_view = user.viewing_as_id == cohort.pk
    return not is_student_view and Cohort.objects.taught_by(user).filter(pk=cohort.pk).exists()


def _session_for(user: User, pk: int) -> Session:
    if found := sessions_for(user, Slot.objects.filter(pk=pk)):
        return found[0]
    raise NotAvailable(RefusalReason.NOT_FOUND.label)


def _slot_page(
    request: HttpRequest, pk: int, refusal: RefusalReason | None = None, note: str = ""
) -> HttpResponse:
    user = request_user(request)
    session = _session_for(user, pk)
    slot = session.slot
    reason = None if session.attends else booking_obstacle(user, slot)
    context: dict[str, Any] = {
        "session": session,
        "slot": slot,
        "refusal": refusal,
        "obstacle": reason,
        "movable": [] if session.attends else _movable(user, slot, reason),
        "note": note,
        "longest_note": LONGEST_NOTE,
    }
    if _teaches(user, slot.cohort):
        context |= {
            "teaches": True,
            "manages": Slot.objects.editable_by(user).filter(pk=pk).exists(),
            "bookings": slot.bookings.held().select_related("student"),
            "later": later_slots(user, slot).count(),
        }
    return render(request, "mentoring/slot.html", context, status=409 if refusal else 200)


def _movable(user: User, slot: Slot, reason: RefusalReason | None) -> list[Slot]:
    """The slots from which a booking could move to this one. `reason` bars a plain booking."""
    if reason not in (None, RefusalReason.OVERLAP):
        return []
    booked = [session.slot for session in agenda(user, slot.cohort).coming if session.can_cancel]
    return [old for old in booked if not (reason and booking_obstacle(user, slot, leaving=old))]


def _calendar_file(name: str, attended: Sequence[Session]) -> HttpResponse:
    entries = [IcsEntry(item.slot, item.booking, item.slot.is_cancelled) for item in attended]
    disposition = content_disposition_header(True, f"{slugify(name)[:60] or 'event'}.ics")
    return HttpResponse(
        build_ics(entries),
        content_type="text/calendar; charset=utf-8",
        headers={"Content-Disposition": disposition, "Cache-Control": "private, no-store"},
    )
