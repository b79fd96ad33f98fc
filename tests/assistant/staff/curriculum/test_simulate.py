from uuid import uuid4

import pytest
from django.apps import apps
from django.core.management import CommandError, call_command
from django.utils import timezone

from assistant.models import Judgement
from assistant.runtime.conversations import send
from assistant.runtime.follow import wait_for
from budgets.figures.overview import figures
from budgets.models import (
    Circuit,
    DailySums,
    InferenceMetric,
    LedgerEntry,
    SiteBudget,
    Tally,
    ToolAttempt,
    TurnMetric,
)
from budgets.periods import Period, today
from courses.models import User
from memory.facts.extraction import extract_facts
from memory.models import Conversation, Summary, Turn
from memory.summaries.schedule import rebuild_summary
from memory.tasks import summarise
from tests.assistant.staff.curriculum.test_inbox import cards, client_of
from tests.budgets.calling import add_model
from tests.chat import Chat


def row_counts():
    return {each._meta.label: each._base_manager.count() for each in apps.get_models()}


def test_simulated_students_fill_the_dashboard_apart_and_leave_no_trace(
    course, cohort, student, editor, provider
):
    add_model(provider, "simulated")
    SiteBudget.objects.create(pk=1, is_stopped=True)
    User.objects.preview_student()
    browser, before = client_of(editor), row_counts()

    call_command("simulate", "--course", "uji", "--conversations", "6", "--days", "3")

    days = Period.ending(today(), 3)
    assert figures(days).turns == 0
    assert figures(days, is_simulated=True).turns == Turn.objects.count()
    assert figures(days, is_simulated=True).spend.cost_idr > 0
    assert {timezone.localdate(each.timestamp) for each in TurnMetric.objects.all()} == {*days.days}
    assert DailySums.objects.filter(is_simulated=True).exists()
    assert {*InferenceMetric.objects.values_list("purpose", flat=True)} == {"answer", "summary"}
    assert ToolAttempt.objects.filter(replay__gt=0).exists()
    assert {"model", "not_found"} <= {*Turn.objects.values_list("source", flat=True)}
    assert not TurnMetric.objects.filter(cause__in=["fault", "provider", "cap"]).exists()
    assert not TurnMetric.objects.filter(awaits_comparison=True).exists()
    assert {each.judged_at is not None for each in Judgement.objects.all()} == {True}
    assert {each.group.is_simulated for each in cards(editor)} == {True}
    assert cards(editor, students="real") == []
    assert "Example Student" not in browser.get(cohort.get_absolute_url()).text
    assert not any(each.has_usable_password() for each in User.objects.filter(is_simulated=True))

    # Later, on a worker that knows only the real provider.
    SiteBudget.objects.update(is_stopped=False)
    longest = Turn.objects.order_by("-number").first().conversation
    rebuild_summary(longest.pk)
    summarise(str(longest.pk))
    extract_facts(longest.pk)
    wait_for(send(longest, uuid4(), "Apa itu dictionary?"))
    assert Summary.objects.get(pk=longest.pk).text
    assert provider.requests == []
    assert not any(each.objects.exists() for each in (LedgerEntry, Tally, Circuit))

    call_command("simulate", "--remove")

    changed = {name for name, count in row_counts().items() if count != before[name]}
    assert changed <= {"sessions.Session", "budgets.StaleDay"}


def test_a_simulated_answer_is_never_reused_for_a_real_student(course, student, provider):
    call_command("simulate", "--course", "uji", "--conversations", "1")
    asked = Turn.objects.get(number=1)
    provider.says("Yang asli [1].")

    reply = Chat(student, course).ask(asked.message)
    call_command("simulate", "--remove")

    assert (asked.source, reply["source"], reply["answer"]) == ("model", "model", "Yang asli [1].")
    assert Conversation.objects.get().student == student
    assert TurnMetric.objects.count() == LedgerEntry.objects.count() == 1


def test_bad_options_are_refused_before_anyone_is_made(course):
    for options, cause in [
        (["--course", "lain"], "There is no course “lain”"),
        (["--course", "uji", "--days", "0"], "--days must be from 1 to 90"),
        (["--course", "uji", "--remove"], "not allowed with"),
    ]:
        with pytest.raises(CommandError, match=cause):
            call_command("simulate", *options)
    course.lessons.update(release_day=90)
    with pytest.raises(CommandError, match="no lesson that students can read"):
        call_command("simulate", "--course", "uji")

    assert not User.objects.filter(is_simulated=True).exists()
