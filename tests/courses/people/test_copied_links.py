"""Whoever copies a link can sign in as that person, so it must give an editor nothing new."""

import pytest
from django.contrib.admin.models import LogEntry

from courses.models import ApiToken, JoinLink, Role, User
from courses.people.enrolments import enrol
from courses.people.join_links import sign_up_and_join
from courses.people.passwords import mailed_link
from tests.conftest import PASSWORD
from tests.courses.people.conftest import NEW_PASSWORD, act, browser_of, link_in, set_password
from tests.courses.responses import message_levels

NEW = "new@example.com"


def add(course, email=NEW, role=Role.STUDENT):
    return enrol(email, "", course, role, None).enrolment


def copy(staff, enrolment):
    return link_in(act(staff, "copy_links", [enrolment]).text)


def has_password():
    return User.objects.get(email=NEW).has_usable_password()


@pytest.fixture
def other_course(outsider):
    return outsider.enrolments.get().course


def test_an_editor_copies_an_invitation_and_later_a_reset_link(course, editor):
    enrolment = add(course)
    for password in (PASSWORD, NEW_PASSWORD):
        set_password(copy(editor, enrolment), password)
        assert User.objects.get(email=NEW).check_password(password)
    assert LogEntry.objects.filter(user=editor, object_id=enrolment.pk).count() == 2


def test_many_links_come_as_a_table(course, editor):
    chosen = [add(course, f"{n}@example.com") for n in range(3)]
    rows = act(editor, "copy_links", chosen, download="").text.splitlines()
    assert len({link_in(row) for row in rows[1:]}) == 3


def test_enrolling_someone_elses_address_gives_no_link(course, editor, owner, ops, other_course):
    theirs = add(other_course, "theirs@example.com")
    former = add(other_course, "former@example.com")
    former.delete()
    for person in (owner, ops, theirs.user, former.user, User.objects.get(name__contains="outs")):
        enrolment = add(course, person.email)
        assert copy(editor, enrolment) is None
        assert not link_in(act(editor, "copy_links", [enrolment], download="").text)
        assert copy(owner, enrolment)


def test_no_reset_link_for_another_editor_or_when_mail_works(course, editor, settings):
    colleague, pupil = add(course, role=Role.EDITOR), add(course, "pupil@example.com")
    set_password(copy(editor, colleague))
    assert copy(editor, colleague) is None

    settings.PANDU_SMTP_URL = "smtp://127.0.0.1"
    set_password(copy(editor, pupil))
    assert copy(editor, pupil) is None


def test_a_copied_link_dies_when_either_role_changes(course, editor, other_course):
    first, second = (copy(editor, add(course, email)) for email in (NEW, "second@example.com"))
    add(other_course)
    assert [browser_of().get(link).status_code for link in (first, second)] == [410, 200]
    editor.enrolments.update(is_suspended=True)
    assert set_password(second).status_code == 410


def test_an_account_opened_in_advance_gains_no_staff_role_elsewhere(course, editor, other_course):
    held = browser_of()
    set_password(copy(editor, add(course)), client=held)
    ApiToken.objects.issue(User.objects.get(email=NEW), "kept")
    add(course, role=Role.MENTOR)
    assert has_password()

    add(other_course, role=Role.EDITOR)
    assert (has_password(), held.get("/").status_code, ApiToken.objects.count()) == (False, 302, 0)


def test_a_password_set_by_mail_survives_a_new_role(course, other_course):
    set_password(link_in(mailed_link(add(course).user)))
    add(other_course, role=Role.EDITOR)
    assert has_password()


def test_an_address_typed_into_a_join_link_gains_no_site_role(cohort, owner):
    person = sign_up_and_join(JoinLink.objects.create(cohort=cohort), NEW, "Contoh", PASSWORD)
    form = {"email": NEW, "is_active": "on", "is_superuser": "on"}
    form |= {"enrolments-TOTAL_FORMS": 0, "enrolments-INITIAL_FORMS": 0}
    page = browser_of(owner).post(f"/admin/courses/user/{person.pk}/change/", form, follow=True)
    assert ("warning" in message_levels(page), has_password()) == (True, False)
