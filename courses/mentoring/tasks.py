from datetime import timedelta

from celery import shared_task
from django.db import transaction
from django.utils import timezone

from courses.mail import can_send_mail
from courses.mentoring.notifications import remind_attendees
from courses.models import Slot


@shared_task
def send_reminders() -> None:
    """Remind people of the next 24 hours' sessions. Safe to run any time, and twice at once."""
    if not can_send_mail():
        return
    now = timezone.now()
    soon = Slot.objects.filter(is_cancelled=False, starts_at__range=(now, now + timedelta(days=1)))
    for slot in soon.select_related("mentor", "cohort__course"):
        with transaction.atomic():
            remind_attendees(slot)
