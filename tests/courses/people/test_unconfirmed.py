"""Access that is given to an address, and the ways in that a new password ends."""

from datetime import timedelta
from io import StringIO

import pytest
from django.contrib.auth.hashers import MD5PasswordHasher
from django.core.exceptions import PermissionDenied
from django.core.management import call_command
from django.test import Client
from django.utils import timezone

from courses.models import ApiToken, Course, Enrolment, JoinLink, User
from courses.people.passwords import mailed_link
from tests.conftest import PASSWORD
from tests.courses.people.conftest import (
    ENROLMENTS,
    NEW_PASSWORD,
    act,
    browser_of,
    link_in,
    set_password,
)
from tests.courses.people.test_joining import join
from transfer.tables.roster import import_roster

EMAIL, CHANGE = "new@example.com", "/accounts/password/"


class Holder:
    """Whoever typed the address into a join link."""

    def __init__(self, cohort):
        self.browser = browser_of()
        join(JoinLink.objects.create(cohort=cohort), EMAIL, PASSWORD, self.browser)
        self.user = User.objects.get(email=EMAIL)
        self.token = ApiToken.objects.issue(self.user, "skrip")

    def ways_in(self):
        signing_in = Client().post("/accounts/login/", {"login": EMAIL, "password": PASSWORD})
        ways = {
            "session": self.browser.get("/account/").status_code == 200,
            "token": works(self.token),
            "password": signing_in.status_code == 302,
        }
        return {name for name, is_open in ways.items() if is_open}


ALL = {"session", "token", "password"}


def works(token):
    headers = {"Authorization": f"Bearer {token}"}
    return Client(headers=headers).get("/api/v1/privacy/").status_code == 200


@pytest.fixture
def holder(cohort):
    return Holder(cohort)


@pytest.fixture
def paid(site):
    return Course.objects.create(slug="bayar", title="Berbayar").cohorts.get()


def by_admin(owner, cohort, role):
    form = {"email": EMAIL, "place": cohort.pk, "role": role}
    assert browser_of(owner).post(f"{ENROLMENTS}add/", form).status_code == 302


def by_api(owner, cohort, role):
    url = f"/api/v1/courses/{cohort.course.slug}/enrolments/"
    sent = browser_of(owner).post(url, {"email": EMAIL, "role": role}, "application/json")
    assert sent.json()["has_password"] is False


def by_roster(owner, cohort, role):
    import_roster(f"email,role\n{EMAIL},{role}\n".encode(), cohort)


@pytest.mark.parametrize("role", ["student", "mentor"])
@pytest.mark.parametrize("enrol", [by_admin, by_api, by_roster])
def test_an_enrolment_goes_to_whoever_has_the_address(holder, owner, paid, enrol, role):
    assert holder.ways_in() == ALL

    enrol(owner, paid, role)

    assert holder.ways_in() == set()
    reader = browser_of()
    copied = act(owner, "copy_links", paid.enrolments.all()).text
    set_password(link_in(copied), client=reader)
    assert reader.get("/courses/bayar/").status_code == 200


def test_enrolling_the_address_in_the_same_course_takes_the_account_too(holder, owner, cohort):
    by_api(owner, cohort, "student")
    assert holder.ways_in() == set()


def test_a_move_is_access_too(holder, owner, later):
    act(owner, "move", Enrolment.objects.all(), cohort=later.pk, apply="")
    assert holder.ways_in() == set()


@pytest.mark.parametrize(
    ("less", "more"),
    [
        ({"is_suspended": True}, {"is_suspended": False}),
        ({"ends_at": str(timezone.localdate() + timedelta(days=9))}, {"ends_at": None}),
    ],
)
def test_only_a_change_that_gives_access_takes_the_account(holder, owner, less, more):
    url = f"/api/v1/courses/uji/enrolments/{Enrolment.objects.get().pk}/"
    browser_of(owner).patch(url, less, "application/json")
    assert holder.ways_in() == ALL
    browser_of(owner).patch(url, more, "application/json")
    assert holder.ways_in() == set()


def test_another_join_link_takes_nothing(holder, paid):
    holder.browser.post(JoinLink.objects.create(cohort=paid).path)
    assert (holder.ways_in(), holder.user.enrolments.count()) == (ALL, 2)


@pytest.mark.parametrize("by", ["mail", "the owner"])
def test_a_confirmed_account_keeps_its_password(holder, owner, paid, by):
    if by == "mail":
        set_password(link_in(mailed_link(holder.user)))
    else:
        in_the_admin(holder, owner)
    by_admin(owner, paid, "student")
    assert User.objects.get(email=EMAIL).check_password(NEW_PASSWORD)


def test_a_request_that_began_before_gets_no_new_way_in(holder, owner, paid):
    by_api(owner, paid, "student")
    with pytest.raises(PermissionDenied):
        ApiToken.objects.issue(holder.user, "terlambat")


def on_the_page(holder, owner):
    form = {"oldpassword": PASSWORD, "password1": NEW_PASSWORD, "password2": NEW_PASSWORD}
    holder.browser.post(CHANGE, form)
    assert "session" in holder.ways_in()


def in_the_admin(holder, owner):
    form = {"password1": NEW_PASSWORD, "password2": NEW_PASSWORD, "usable_password": "true"}
    browser_of(owner).post(f"/admin/courses/user/{holder.user.pk}/password/", form)


def switched_off(holder, owner):
    form = {"usable_password": "false", "unset-password": ""}
    browser_of(owner).post(f"/admin/courses/user/{holder.user.pk}/password/", form)


def by_command(holder, owner):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("getpass.getpass", lambda prompt: NEW_PASSWORD)
        call_command("changepassword", EMAIL, stdout=StringIO())


@pytest.mark.parametrize("change", [on_the_page, in_the_admin, switched_off, by_command])
def test_tokens_end_with_the_password(holder, owner, change):
    others = ApiToken.objects.issue(owner, "lain")
    change(holder, owner)
    assert (works(holder.token), works(others)) == (False, True)


def test_tokens_outlive_a_stronger_hash_and_a_new_name(holder):
    weak = MD5PasswordHasher().encode(PASSWORD, "garam")
    User.objects.filter(email=EMAIL).update(password=weak)
    browser = browser_of()
    browser.post("/accounts/login/", {"login": EMAIL, "password": PASSWORD})
    browser.post("/account/profile/", {"name": "Lain", "timezone": "Asia/Jakarta"})

    stored = User.objects.get(email=EMAIL)
    assert (stored.password != weak, stored.name, works(holder.token)) == (True, "Lain", True)
