"""Where people, dates, mentoring and the admin meet."""

from datetime import date

import pytest
from django.test import Client

from budgets.models import LedgerEntry
from courses.completion import record_read
from courses.mentoring.agenda import agenda
from courses.mentoring.bookings import BookingRefused, RefusalReason, book
from courses.models import Course, Enrolment, Lesson, Role, User
from courses.notices import announce
from tests.courses.admin.forms import edit, page_of
from tests.courses.folders import write
from tests.courses.mentoring.planning import DAY, START, make_slot
from tests.courses.responses import errors_shown
from transfer.imports.pipeline import import_course


def client_of(user, language="en"):
    client = Client(headers={"Accept-Language": language})
    client.force_login(user)
    return client


@pytest.fixture
def owner(site):
    return client_of(User.objects.create_superuser("owner@example.com"))


def test_student_of_an_unpublished_course_is_told_that_it_is_not_open(course, student):
    Course.objects.update(is_published=False)
    for url in ["/", course.get_absolute_url()]:
        assert "This course is not open at the moment" in client_of(student).get(url).text


def test_suspended_student_is_told_so_at_a_bookmarked_lesson(course, student):
    student.enrolments.update(is_suspended=True)
    response = client_of(student).get(course.lessons.first().get_absolute_url())
    assert (response.status_code, "paused or has ended" in response.text) == (404, True)


def test_student_view_ends_with_the_teaching_of_that_cohort(course, cohort, mentor, editor):
    page = announce(course, cohort, editor, "Kelas", "Besok.").page
    client = client_of(mentor)
    client.post(f"/cohorts/{cohort.pk}/view-as-student/")
    later = course.cohorts.create(name="Mei", starts_on=date(2030, 5, 1))
    Enrolment.objects.filter(user=mentor).update(role=Role.STUDENT, cohort=later)

    [desk] = client.get("/").context["desks"]

    assert desk.overview.cohort == later
    assert client.get(page.get_absolute_url()).status_code == 404


@pytest.mark.parametrize("change", [{"is_suspended": True}, {"ends_at": START - DAY}])
def test_slot_whose_mentor_has_left_takes_no_booking(cohort, mentor, student, editor, change):
    slot, kept = make_slot(cohort, mentor), make_slot(cohort, None, START + DAY)
    mentor.enrolments.update(**change)

    with pytest.raises(BookingRefused) as refusal:
        book(student, slot.pk)

    assert refusal.value.reason is RefusalReason.NO_MENTOR
    assert [each.slot for each in agenda(student, cohort).offered] == [kept]
    schedule = client_of(editor).get(f"/cohorts/{cohort.pk}/schedule/")
    assert schedule.context["deserted"] == {slot.pk}


def test_deactivated_account_frees_its_seats(cohort, mentor, student, owner):
    book(student, make_slot(cohort, mentor).pk)
    edit(owner, student).save(is_active=[])
    assert not student.bookings.held()


@pytest.mark.parametrize("day", ["0001-01-01", "9999-12-31"])
def test_release_date_that_no_page_could_show_is_refused(course, editor, day):
    form = edit(client_of(editor), course.lessons.first())
    refused = form.refused(release_at_0=day, release_at_1="00:00")
    assert list(errors_shown(refused.response)) == ["release_at"]


def test_deleting_a_person_or_a_course_says_what_goes_with_it(
    chat, provider, course, student, mentor, owner
):
    provider.says("Funnel adalah tahapan menuju pembelian [1].")
    chat.ask("apa itu funnel?")
    book(student, make_slot(course.cohorts.get(), mentor).pk)
    record_read(student, course.lessons.first())
    for row in [mentor, course, student]:
        assert "conversations. To keep those" in owner.get(page_of(row, "delete")).text
        assert owner.post(page_of(row, "delete"), {"post": "yes"}).status_code == 302
    assert not Lesson.pages.exists()
    assert LedgerEntry.objects.exists()


def test_import_that_takes_away_the_last_unread_lesson_finishes_the_module(site, tmp_path):
    course = import_course(write(tmp_path, {"m/a.md": "Satu.", "m/b.md": "Dua."}), "kecil").course
    reader = User.objects.create_user("reader@example.com")
    record_read(reader, course.lessons.first())
    import_course(write(tmp_path, {"m/b.md": None}), "kecil")
    assert reader.module_progress.get().finished_at


@pytest.mark.parametrize(("language", "zone"), [("id", "Asia/Jakarta"), ("en", "Asia/Bangkok")])
def test_indonesian_on_windows_gets_a_zone_with_an_indonesian_name(student, language, zone):
    client = client_of(student, language)
    client.cookies["zone"] = "Asia/Bangkok"
    client.get("/")
    assert User.objects.get(pk=student.pk).timezone == zone
