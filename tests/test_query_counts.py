"""The most queries that the busiest paths may make."""

from django.db import connection
from django.urls import reverse

from assistant.runtime import runner
from courses.models import Mail
from tests.chat import Chat
from tests.courses.quizzes.samples import EVERY_KIND, add_quiz, signed_in
from transfer.tables.roster import import_roster


def counted(action, *args, **kwargs):
    """How many queries an action makes, and its result."""
    queries = []

    def count(execute, sql, *rest):
        queries.append(sql)
        return execute(sql, *rest)

    with connection.execute_wrapper(count):
        result = action(*args, **kwargs)
    return len(queries), result


def test_a_turn(course, student, classmate, provider, monkeypatch):
    # In this thread, where they are counted, and with no drafts for the request to read.
    monkeypatch.setattr(runner, "start", lambda turn: runner._run_in_thread(turn.pk, 1, None))
    provider.always(lambda body: "ROAS adalah pendapatan dibandingkan dengan biaya iklan [1].")
    Chat(student, course).ask("Apa itu CTR?")

    new, written = counted(Chat(student, course).ask, "Apa itu ROAS?")
    again, reused = counted(Chat(classmate, course).ask, "Apa itu ROAS?")

    assert (written["source"], reused["source"]) == ("model", "reused")
    assert new <= 74
    assert again <= 31


def test_a_students_pages(course, student):
    client, lesson = signed_in(student), course.lessons.first()
    quiz = add_quiz(lesson.module, EVERY_KIND, is_graded=True)
    client.get(course.get_absolute_url())
    counts = {}

    def visit(name, method, *args):
        counts[name], response = counted(method, *args, follow=True)
        assert response.status_code == 200

    visit("lesson", client.get, lesson.get_absolute_url())
    visit("course", client.get, course.get_absolute_url())
    visit("start", client.post, quiz.get_absolute_url())
    attempt = student.attempts.get().get_absolute_url()
    visit("save", client.post, f"{attempt}answers/", {"shown-1": "", "answer-1": "0"})
    visit("submit", client.post, attempt, {"finish": ""})

    most = {"lesson": 22, "course": 35, "start": 32, "save": 9, "submit": 56}
    assert {name: count for name, count in counts.items() if count > most[name]} == {}


def test_a_roster_and_an_announcement_cost_the_same_for_any_class(cohort, editor, inbox):
    client, url = signed_in(editor), reverse("cohort-announcements", args=[cohort.pk])
    client.get(url)

    def counts(size):
        rows = "".join(f"s{size}-{n}@example.com,Example {n}\n" for n in range(size))
        enrolling, _report = counted(import_roster, f"email,name\n{rows}".encode(), cohort)
        form = {"title": f"Libur {size}", "body": "Kelas libur.", "by_mail": "on"}
        return enrolling, counted(client.post, url, form)[0]

    counts(1)
    assert counts(2) == counts(20)
    assert Mail.objects.filter(subject__endswith="Libur 20").count() == 23
    assert Mail.objects.filter(to="s20-7@example.com").count() == 2
