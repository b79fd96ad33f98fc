from django.db import connection
from django.test.utils import CaptureQueriesContext

from courses.models import Enrolment, User
from tests.courses.certificates.earning import read_all, switch_on
from tests.courses.progress.test_activities import add_assignment, mark
from tests.courses.quizzes.samples import signed_in

URL = "/api/v1/courses/uji/results/"


def test_results_hold_no_unreleased_mark_and_take_no_query_a_student(
    course, cohort, student, classmate, editor
):
    switch_on(course)
    assignment, client = add_assignment(course.modules.first()), signed_in(editor)
    for person, is_released in ((student, True), (classmate, False)):
        read_all(person, course)
        mark(person, assignment, 85, is_released)
    client.get(URL)

    with CaptureQueriesContext(connection) as few:
        passed, held = client.get(URL).json()["results"]
    queries = len(few)

    assert (passed["email"], passed["percent"], passed["average"]) == (student.email, 100, 85)
    assert passed["lms_user"] is None
    assert passed["certificate"]["url"].endswith(student.certificates.get().get_absolute_url())
    assert all([passed["finished_at"], *(module["finished_at"] for module in passed["modules"])])
    marks = [(m["kind"], m["score"], m["passed"]) for m in passed["marks"] + held["marks"]]
    assert marks == [("assignment", 85, True), ("assignment", None, False)]
    assert (held["average"], held["finished_at"], held["certificate"]) == (0, None, None)
    assert client.get(URL, {"email": classmate.email}).json()["results"] == [held]
    assert client.get(URL, {"cohort": "x"}).status_code == 400

    people = User.objects.bulk_create(User(email=f"{n}@example.com") for n in range(40))
    Enrolment.objects.bulk_create(Enrolment(user=u, course=course, cohort=cohort) for u in people)
    with CaptureQueriesContext(connection) as many:
        page = client.get(URL).json()
    assert (len(many), page["count"], len(page["results"])) == (queries, 42, 30)
    assert page["results"][-1]["modules"][0]["began_at"] is None
