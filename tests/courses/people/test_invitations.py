from datetime import timedelta

import pytest
import time_machine
from django.core.exceptions import ValidationError
from django.db import transaction

from courses.models import ApiToken, Mail, Role, School, User
from courses.people.enrolments import enrol
from courses.people.passwords import mailed_link, redeem_link
from tests.conftest import PASSWORD
from tests.courses.people.conftest import (
    NEW_PASSWORD,
    act,
    at_once,
    browser_of,
    link_in,
    set_password,
)
from tests.courses.responses import errors_shown
from tests.smtp import text_of

RESET = "/accounts/password/reset/"


def invite(course, email="new@example.com", role=Role.STUDENT):
    return enrol(email, "Contoh O'Baru", course, role, None).enrolment


def test_an_invitation_sets_a_password_once(course, inbox):
    invite(course, " New@Example.com ")
    [mail] = inbox.take()
    link, client = link_in(text_of(mail)), browser_of()
    assert (mail["To"], mail["Subject"]) == ("new@example.com", f"Welcome to {course.title}")
    assert "Contoh O'Baru" in text_of(mail)

    assert client.get(link).status_code == 200
    assert errors_shown(set_password(link, "password123")) == {"password": "password_too_common"}
    mistyped = client.post(link, {"password": NEW_PASSWORD, "again": "x"})
    assert list(errors_shown(mistyped)) == ["again"]
    set_password(link, client=client)

    assert client.get("/courses/uji/").status_code == 200
    assert set_password(link, "yet-another-one").status_code == 410
    assert User.objects.get().check_password(NEW_PASSWORD)


def test_of_simultaneous_uses_of_a_link_one_works(course):
    token = mailed_link(invite(course).user).split("/")[-2]
    results = at_once(lambda n: redeem_link(token, f"{NEW_PASSWORD}{n}"), range(4))
    [winner] = [n for n, person in enumerate(results) if person]
    assert User.objects.get().check_password(f"{NEW_PASSWORD}{winner}")


def test_an_invitation_lasts_two_weeks_and_a_reset_link_a_day(course, student):
    for person, days in [(invite(course).user, 14), (student, 1)]:
        link = link_in(mailed_link(person))
        for minutes, status in [(-1, 200), (1, 410)]:
            with time_machine.travel(timedelta(days=days, minutes=minutes)):
                assert browser_of().get(link).status_code == status


def test_a_damaged_link_or_a_closed_account_gets_an_explanation(student):
    link = link_in(mailed_link(student))
    for damaged in (link[:-4] + "/", "/accounts/password/set/%00é:x:y/"):
        assert set_password(damaged).status_code == 410
    User.objects.update(is_active=False)
    assert set_password(link).status_code == 410


def test_repeating_or_rolling_back_an_enrolment_sends_nothing(course, inbox):
    with transaction.atomic():
        invite(course)
        transaction.set_rollback(True)
    assert (inbox.take(), User.objects.count()) == ([], 0)
    at_once(invite, [course] * 4)
    assert (len(inbox.take()), course.enrolments.count()) == (1, 1)


def test_someone_with_a_password_is_told_but_gets_no_link(outsider, course, inbox):
    assert invite(course, outsider.email).user.name == outsider.name
    [mail] = inbox.take()
    assert "/courses/uji/" in text_of(mail)
    assert not link_in(text_of(mail))


@pytest.mark.parametrize("email", ["", "a@b.id\nBcc: c@d.id", "preview@pandu.invalid"])
def test_a_bad_address_is_refused(course, email):
    with pytest.raises(ValidationError):
        invite(course, email)
    assert not User.objects.exists()


def test_an_editor_resends_an_invitation_five_times_an_hour(course, editor, inbox):
    enrolment = invite(course)
    inbox.take()
    pages = [act(editor, "mail_links", [enrolment]) for _ in range(6)]
    mails = inbox.take()
    assert (len(mails), "Not sent to new@example.com" in pages[-1].text) == (5, True)
    assert set_password(link_in(text_of(mails[-1]))).status_code == 302
    assert set_password(link_in(text_of(mails[0]))).status_code == 410


def test_a_reset_ends_other_sessions_and_revokes_tokens(student, inbox, settings):
    settings.PANDU_URL = "https://kelas.example.com"
    elsewhere = browser_of(student)
    ApiToken.objects.issue(student, "script")
    browser_of().post(RESET, {"email": student.email.upper()}, HTTP_HOST="localhost:1")
    [mail] = inbox.take()
    assert "https://kelas.example.com/accounts/" in text_of(mail)

    set_password(link_in(text_of(mail)))
    student.refresh_from_db()
    assert student.check_password(NEW_PASSWORD)
    assert (elsewhere.get("/").status_code, student.api_tokens.count()) == (302, 0)


def test_the_reset_page_does_not_tell_who_has_an_account(student, inbox):
    def answers(email):
        pages = [browser_of().post(RESET, {"email": email}) for _ in range(6)]
        bodies = [page.text.partition("<main")[2].replace(email, "") for page in pages]
        return [page.status_code for page in pages], bodies

    known = answers(student.email)
    assert known == answers("nobody@example.com")
    assert known[0] == [200] * 5 + [429]
    assert {mail["To"] for mail in inbox.take()} == {student.email}


def test_without_smtp_the_reset_page_says_whom_to_ask(student):
    School.objects.create(pk=1, whatsapp_url="https://wa.me/6281200000000")
    assert RESET in browser_of().get("/accounts/login/").text
    page = browser_of().post(RESET, {"email": student.email})
    assert not page.context["can_mail"]
    assert "https://wa.me/6281200000000" in page.text
    assert not Mail.objects.exists()
    assert User.objects.get().check_password(PASSWORD)
