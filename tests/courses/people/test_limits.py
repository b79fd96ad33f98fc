from datetime import timedelta

import pytest
import time_machine

from courses.models import JoinLink
from tests.conftest import PASSWORD
from tests.courses.people.conftest import at_once, browser_of

LOGIN = "/accounts/login/"


def sign_in(email, password, **request):
    return browser_of().post(LOGIN, {"login": email, "password": password}, **request)


def test_five_wrong_passwords_lock_an_address_for_five_minutes(student, classmate):
    for n in range(5):
        sign_in(student.email.title(), "wrong", REMOTE_ADDR=f"192.0.2.{n}", HTTP_HOST=f"[::1]:{n}")
    assert sign_in(student.email, PASSWORD).status_code == 200
    assert {sign_in(classmate.email, PASSWORD).status_code for _ in range(6)} == {302}
    with time_machine.travel(timedelta(minutes=5, seconds=1)):
        assert sign_in(student.email, PASSWORD).status_code == 302


def test_guessing_in_parallel_gains_nothing(site):
    pages = at_once(lambda n: sign_in("nobody@example.com", f"guess{n}").text, range(8))
    assert sum("Too many" not in page for page in pages) == 5


def test_the_admin_and_the_join_page_are_no_way_round(student, editor, cohort):
    link = JoinLink.objects.create(cohort=cohort)
    form = {
        "name": "x",
        "email": student.email,
        "password": "not-this-one",
        "again": "not-this-one",
    }
    for _ in range(5):
        browser_of().post(link.path, form)
    right = {"password": PASSWORD, "again": PASSWORD}
    assert "Too many wrong passwords" in browser_of().post(link.path, form | right).text
    assert "Too many wrong passwords" in sign_in(student.email, PASSWORD).text
    page = browser_of().post("/admin/login/", {"username": editor.email, "password": PASSWORD})
    assert page.url.startswith(LOGIN)


@pytest.mark.parametrize(
    ("path", "most"),
    [(LOGIN, 120), ("/accounts/password/reset/", 20), ("/accounts/password/set/x/", 60), ("", 60)],
)
def test_each_form_has_a_limit_by_ip_address(cohort, inbox, settings, path, most):
    settings.ALLAUTH_TRUSTED_PROXY_COUNT = 1
    path, client = path or JoinLink.objects.create(cohort=cohort).path, browser_of()

    def is_refused(n, address="192.0.2.1"):
        form = {"email": f"{n}@example.com", "login": f"{n}@example.com", "password": "x"}
        # What a client writes into the header comes before what the proxy adds.
        headers = {"X-Forwarded-For": f"198.51.100.{n}, {address}"}
        return "Too many" in client.post(path, form, headers=headers).text

    with time_machine.travel(timedelta(0), tick=False):
        assert [is_refused(n) for n in range(most + 1)] == [False] * most + [True]
        assert not is_refused(0, "192.0.2.2")
