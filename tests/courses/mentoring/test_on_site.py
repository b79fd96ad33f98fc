"""What the site tells people, with no mail server."""

from datetime import timedelta

import time_machine

from courses.mentoring.bookings import book
from courses.mentoring.slots import cancel_slots, save_slot
from courses.models import Mail, Notification
from courses.notifications import forget_notifications
from tests.courses.mentoring.planning import DAY

UNREAD = "/notifications/unread/"


def test_a_moved_and_then_cancelled_booking_is_told_to_its_student_alone(
    slot, student, classmate, client_of
):
    own, other = client_of(student), client_of(classmate)
    book(student, slot.pk)
    assert own.get(UNREAD).json() == {"count": 0, "newest": None}
    slot.starts_at, slot.ends_at = slot.starts_at + DAY, slot.ends_at + DAY
    save_slot(slot)
    cancel_slots([slot])

    cancelled, moved = student.notifications.all()
    assert not Mail.objects.exists()
    assert slot.title in moved.texts["id"]
    assert len({*moved.texts.values(), *cancelled.texts.values()}) == 4
    assert other.post(UNREAD, {"read": cancelled.pk}).json()["count"] == 0
    newest = {"id": cancelled.pk, "text": cancelled.texts["en"], "link": cancelled.link}
    assert own.get(UNREAD).json() == {"count": 2, "newest": newest}
    assert own.post(UNREAD, {"read": "x"}).status_code == 400
    assert own.post(UNREAD, {"read": cancelled.pk}).json()["newest"]["id"] == moved.pk
    assert [row.is_read for row in own.get("/notifications/").context["page"]] == [True, False]
    assert own.get(UNREAD).json()["count"] == 0

    forget_notifications()
    assert student.notifications.count() == 2
    with time_machine.travel(timedelta(days=91)):
        forget_notifications()
    assert not Notification.objects.exists()
