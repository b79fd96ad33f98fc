"""The roster follows that of a platform that others wrote."""

from dataclasses import replace

import pytest
from django.test import Client

from courses.models import Enrolment, Role, User
from courses.people.deletion import delete_account
from lms.lti import refresh
from lms.lti.refresh import refresh_context, refresh_soon
from lms.models import LinkedContext, Problem
from tests.lms.platform import INSTRUCTOR, LEARNER, OBSERVER, Lms, Reply
from tests.lms.services import Roster

GURU = {"user_id": "guru", "roles": [INSTRUCTOR]}


@pytest.fixture
def roster(lms, teacher):
    lms.fetch_tool_keys()
    return Roster(lms)


def follow(name="kelas-a", **options):
    context = LinkedContext.objects.get(context_id=name)
    refresh_soon(context)
    refresh_context(context.pk, **options)
    context.refresh_from_db()
    return context.roster_problem


def enrolled(name="kelas-a"):
    return Enrolment.objects.filter(cohort__lms_context__context_id=name)


def subs(rows):
    return set(rows.values_list("user__lms_identity__sub", flat=True))


def suspended():
    return subs(enrolled().filter(is_suspended=True))


def test_people_join_leave_and_come_back(lms, roster, mentor):
    ani = {"user_id": "ani", "roles": ["Learner"], "name": "Ani Contoh", "email": mentor.email}
    roster.lists(GURU, ani, "budi", "citra", "dewi", "eko", {"user_id": "ibu", "roles": [OBSERVER]})
    assert follow() == ""
    assert subs(enrolled().filter(role=Role.STUDENT)) == {"ani", "budi", "citra", "dewi", "eko"}
    assert subs(enrolled().filter(user__name="Ani Contoh").exclude(user=mentor)) == {"ani"}

    mentor.enrolments.update(cohort=enrolled()[0].cohort)
    enrolled().filter(user__lms_identity__sub="citra").update(is_suspended=True)
    delete_account(User.objects.get(lms_identity__sub="eko"))
    inactive = {"user_id": "budi", "roles": [LEARNER], "status": "Inactive"}
    roster.lists({**GURU, "roles": [OBSERVER]}, inactive, "citra", "dewi", "eko")
    assert follow() == ""
    assert suspended() == {"guru", "ani", "budi", "citra"}
    assert mentor.enrolments.get().is_active

    lms.launch(Client(), sub="ani")
    assert "ani" not in suspended()
    roster.lists(GURU, "ani", "budi", "citra", "eko", {**GURU, "user_id": "dewi"}, "dewi")
    follow()
    assert suspended() == {"citra"}
    assert subs(enrolled().filter(role=Role.MENTOR)) == {"guru", "dewi", None}
    assert "eko" not in subs(enrolled())
    lms.launch(Client(), sub="eko")
    assert "eko" in subs(enrolled())


def test_a_teacher_whom_the_roster_always_lists_as_a_student_stays_a_mentor(lms, roster):
    """Such as Moodle's non-editing teacher."""
    roster.lists(GURU, "asisten")
    follow()
    lms.launch(Client(), sub="asisten", roles=[INSTRUCTOR])
    roster.lists("guru", "asisten")
    follow()
    assert (subs(enrolled().filter(role=Role.MENTOR)), suspended()) == ({"asisten"}, set())

    roster.lists(GURU)
    follow()
    assert suspended() == {"asisten"}
    roster.lists(GURU, "asisten")
    follow()
    assert subs(enrolled().filter(role=Role.MENTOR)) == {"guru"}


def test_an_empty_partial_or_failed_roster_suspends_nobody(lms, roster, teacher):
    everyone = [GURU, "ani", "budi", "citra", "dewi"]
    roster.lists(*everyone)
    follow()
    first = f"{lms.url}/kelas-a/members"

    def second_page(change):
        return lambda page, reply: change(reply) if page == 2 else reply

    def leads_to(url):
        return second_page(lambda reply: replace(reply, headers={"Link": f'<{url}>; rel="next"'}))

    with Lms() as other:
        for tamper, problem in (
            (lambda page, reply: Reply({"members": []}), Problem.EMPTY),
            (lambda page, reply: Reply("", 401), Problem.NOT_ALLOWED),
            (lambda page, reply: replace(reply, headers={}), Problem.MANY_MISSING),
            (second_page(lambda reply: Reply("", 503)), Problem.UNREACHABLE),
            (second_page(lambda reply: Reply("")), Problem.MALFORMED),
            (second_page(lambda reply: Reply({"errors": ["busy"]})), Problem.MALFORMED),
            (second_page(lambda reply: Reply({"members": [{}]})), Problem.MALFORMED),
            (second_page(lambda r: Reply(r.body | {"context": {"id": "b"}})), Problem.MALFORMED),
            (leads_to(first), Problem.MALFORMED),
            (leads_to(f"{other.url}/members"), Problem.MALFORMED),
        ):
            roster.tamper = tamper
            assert (follow(), suspended()) == (problem, set())
        assert other.calls == []

    # Ani leaves after the first page, which moves Budi onto it.
    roster.tamper = lambda page, reply: roster.lists(GURU, *everyone[2:]) or reply
    assert (follow(), suspended()) == ("", set())

    roster.tamper = lambda page, reply: reply
    roster.lists(GURU)
    assert (follow(), suspended()) == (Problem.MANY_MISSING, set())
    assert teacher.get(f"/cohorts/{enrolled()[0].cohort_id}/lms/").context["needs_confirmation"]
    assert User.objects.get(lms_identity__sub="guru").notifications.count() == 1
    assert (follow(is_confirmed=True), suspended()) == ("", set(everyone[1:]))


def test_a_student_of_two_linked_courses_moves_only_after_leaving_one(lms, roster, course):
    lms.link(course, context="kelas-b")
    other = Roster(lms, "kelas-b")
    for each in (roster, other):
        each.lists(GURU, "ani")
        follow(each.context)
    assert subs(enrolled("kelas-b")) == {"guru"}

    roster.lists(GURU)
    follow()
    follow("kelas-b")

    assert (subs(enrolled()), subs(enrolled("kelas-b").active())) == ({"guru"}, {"guru", "ani"})


def test_a_reading_spares_the_person_whose_launch_began_it(lms, platform, course, monkeypatch):
    """Moodle launches a manager as a teacher, and lists only those who are enrolled."""
    queued = []
    monkeypatch.setattr(refresh, "queue_on_commit", lambda task, *args: queued.append(args))
    lms.fetch_tool_keys()
    Roster(lms).lists(GURU, "ani")
    manager = lms.link(course, sub="manajer", is_deep_linking=True)
    refresh_context(*queued.pop())
    assert subs(enrolled()) == {"manajer", "guru", "ani"}
    assert manager.post("/lti/place/", {"targets": "course"}).status_code == 200

    lms.launch(manager, sub="manajer", roles=[INSTRUCTOR], line_item=f"{lms.url}/item")
    refresh_context(*queued.pop())
    assert suspended() == set()
    follow()
    assert suspended() == {"manajer"}


def test_a_suspension_by_staff_outlasts_a_change_of_role(lms, teacher):
    enrolled().update(is_suspended=True)
    for role in (LEARNER, INSTRUCTOR):
        lms.launch(Client(), sub="guru", roles=[role])
        assert (suspended(), enrolled().active().count()) == ({"guru"}, 0)
