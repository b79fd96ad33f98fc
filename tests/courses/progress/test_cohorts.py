from datetime import date, datetime
from zoneinfo import ZoneInfo

import pytest
import time_machine
from django.core.exceptions import ValidationError
from django.utils import timezone

from courses.access import cohort_for
from courses.completion import record_read
from courses.models import Course, Enrolment, Lesson, User
from tests.conftest import enrol

FUNNEL = "01-iklan/02-funnel"


def keys(user):
    return set(Lesson.objects.readable_by(user).values_list("key", flat=True))


@pytest.fixture
def later(course):
    return course.cohorts.create(name="Mei", starts_on=date(2030, 5, 1))


def test_a_course_starts_with_one_cohort_in_its_language(site):
    assert Course.objects.create(slug="baru", language="id").cohorts.get().name == "Angkatan 1"


def test_a_release_day_counts_from_each_cohorts_start_in_the_courses_zone(course, student, later):
    Course.objects.update(timezone="Asia/Jayapura")
    Lesson.objects.filter(key=FUNNEL).update(release_day=8)
    newcomer = enrol("newcomer", course, cohort=later)
    zone = ZoneInfo("Asia/Jayapura")

    with time_machine.travel(datetime(2030, 5, 7, 23, 59, tzinfo=zone)):
        assert FUNNEL in keys(student)
        assert FUNNEL not in keys(newcomer)
    with time_machine.travel(datetime(2030, 5, 8, 0, 0, tzinfo=zone)):
        assert FUNNEL in keys(newcomer)


def test_a_student_moves_with_their_progress(course, student, later, client):
    record_read(student, Lesson.objects.get(key=FUNNEL))
    student.enrolments.update(cohort=later)
    client.force_login(student)

    [desk] = client.get("/").context["desks"]

    assert (desk.overview.cohort, desk.overview.percent) == (later, 20)


def test_a_new_student_joins_the_newest_cohort_and_never_another_courses(course, later, outsider):
    assert enrol("newcomer", course).enrolments.get().cohort == later
    with pytest.raises(ValidationError, match="another course"):
        Enrolment.objects.create(
            user=outsider, course=outsider.enrolments.get().course, cohort=later
        )


def test_the_preview_student_follows_the_cohort_that_is_under_way(course, cohort, later):
    assert cohort_for(User.objects.preview_student(), course) == cohort


@pytest.mark.parametrize("change", [{"is_suspended": True}, {"ends_at": timezone.now()}])
def test_a_lapsed_enrolment_gives_no_access_and_the_home_page_says_why(student, client, change):
    student.enrolments.update(**change)
    client.force_login(student)

    assert not keys(student)
    assert client.get("/courses/uji/").status_code == 404
    assert "Your progress is kept" in client.get("/", headers={"Accept-Language": "en"}).text


def test_an_editor_views_the_course_as_a_student_and_comes_back(editor, cohort, client):
    Lesson.objects.filter(key=FUNNEL).update(release_day=8)
    address = f"/courses/uji/lessons/{FUNNEL}/"
    client.force_login(editor)
    assert client.get(address).status_code == 200

    began = client.post(f"/cohorts/{cohort.pk}/view-as-student/", {"next": "//example.com/"})
    assert began.url == "/courses/uji/"
    assert client.get(address).status_code == 404
    assert FUNNEL not in keys(User.objects.get(pk=editor.pk))  # as the chat loads them

    client.post("/view-as-staff/")
    assert client.get(address).status_code == 200


def test_times_show_in_the_browsers_zone_until_one_is_chosen(student, client):
    moment = datetime(2030, 5, 15, 14, 30, tzinfo=ZoneInfo("Asia/Jakarta"))
    Lesson.objects.filter(key=FUNNEL).update(release_at=moment)
    client.force_login(student)
    client.cookies["zone"] = "Asia/Makassar"
    assert "Rabu, 15 Mei 2030, 15.30 WITA" in client.get("/courses/uji/").text

    client.post("/account/profile/", {"name": "Contoh", "timezone": "Asia/Jayapura"})
    assert "Rabu, 15 Mei 2030, 16.30 WIT<" in client.get("/courses/uji/").text


def test_a_course_runs_without_its_assistant(chat, client, student):
    Course.objects.update(has_assistant=False)
    client.force_login(student)

    assert chat.send("Apa itu ROAS?").json()["code"] == "switched_off"
    for address in ("/", "/courses/uji/", f"/courses/uji/lessons/{FUNNEL}/"):
        assert "/chat/" not in client.get(address).text
