"""What a student gets from a template."""

import json

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from assistant.answers.templates import template_reply
from budgets.fallbacks.placeholders import PLACEHOLDERS
from budgets.models import TemplateUse, ToolBudget
from courses.models import Course, School, User
from memory.models import Turn
from tests.assistant.contexts import context_of
from tests.assistant.tools.test_replays import (
    NEXT_SESSION,
    ROAS,
    SCHEDULE,
    SEARCH,
    outcomes,
    repeat,
)
from tests.budgets.fallbacks.samples import make_template
from tests.courses.mentoring.planning import DAY, START, make_slot

LATE = "Saya ketinggalan materi, harus bagaimana?"
UNCOVERED = "Siapa presiden pertama Prancis?"


def test_a_model_that_repeats_a_search_for_ever_ends_in_the_template(chat, course, provider):
    template = make_template(course, "Halo {{ student_name }}, langkah [1]:\n\n{{ evidence }}")
    repeat(provider, SEARCH)

    record = chat.ask(ROAS)

    assert outcomes(record) == ["ran", "cached", "cached", "cached", "refused"]
    assert (record["source"], Turn.objects.get().origin) == ("template", f"template:{template.pk}")
    assert [bool(each.get("tools")) for each in provider.requests] == [True] * 4
    assert "Halo Example student, langkah [1]:" in record["answer_html"]
    assert "membagi pendapatan iklan dengan biaya iklan" in record["answer"]
    assert record["citations"][0]["lesson"] == "01-iklan/01-metrik"
    assert record["answer_html"].count('class="mark"') == len(record["citations"])

    provider.always(lambda body: "Begitu [1].")
    chat.ask("jelaskan lagi")
    assert "Halo" in provider.prompt
    assert "Example student" not in json.dumps(provider.requests)


def test_a_missing_model_alone_calls_up_only_a_template_with_a_fitting_sample(chat, course):
    make_template(course, "Umum.")
    make_template(course, "Draf.", questions=ROAS, published=False)
    make_template(Course.objects.create(slug="lain", title="Lain"), "Lain.", questions=ROAS)
    edited = make_template(None, "Pelan-pelan saja.", questions=LATE)
    edited.body, edited.questions = "Belum terbit.", ROAS
    edited.save()

    assert chat.ask(ROAS)["source"] == "extract"
    record = chat.ask("kak sy ketinggalan materi, hrs gmn ya")
    assert (record["source"], record["answer"]) == ("template", "Pelan-pelan saja.")


def test_a_model_that_answers_comes_before_a_template(chat, course, provider):
    make_template(course, questions=ROAS)
    provider.says("Dibagi biaya [1].")

    assert chat.ask(ROAS)["source"] == "model"


def test_a_course_without_templates_costs_one_query(chat):
    chat.ask(ROAS)
    context = context_of(Turn.objects.get())

    with CaptureQueriesContext(connection) as queries:
        assert template_reply(context) is None

    assert len(queries) == 1


def test_the_module_is_the_named_one_or_the_evidence_s_or_the_open_lesson_s(chat, course):
    named = "Bagaimana cara menghitung ROAS di modul 2?"
    questions = "\n".join([ROAS, named, UNCOVERED])
    make_template(course, "Kursus: {{ module_title }}", questions=questions)
    ads, python = course.modules.all()
    for module in (ads, python):
        body = "{{ module_title }}: {{ lesson_title }}"
        make_template(course, body, module=module, questions=questions)
    metrics, opened = ads.lessons.first(), python.lessons.first()

    def answer(message, **fields):
        return chat.ask(message, **fields)["answer"]

    assert answer(UNCOVERED) == "Kursus: yang sedang kamu pelajari"
    assert answer(UNCOVERED, lesson=opened.key) == f"{python.title}: {opened.title}"
    assert answer(ROAS, lesson=opened.key) == f"{ads.title}: {metrics.title}"
    assert answer(named).startswith(f"{python.title}:")


@pytest.mark.parametrize("shut_by", ["date", "prerequisite"])
def test_a_module_s_template_waits_until_the_module_opens(chat, course, shut_by):
    named = "Bagaimana cara menghitung ROAS di modul 2?"
    ads, python = course.modules.all()
    make_template(course, "Umum.", questions=named)
    make_template(course, "Isi modul.", module=python, questions=named)
    if shut_by == "date":
        python.lessons.update(release_day=300)
    else:
        python.prerequisites.add(ads)

    assert chat.ask(named)["answer"] == "Umum."


def test_every_placeholder_reads_sensibly_with_nothing_to_put_in(chat, course, student):
    User.objects.filter(pk=student.pk).update(name="")
    body = "\n\n".join(f"{name}={each}" for name, each in PLACEHOLDERS.items())
    make_template(course, body, questions=UNCOVERED)

    record = chat.ask(UNCOVERED)

    values = dict(line.split("=", 1) for line in record["answer"].split("\n\n"))
    assert all(values[name] for name in PLACEHOLDERS)
    assert (values["student_name"], values["next_session"]) == ("kak", "belum dijadwalkan")
    assert values["evidence"] == values["tool_result"]
    assert record["citations"] == []


def test_values_stay_text(chat, course, student):
    name = "<b>{{ course_title }}</b> [a](https://example.com) *x*"
    User.objects.filter(pk=student.pk).update(name=name)
    School.objects.create(pk=1, name="# Sekolah", email="tim@example.com")
    body = "{{ student_name }}\n\n{{ school_name }}\n\n{{ school_contact }}"
    make_template(course, body, questions=LATE)

    html = chat.ask(LATE)["answer_html"]

    assert "<p>&lt;b&gt;{{ course_title }}&lt;/b&gt; [a](https://example.com) *x*</p>" in html
    assert "<p># Sekolah</p>" in html
    assert 'href="mailto:tim@example.com"' in html


def test_a_refused_schedule_gives_its_result_and_the_next_session(
    chat, course, cohort, mentor, provider
):
    def plan(title, days, **fields):
        make_slot(cohort, mentor, START + days * DAY, title=title, **fields)

    plan("Batal", 1, capacity=None, is_cancelled=True)
    plan("Bedah iklan", 2, capacity=3)
    plan("Kelas live", 3, capacity=None)
    make_template(course, "{{ next_session }}\n\n{{ tool_result }}", tool="mentoring_schedule")
    repeat(provider, SCHEDULE)

    record = chat.ask(NEXT_SESSION)

    session, result = record["answer"].split("\n\n", 1)
    assert outcomes(record)[-2:] == ["cached", "refused"]
    assert "WIB ([Bedah iklan]" in session
    assert "Kelas live" in result


def test_a_schedule_too_slow_to_read_does_not_hold_up_its_template(chat, course, monkeypatch):
    ToolBudget.objects.create(tool="mentoring_schedule", timeout_ms=200)
    slow = property(lambda self: connection.cursor().execute("SELECT pg_sleep(600)"))
    monkeypatch.setattr("courses.mentoring.agenda.Agenda.coming", slow)
    make_template(course, "{{ next_session }}\n\n{{ tool_result }}", tool="mentoring_schedule")

    record = chat.ask(NEXT_SESSION)

    assert (record["source"], outcomes(record)) == ("template", ["ran", "timed_out"])
    assert "/courses/uji/schedule/" in record["answer"]
    assert "coba lagi" in record["answer"].lower()


def test_a_failed_search_is_not_taken_for_a_gap_in_the_course(chat, course, monkeypatch):
    monkeypatch.setattr("assistant.tools.calls.run_search", lambda *_: 1 / 0)
    make_template(course, "{{ evidence }}")

    record = chat.ask(ROAS)

    assert (record["source"], outcomes(record)) == ("template", ["failed"])
    assert "coba lagi" in record["answer"].lower()


def test_a_tool_is_called_only_for_a_template_that_shows_its_result(chat, course):
    make_template(course, "Semangat.", tool="my_bookings", questions=UNCOVERED)
    make_template(course, "{{ tool_result }}", tool="my_progress", questions=ROAS)

    assert outcomes(chat.ask(UNCOVERED)) == ["ran"]
    record = chat.ask(ROAS)
    assert outcomes(record) == ["ran", "ran"]
    assert "0%" in record["answer"]


@pytest.mark.parametrize(("rating", "is_helpful"), [("up", True), (None, None)])
def test_a_use_counts_once_with_its_last_rating_and_outlasts_the_chat(
    chat, course, rating, is_helpful
):
    make_template(course, questions=LATE)
    turn = chat.ask(LATE)["id"]
    assert chat.act(turn, "retry").json()["source"] == "template"

    for each, stored in [("down", False), (rating, is_helpful)]:
        chat.client.put(f"{chat.url}turns/{turn}/rating/", {"rating": each}, format="json")
        assert TemplateUse.objects.get().is_helpful is stored
    chat.client.delete(chat.url)

    assert (Turn.objects.count(), TemplateUse.objects.count()) == (0, 1)
