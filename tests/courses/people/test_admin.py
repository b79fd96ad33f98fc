from datetime import timedelta

from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from courses.mentoring.bookings import book
from courses.models import Cohort, Enrolment, JoinLink, Role, User
from tests.conftest import enrol
from tests.courses.people.conftest import ENROLMENTS, act, browser_of
from tests.courses.responses import errors_shown, message_levels

COHORTS, LINKS = "/admin/courses/cohort/", "/admin/courses/joinlink/"


def test_an_editor_invites_someone_with_an_end_date(editor, cohort, later, inbox):
    form = {"email": "New@example.com", "place": cohort.pk, "role": "student"}
    client = browser_of(editor)
    client.post(f"{ENROLMENTS}add/", form | {"ends_at_0": "2098-05-15"})
    ends_at = timezone.localtime(cohort.enrolments.get().ends_at)
    assert (f"{ends_at:%F %R}", len(inbox.take())) == ("2098-05-15 23:59", 1)
    assert "__all__" in errors_shown(client.post(f"{ENROLMENTS}add/", form | {"place": later.pk}))
    assert "2099" in client.post(f"{ENROLMENTS}add/", form | {"ends_at_0": "9999-12-31"}).text


def test_without_smtp_a_new_enrolment_leads_to_its_link(editor, cohort):
    form = {"email": "new@example.com", "place": cohort.pk, "role": "editor"}
    page = browser_of(editor).post(f"{ENROLMENTS}add/", form, follow=True)
    assert 'name="action" value="copy_links"' in page.text
    assert User.objects.get(email="new@example.com").is_editor


def test_a_moved_student_keeps_progress_and_gives_up_seats(student, editor, cohort, later):
    module = cohort.course.modules.create(title="Dasar")
    student.module_progress.create(module=module, finished_at=timezone.now())
    start = timezone.now() + timedelta(days=2)
    slot = cohort.slots.create(starts_at=start, ends_at=start + timedelta(hours=1), capacity=1)
    book(student, slot.pk)

    client = browser_of(editor)
    client.post(f"{ENROLMENTS}{student.enrolments.get().pk}/change/", {"cohort": later.pk})
    assert student.enrolments.get().cohort == later
    assert student.module_progress.get().finished_at
    assert not slot.bookings.held().exists()


def test_many_are_changed_at_once_or_not_at_all(student, classmate, editor, cohort, later):
    both = cohort.course.enrolments.filter(role=Role.STUDENT)
    assert "Cohort 2" in act(editor, "move", both).text
    everyone = Enrolment.objects.all()
    assert message_levels(act(editor, "move", everyone, apply="", cohort=later.pk)) == ["error"]
    assert later.enrolments.count() == 0
    act(editor, "move", both, apply="", cohort=later.pk)
    assert later.enrolments.count() == 2

    def listed(state):
        return browser_of(editor).get(ENROLMENTS, {"state": state}).context["cl"].result_count

    act(editor, "suspend", both)
    assert (listed("suspended"), listed("active")) == (2, 1)
    act(editor, "resume", both)
    act(editor, "set_end", both[:1], apply="", ends_at_0="2020-01-01")
    assert [listed(state) for state in ("suspended", "ended", "active", "invited")] == [0, 1, 2, 0]


def test_a_mentor_is_not_moved_onto_themselves(mentor, editor, cohort, later):
    second = later.enrolments.create(user=mentor, course=later.course, role=Role.MENTOR)
    page = browser_of(editor).post(f"{ENROLMENTS}{second.pk}/change/", {"cohort": cohort.pk})
    assert "cohort" in errors_shown(page)


def test_an_editor_cannot_change_their_own_enrolment(editor):
    own, client = editor.enrolments.get(), browser_of(editor)
    assert client.get(f"{ENROLMENTS}{own.pk}/change/").status_code == 200
    for action in ("change", "delete"):
        assert client.post(f"{ENROLMENTS}{own.pk}/{action}/", {"post": "yes"}).status_code == 403
    act(editor, "suspend", [own])
    act(editor, "delete_selected", [own], post="yes")
    assert editor.enrolments.active().exists()


def test_an_editor_reaches_only_their_own_courses_people(student, mentor, outsider, cohort):
    link, enrolment = JoinLink.objects.create(cohort=cohort), student.enrolments.get()
    client = browser_of(outsider)
    for listing, row in [(ENROLMENTS, enrolment), (COHORTS, cohort), (LINKS, link)]:
        for page in (listing, f"{listing}add/", f"{ENROLMENTS}?cohort={cohort.pk}"):
            text = client.get(page).text
            assert not any(each in text for each in (student.email, "Coba", link.code))
        for page in ("change", "history", "delete"):
            assert client.get(f"{listing}{row.pk}/{page}/").status_code == 302
        assert browser_of(mentor).get(listing).status_code == 302

    client.post(
        f"{ENROLMENTS}add/", {"email": outsider.email, "place": cohort.pk, "role": "editor"}
    )
    client.post(f"{LINKS}add/", {"cohort": cohort.pk, "seats": 1, "expires_at_0": "2098-01-01"})
    client.post(
        f"{COHORTS}add/", {"course": cohort.course_id, "name": "x", "starts_on": "2030-1-1"}
    )
    act(outsider, "suspend", [enrolment])
    assert student.email not in act(outsider, "copy_links", [enrolment]).text
    counts = [
        rows.count() for rows in (Enrolment.objects.active(), JoinLink.objects, Cohort.objects)
    ]
    assert counts == [3, 1, 2]


def test_cohorts_are_added_and_only_a_spare_one_deleted(editor, cohort):
    client = browser_of(editor)

    def delete(each):
        return client.post(f"{COHORTS}{each.pk}/delete/", {"post": "yes"})

    assert "at least one cohort" in delete(cohort).text
    form = {"course": cohort.course_id, "name": " Batch  2", "starts_on": "2030-01-07"}
    client.post(f"{COHORTS}add/", form)
    assert list(errors_shown(client.post(f"{COHORTS}{cohort.pk}/change/", form))) == ["name"]
    second = Cohort.objects.get(name="Batch 2")
    enrol("pupil", cohort.course, cohort=second)
    assert "still has people" in delete(second).text
    delete(cohort)
    assert Cohort.objects.get() == second


def test_a_join_link_is_made_shown_and_resized(editor, cohort, settings):
    settings.PANDU_URL = "https://kelas.example.com"
    client, form = browser_of(editor), {"seats": 5, "expires_at_0": "2098-01-01"}
    page = client.post(f"{LINKS}add/", form | {"cohort": cohort.pk}, follow=True)
    link = JoinLink.objects.get()
    assert f"https://kelas.example.com{link.path}" in page.text
    JoinLink.objects.update(taken=3)
    change = f"{LINKS}{link.pk}/change/"
    assert "3 seats are taken" in client.post(change, form | {"seats": 2}).text
    client.post(change, form | {"seats": 3})
    assert JoinLink.objects.get().is_full


def test_the_list_of_people_takes_no_more_queries_as_it_grows(student, editor, course):
    client = browser_of(editor)

    def queries():
        with CaptureQueriesContext(connection) as made:
            client.get(ENROLMENTS)
        return len(made)

    queries()
    few = queries()
    for n in range(5):
        enrol(f"pupil{n}", course)
    assert queries() == few
