from datetime import datetime
from zoneinfo import ZoneInfo

import pytest
from django.urls import reverse

from courses.mentoring.bookings import book
from courses.mentoring.series import SlotEdit, edit_series
from courses.models import Role, Slot, User
from tests.conftest import enrol
from tests.courses.mentoring.planning import (
    DAY,
    HOUR,
    START,
    WEEK,
    Filled,
    make_slot,
    pass_time,
    submit,
)
from tests.courses.responses import errors_shown

TYPED = {"title": "Konsultasi", "day": "2077-05-15", "time": "14:30"}


@pytest.fixture
def own(client_of, mentor):
    return client_of(mentor)


@pytest.fixture
def new(cohort):
    return reverse("new-slot", args=[cohort.pk])


@pytest.fixture
def weekly(own, new):
    submit(own, new, **TYPED, weeks=4)
    return list(Slot.objects.all())


def edit(slot):
    return reverse("edit-slot", args=[slot.pk])


def stored(field):
    return list(Slot.objects.order_by("pk").values_list(field, flat=True))


def test_mentor_publishes_a_slot_in_the_zone_that_the_form_named(own, new, mentor):
    User.objects.filter(pk=mentor.pk).update(timezone="Asia/Makassar")
    page = own.get(new)
    assert "Start time (WITA)" in page.text
    User.objects.filter(pk=mentor.pk).update(timezone="Asia/Jayapura")
    own.post(new, Filled(page).values | TYPED | {"capacity": 3, "link": "meet.example.com/a"})

    slot = Slot.objects.get()
    assert (slot.starts_at, slot.ends_at) == (START - HOUR, START)
    assert (slot.mentor, slot.capacity, slot.series) == (mentor, 3, None)
    assert slot.link == "https://meet.example.com/a"


def test_weekly_slots_keep_their_clock_time_over_summer_time(own, new, mentor):
    zone = ZoneInfo("Europe/Amsterdam")
    User.objects.filter(pk=mentor.pk).update(timezone=zone.key)
    submit(own, new, **TYPED | {"day": "2077-03-20"}, weeks=3, is_class="on")
    days = [(3, 20), (3, 27), (4, 3)]
    assert stored("starts_at") == [datetime(2077, *day, 14, 30, tzinfo=zone) for day in days]
    assert stored("capacity") == [None] * 3

    submit(own, edit(Slot.objects.first()), day="2077-03-22", and_following="on")
    days = [(3, 22), (3, 29), (4, 5)]
    assert stored("starts_at") == [datetime(2077, *day, 14, 30, tzinfo=zone) for day in days]


def test_bad_input_names_its_cause_and_saves_nothing(own, new):
    form = Filled(own.get(new)).values | TYPED
    for change, cause in [
        ({"day": "2020-05-15"}, "already passed"),
        ({"day": "9999-12-31"}, "between 2000 and 2099"),
        ({"day": "2099-12-20", "weeks": 4}, "between 2000 and 2099"),
        ({"weeks": 53}, "less than or equal to 52"),
        ({"minutes": 0}, "greater than or equal to 1"),
        ({"capacity": ""}, "how many students"),
        ({"link": "javascript:alert(1)"}, "valid URL"),
        ({"link": "ftp://example.com/a"}, "must start with https://"),
        ({"place": "https://meet.example.com/a"}, "Everyone can see the place"),
        ({"title": "a\x00b"}, "Null characters"),
        ({"title": "\x01"}, "cannot be blank"),
        ({"description": "x" * 2001}, "2,000 characters"),
        ({"zone": "Mars"}, "Open the page again"),
        ({"zone": "Europe/Amsterdam", "day": "2077-03-28", "time": "02:30"}, "may not exist"),
    ]:
        assert cause in own.post(new, form | change).text, change
    assert not Slot.objects.exists()


def test_mentor_cannot_be_in_two_places(own, new, cohort, mentor):
    make_slot(cohort, mentor, START + 2 * WEEK + HOUR / 2)
    response = submit(own, new, **TYPED, weeks=4)
    assert "already has a session on Saturday, 29 May 2077, 15:00–16:00 WIB" in response.text
    assert Slot.objects.count() == 1


def test_class_may_be_shared_by_cohorts_but_is_not_published_twice(own, new, course, mentor):
    later = course.cohorts.create(name="Cohort 2", starts_on=START.date())
    make_slot(later, mentor, capacity=None)
    statuses = [submit(own, new, **TYPED, is_class="on").status_code for _ in range(2)]
    assert statuses == [302, 200]
    assert Slot.objects.count() == 2


def test_editing_one_week_leaves_the_others(own, weekly):
    submit(own, edit(weekly[1]), time="15:30")
    assert stored("starts_at") == [START, START + WEEK + HOUR, START + 2 * WEEK, START + 3 * WEEK]


def test_following_weeks_take_only_what_was_changed(own, weekly):
    submit(own, edit(weekly[2]), place="Ruang 2")
    submit(own, edit(weekly[1]), day="2077-05-29", minutes=30, capacity=4, and_following="on")

    assert stored("starts_at") == [START + weeks * WEEK for weeks in (0, 2, 3, 4)]
    assert stored("ends_at")[-1] == START + 4 * WEEK + HOUR / 2
    assert stored("capacity") == [1, 4, 4, 4]
    assert stored("place") == ["", "", "Ruang 2", ""]


def test_refusal_in_a_later_week_changes_and_sends_nothing(own, weekly, student, inbox):
    book(student, weekly[3].pk)
    inbox.take()
    response = submit(own, edit(weekly[0]), title="Kelas", is_class="on", and_following="on")
    assert "can’t become a live class" in response.text
    assert stored("title") == ["Konsultasi"] * 4
    assert inbox.take() == []


def test_form_left_open_does_not_undo_a_move(own, slot):
    stale = Filled(own.get(edit(slot))).values
    edit_series(slot, SlotEdit({"capacity": 7}, start=START + DAY))
    own.post(edit(slot), stale | {"place": "Ruang 2"})
    slot.refresh_from_db()
    assert (slot.starts_at, slot.capacity, slot.place) == (START + DAY, 7, "Ruang 2")


def test_cancelling_one_or_the_following(own, weekly):
    own.post(reverse("cancel-slot", args=[weekly[0].pk]))
    own.post(reverse("cancel-slot", args=[weekly[2].pk]), {"and_following": ""})
    assert stored("is_cancelled") == [True, False, True, True]
    assert own.get(edit(weekly[0])).status_code == 302


def test_recording_is_added_to_one_finished_class_which_cannot_be_cancelled(own, weekly):
    pass_time(weekly[0], -DAY)
    submit(own, edit(weekly[0]), recording_url="https://video.example.com/1", and_following="on")
    own.post(reverse("cancel-slot", args=[weekly[0].pk]))
    assert stored("recording_url") == ["https://video.example.com/1", "", "", ""]
    assert not any(stored("is_cancelled"))
    assert stored("sequence") == [0] * 4


def test_only_an_editor_chooses_the_mentor(client_of, own, new, course, editor, mentor, student):
    colleague = enrol("colleague", course, Role.MENTOR)
    submit(own, new, **TYPED, mentor=colleague.pk)
    submit(client_of(editor), new, **TYPED, mentor=colleague.pk)
    refused = submit(client_of(editor), new, **TYPED, mentor=student.pk)
    assert errors_shown(refused) == {"mentor": "invalid_choice"}
    assert stored("mentor") == [mentor.pk, colleague.pk]


def test_mentor_can_edit_a_slot_that_has_no_mentor(own, cohort):
    submit(own, edit(make_slot(cohort, None)), place="Aula")
    assert stored("place") == ["Aula"]
