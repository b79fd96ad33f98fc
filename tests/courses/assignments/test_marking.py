from decimal import Decimal

from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from django.utils import timezone

from content.rubrics import Rubric
from courses import events
from courses.assignments.marks import Verdict, save_mark
from courses.assignments.status import WorkState, work_status
from courses.completion import record_read
from courses.models import Assignment, Enrolment, Mark, Role, Submission, User
from tests.conftest import enrol
from tests.courses.assignments.samples import criterion, hand_in
from tests.courses.quizzes.samples import signed_in

SECRET = "xilofon"


def open_marking(marker, work):
    """Open the page now, and give a function that sends its form later."""
    client, address = signed_in(marker), reverse("marking", args=[work.pk])
    shown = client.get(address).context["form"].initial
    hidden = {name: shown[name] for name in ("version", "digest")}
    return lambda **fields: client.post(address, hidden | fields)


def all_that_is_shown(student, assignment):
    client = signed_in(student)
    pages = [assignment.get_absolute_url(), assignment.course.get_absolute_url(), "/"]
    data = b"".join(client.get("/account/data/").streaming_content).decode()
    return " ".join([data, *(client.get(page).text for page in pages)])


def test_a_mark_is_held_released_and_corrected_and_keeps_its_rubric(
    assignment, student, mentor, editor, cohort, inbox, monkeypatch
):
    assignment.module.quizzes.update(is_required=False)
    for lesson in assignment.module.lessons.without_assignments():
        record_read(student, lesson)
    progress = student.module_progress.filter(module=assignment.module, finished_at__isnull=False)
    monkeypatch.setattr(events, "_hooks", [(emitted := []).extend])
    work = hand_in(student, assignment)
    inbox.take()
    first, second = open_marking(mentor, work), open_marking(editor, work)

    assert first(level_0=2, release="").context["form"].has_error("__all__", "undecided")
    first(level_0=1, level_1=1, remark_0=SECRET, feedback=SECRET)
    clash = second(level_0=0, level_1=0, feedback="Punyaku", release="")
    assert (clash.status_code, Mark.objects.get().score) == (409, 60)
    assert SECRET in clash.text
    assert "Punyaku" in clash.text

    assert SECRET not in all_that_is_shown(student, assignment)
    assert work_status(student, assignment, cohort).state is WorkState.WAITING
    assert inbox.take() == emitted == list(student.notifications.all()) == []
    # Not even as staff of their own cohort.
    Enrolment.objects.create(user=student, course=cohort.course, role=Role.MENTOR)
    assert signed_in(student).get(reverse("marking", args=[work.pk])).status_code == 404
    own = reverse("assignment-student", args=[cohort.pk, assignment.pk, student.pk])
    assert signed_in(student).get(own).status_code == 404
    queue = signed_in(student).get(reverse("marking-queue", args=[cohort.pk]), {"stage": "held"})
    assert not queue.context["page"]
    student.enrolments.filter(role=Role.MENTOR).delete()

    rubric = Rubric((criterion("Baru", (0, ""), (1, "")),))
    Assignment.objects.update(criteria=rubric.as_json(), pass_mark=50)
    open_marking(mentor, work)(level_0=1, level_1=1, remark_0=SECRET, feedback=SECRET, release="")
    assert work_status(student, assignment, cohort).state is WorkState.FAILED
    assert not progress.exists()
    assert SECRET in signed_in(student).get(assignment.get_absolute_url()).text

    correct = open_marking(editor, work)
    assert correct(level_0=2, level_1=1).context["form"].has_error("reason")
    correct(level_0=2, level_1=1, reason="Salah baca")
    assert work_status(student, assignment, cohort).state is WorkState.PASSED
    assert "Salah baca" in signed_in(student).get(assignment.get_absolute_url()).text
    assert SECRET in signed_in(mentor).get(reverse("marking", args=[work.pk])).text
    assert len(inbox.take()) == 2
    assert [row.link for row in student.notifications.all()] == [assignment.get_absolute_url()] * 2
    assert progress.exists()
    assert [event.kind for event in emitted] == [*["result_changed"] * 2, "module_finished"]
    log = [(row.action, row.author, row.after["score"]) for row in work.changes.order_by("pk")]
    assert log == [
        ("marked", mentor, "60.00"),
        ("released", mentor, "60.00"),
        ("corrected", editor, "100.00"),
    ]


def test_another_try_opens_after_the_cut_off_and_is_marked_by_todays_rubric(
    assignment, student, mentor, cohort
):
    first = hand_in(student, assignment, files=["a.txt"])
    Assignment.objects.update(cutoff_at=timezone.now())
    open_marking(mentor, first)(level_0=2, level_1=1, asks_retry="on", release="")
    assignment.refresh_from_db()

    again = hand_in(student, assignment, "Sudah diperbaiki.")

    assert not Mark.objects.get().passed
    assert (again.number, again.is_late, again.files.get().name) == (2, False, "a.txt")
    send = open_marking(mentor, again)
    Assignment.objects.update(criteria=[])
    assert send(level_0=2, level_1=1).context["form"].has_error("__all__", "rubric_changed")
    open_marking(mentor, again)(score="70", release="")
    assert work_status(student, assignment, cohort).state is WorkState.PASSED


def test_releasing_all_takes_only_finished_marks_that_the_list_showed(
    assignment, course, cohort, mentor, editor
):
    Assignment.objects.update(criteria=[])
    assignment.refresh_from_db()
    elsewhere = course.cohorts.create(name="Lain", starts_on=cohort.starts_on)
    places = {"ready": cohort, "unfinished": cohort, "later": cohort, "elsewhere": elsewhere}
    work = {
        name: hand_in(enrol(name, course, cohort=at), assignment) for name, at in places.items()
    }
    for name in ("ready", "elsewhere"):
        save_mark(work[name], editor, Verdict(score=Decimal(80)), 0)
    save_mark(work["unfinished"], mentor, Verdict(feedback="Nanti"), 0)
    client, address = signed_in(editor), reverse("marking-queue", args=[cohort.pk])
    shown = client.get(address, {"stage": "held"}).context
    [(_course, cohorts)] = client.get("/").context["taught"]
    assert {row: (row.to_mark, row.held) for row in cohorts} == {
        cohort: (2, 1),
        elsewhere: (None, 1),
    }
    save_mark(work["later"], mentor, Verdict(score=Decimal(80)), 0)

    client.post(address, {"seen_at": shown["seen_at"]})

    assert [count for _stage, count in shown["stages"]] == [2, 1, 0]
    assert Mark.objects.released().get().submission == work["ready"]


def test_the_queue_makes_as_many_queries_for_3000_students_as_for_300(assignment, cohort, mentor):
    client, now = signed_in(mentor), timezone.now()
    queue = reverse("marking-queue", args=[cohort.pk])
    pages = [
        queue,
        f"{queue}?stage=held",
        reverse("assignment-results", args=[cohort.pk, assignment.pk]),
    ]

    def queries_with(numbers):
        users = User.objects.bulk_create(User(email=f"{n}@example.com") for n in numbers)
        Enrolment.objects.bulk_create(
            Enrolment(user=user, course=cohort.course, cohort=cohort) for user in users
        )
        tries = Submission.objects.bulk_create(
            Submission(user=user, assignment=assignment, submitted_at=now) for user in users
        )
        Mark.objects.bulk_create(Mark(submission=row, pass_mark=70, score=50) for row in tries[::2])
        client.get(queue)
        with CaptureQueriesContext(connection) as queries:
            assert all(client.get(page).context["page"].has_next() for page in pages)
        return len(queries)

    # The three pages hold 150 rows, so there is no query for each row either.
    assert queries_with(range(300)) == queries_with(range(300, 3000)) < 50


def test_no_mark_is_saved_under_a_pass_mark_that_its_mentor_did_not_see(
    assignment, student, mentor
):
    send = open_marking(mentor, hand_in(student, assignment))
    Assignment.objects.update(pass_mark=90)

    assert send(level_0=2, level_1=0, release="").context["form"].has_error("__all__")
    assert not Mark.objects.exists()
