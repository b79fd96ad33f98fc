"""Mentors and editors publish, change and cancel a cohort's slots."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.db.models import Prefetch
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from courses.access import NotAvailable, taught_cohort
from courses.mentoring.agenda import AgendaPart, listable_filter
from courses.mentoring.bookings import free_seat
from courses.mentoring.forms import SlotForm
from courses.mentoring.series import later_slots
from courses.mentoring.slots import cancel_slots
from courses.mentoring.views import SLOTS_A_PAGE
from courses.models import Booking, Cohort, Slot, User
from courses.views import request_user


@require_safe
@login_required
def cohort_slots(request: HttpRequest, pk: int) -> HttpResponse:
    cohort = taught_cohort(request_user(request), pk)
    held = Prefetch("bookings", Booking.objects.held().select_related("student"), "held")
    slots = cohort.slots.filter(listable_filter()).select_related("mentor").prefetch_related(held)
    if is_past := request.GET.get("show") == AgendaPart.PAST:
        slots = slots.filter(ends_at__lte=timezone.now()).reverse()
    else:
        slots = slots.filter(ends_at__gt=timezone.now())
    page = Paginator(slots, SLOTS_A_PAGE).get_page(request.GET.get("page"))
    deserted = set() if is_past else set(cohort.slots.deserted().values_list("pk", flat=True))
    context = {"cohort": cohort, "page": page, "is_past": is_past, "deserted": deserted}
    return render(request, "mentoring/cohort_slots.html", context)


@login_required
def new_slot(request: HttpRequest, pk: int) -> HttpResponse:
    cohort = taught_cohort(request_user(request), pk)
    form = SlotForm(request.POST or None, request_user(request), cohort)
    if form.save():
        messages.success(request, _("The session is published."))
        return redirect("cohort-slots", pk)
    return _form_page(request, form, cohort)


@login_required
def edit_slot(request: HttpRequest, pk: int) -> HttpResponse:
    slot = _editable(request_user(request), pk)
    form = SlotForm(request.POST or None, request_user(request), slot.cohort, slot)
    if slot.is_cancelled:
        messages.error(request, _("This session was cancelled."))
        return redirect(slot)
    if form.save():
        messages.success(request, _("Saved."))
        return redirect(slot)
    return _form_page(request, form, slot.cohort)


@require_POST
@login_required
def cancel_slot_view(request: HttpRequest, pk: int) -> HttpResponse:
    user = request_user(request)
    slot = _editable(user, pk)
    if slot.is_over:
        messages.error(request, _("This session is over."))
        return redirect(slot)
    cancel_slots([slot, *(later_slots(user, slot) if "and_following" in request.POST else [])])
    messages.success(request, _("The cancellation is saved."))
    return redirect("cohort-slots", slot.cohort_id)


@require_POST
@login_required
def remove_booking(request: HttpRequest, pk: int) -> HttpResponse:
    slots = Slot.objects.editable_by(request_user(request))
    booking = get_object_or_404(Booking, pk=pk, slot__in=slots)
    free_seat(booking)
    messages.success(request, _("The seat is free again."))
    return redirect(booking.slot)


def _editable(user: User, pk: int) -> Slot:
    if slot := Slot.objects.editable_by(user).filter(pk=pk).first():
        return slot
    raise NotAvailable(_("You can’t change this session, or it does not exist."))


def _form_page(request: HttpRequest, form: SlotForm, cohort: Cohort) -> HttpResponse:
    context = {"form": form, "cohort": cohort, "slot": form.slot}
    return render(request, "mentoring/slot_form.html", context)
