import pytest
from django.utils import timezone

from courses.models import Course, JoinLink, Role, User
from courses.people.enrolments import enrol
from tests.conftest import PASSWORD
from tests.courses.people.conftest import NEW_PASSWORD, at_once, browser_of
from tests.courses.responses import errors_shown


@pytest.fixture
def link(cohort):
    return JoinLink.objects.create(cohort=cohort, seats=2)


def join(link, email="new@example.com", password=NEW_PASSWORD, client=None, name="Contoh Baru"):
    form = {"name": name, "email": email, "password": password, "again": password}
    return (client or browser_of()).post(link.path, form)


def taken():
    return JoinLink.objects.get().taken


def test_a_newcomer_joins_the_links_cohort_and_not_the_newest(link, later):
    client = browser_of()
    assert join(link, client=client, name=" Contoh\x00  Baru ").url == "/courses/uji/"
    assert client.get("/courses/uji/").status_code == 200
    enrolment = link.cohort.enrolments.get()
    assert (enrolment.user.name, enrolment.role, taken()) == ("Contoh Baru", Role.STUDENT, 1)


def test_a_signed_in_person_joins_with_a_button(link, outsider):
    client = browser_of(outsider)
    assert (outsider.email in client.get(link.path).text, taken()) == (True, 0)
    assert [client.post(link.path).url for _ in range(2)] == ["/courses/uji/"] * 2
    assert (client.get(link.path).context["obstacle"], taken()) == ("already_in", 1)


def test_an_existing_account_needs_its_own_password(link, outsider):
    invited = enrol("invited@example.com", "", Course.objects.get(slug="lain"), Role.EDITOR, None)
    for person in (outsider, invited.enrolment.user):
        assert list(errors_shown(join(link, person.email))) == ["email"]
        assert User.objects.get(pk=person.pk).password == person.password
    assert taken() == 0
    assert (join(link, outsider.email, PASSWORD).status_code, taken()) == (302, 1)


def test_twenty_race_for_two_seats(link):
    pages = at_once(lambda n: join(link, f"{n}@example.com"), range(20))
    assert sorted(page.status_code for page in pages) == [302] * 2 + [410] * 18
    assert (taken(), link.cohort.enrolments.count(), User.objects.count()) == (2, 2, 2)


def test_a_double_tap_on_the_last_seat_signs_in_both_times(link):
    JoinLink.objects.update(seats=1)
    assert [page.url for page in at_once(join, [link] * 2)] == ["/courses/uji/"] * 2


def test_an_expired_link_admits_nobody_and_names_no_account(link, outsider):
    JoinLink.objects.update(expires_at=timezone.now())
    for page in (join(link), join(link, outsider.email), browser_of(outsider).post(link.path)):
        assert (page.status_code, page.context["obstacle"]) == (410, "expired")
    assert (taken(), User.objects.count()) == (0, 1)
    assert "withdrawn" in browser_of().get("/join/0123/").text


def test_a_link_neither_moves_nor_reinstates(student, later):
    link, client = JoinLink.objects.create(cohort=later), browser_of(student)
    client.post(link.path)
    student.enrolments.update(is_suspended=True)
    assert client.post(link.path).context["obstacle"] == "on_hold"
    assert (taken(), later.enrolments.count(), student.enrolments.active().count()) == (0, 0, 0)


def test_bad_input_takes_no_seat(link):
    wrong = [{"name": " "}, {"name": "x" * 151}, {"email": "x"}, {"password": "12345678"}]
    for fault in [*wrong, {"email": "preview@pandu.invalid"}]:
        assert len(join(link, **fault).context["form"].errors) == 1
    assert (taken(), User.objects.count()) == (0, 0)


def test_joining_before_the_course_is_published(link):
    Course.objects.update(is_published=False)
    assert (join(link).url, taken()) == ("/", 1)
