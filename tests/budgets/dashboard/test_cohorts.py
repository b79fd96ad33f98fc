"""A cohort's own cap, and its line in the statement."""

from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from importlib import import_module

import pytest
from django.db import connection
from django.utils import timezone

from budgets import ledger, spend_file
from budgets.api import forget_payer
from budgets.controls.changes import change_setting
from budgets.models import (
    Alert,
    Cause,
    CohortBudget,
    InferenceMetric,
    LedgerEntry,
    Purpose,
    Scope,
    Setting,
    SettingChange,
    Tally,
    TurnMetric,
)
from budgets.periods import Period, today
from budgets.tasks import watch
from courses.models import Cohort, Course, Enrolment, Role, User
from tests.budgets.controls.rows import OPS, set_to
from tests.budgets.dashboard.test_caps import ask, gauges, one_rupiah_a_token, posted  # noqa: F401
from tests.budgets.dashboard.test_pages import read_csv


def client_of(course, name):
    """A cohort, and the id of its one student."""
    cohort = Cohort.objects.create(course=course, name=name, starts_on=today())
    user = User.objects.create_user(f"{name}@example.com")
    Enrolment.objects.create(user=user, course=course, cohort=cohort)
    return cohort, user.pk


def cap(cohort, value, name="monthly_cap_idr"):
    change_setting(Setting(name, cohort.course_id, cohort_id=cohort.pk), value, OPS, "A test")


def tallies():
    rows = Tally.objects.filter(scope=Scope.COHORT)
    return {row.owner_id: (row.spent_idr, row.reserved_idr) for row in rows}


def statement(desk):
    rows = read_csv(desk.get("/ops/statement/?format=csv&lines=cohorts"))
    return [(row["Cohort"], row["Course"], row["Rupiah with tax"]) for row in rows]


def test_a_full_cohort_stops_alone_and_is_named_until_its_cap_is_raised(desk, iklan):
    (alfa, ani), (beta, budi) = client_of(iklan, "alfa"), client_of(iklan, "beta")
    set_to(None, "cohort_monthly_cap_idr", 1000)
    form = {f"cohort-{alfa.pk}": "100", f"seen-cohort-{alfa.pk}": "null", "reason": "Kontrak"}
    assert desk.post("/ops/controls/?course=iklan", form).status_code == 302

    for purpose in (Purpose.ANSWER, Purpose.SUMMARY, Purpose.FACTS, Purpose.ANSWER):
        ask(iklan, 45, purpose, ani)
        ask(iklan, 45, purpose, budi)
    ask(iklan, 821, student=budi, purpose=Purpose.SUMMARY)
    watch()

    assert tallies() == {alfa.pk: (90, 0), beta.pk: (180, 0)}
    key = f"{iklan.pk}:cohort:{alfa.pk}"
    alerts = {alert.key: str(alert) for alert in desk.get("/ops/").context["alerts"]}
    assert set(alerts) == {f"cap-80:{key}", f"cap-100:{key}"}
    assert all("alfa" in text for text in alerts.values())
    [reached] = desk.get("/api/v1/report/").json()["month"]["reached_caps"]
    assert (reached["scope"], reached["cohort"], reached["refused_turns"]) == ("cohort", alfa.pk, 1)
    assert [sample.labels["cohort"] for sample in gauges(desk, "cap_reached")] == ["alfa"]

    change = SettingChange.objects.get(cohort=alfa)
    desk.post(f"/ops/changes/{change.pk}/undo/")
    ask(iklan, 45, student=ani)
    watch()

    assert tallies()[alfa.pk] == (135, 0)
    assert [state for _key, state in posted()] == ["firing", "recovered"]
    assert not Alert.objects.filter(key__startswith="cap-100", closed_at=None).exists()


def test_the_admin_sets_and_paces_it_through_the_log(desk, iklan, clock):
    cohort, student = client_of(iklan, "alfa")
    form = {"cohort": cohort.pk, "monthly_cap_idr": "300", "is_paced": "on"}
    assert desk.post("/admin/budgets/cohortbudget/add/", form).status_code == 302
    assert SettingChange.objects.filter(course=iklan, cohort=cohort).count() == 2

    ask(iklan, 105, student=student)
    assert not LedgerEntry.objects.exists()
    clock.shift(timedelta(days=1))
    ask(iklan, 105, student=student)

    assert tallies() == {cohort.pk: (105, 0)}


def test_each_client_keeps_its_line_when_people_move_or_leave(desk, iklan):
    (alfa, ani), (beta, budi) = client_of(iklan, "alfa"), client_of(iklan, "beta")
    mentor = User.objects.create_user("mentor@example.com")
    Enrolment.objects.create(user=mentor, course=iklan, cohort=beta, role=Role.MENTOR)
    ask(iklan, 1, student=ani)
    ask(iklan, 2, student=mentor.pk)
    ask(iklan, 4, Purpose.PREPARING, student=None)
    Enrolment.objects.filter(user=ani).update(cohort=beta, is_suspended=True)
    ask(iklan, 8, Purpose.SUMMARY, ani)
    ask(iklan, 16, student=budi)
    forget_payer(budi)
    alfa.delete()
    Cohort.objects.filter(pk=beta.pk).update(name="PT Beta")

    assert statement(desk) == [
        ("alfa", "iklan", "1.00"),
        ("PT Beta", "iklan", "26.00"),
        ("No cohort", "iklan", "4.00"),
        ("Total", "", "31.00"),
    ]


def test_calls_from_before_the_upgrade_and_after_a_backup_count(desk, iklan, clock, settings):
    cohort, student = client_of(iklan, "alfa")
    ask(iklan, 30, student=student)
    ask(iklan, 20, student=student, is_running=True)
    ask(iklan, 5)
    LedgerEntry.objects.update(cohort_id=None, cohort_name="")
    Tally.objects.filter(scope=Scope.COHORT).delete()

    backfill = import_module("budgets.migrations.0008_cohort_budgets").Migration.operations[-1]
    backfill.database_forwards("budgets", connection.schema_editor(), None, None)
    assert tallies() == {cohort.pk: (30, 20)}
    clock.shift(timedelta(hours=1))
    ledger.sweep()
    assert tallies() == {cohort.pk: (31, 0)}

    spend_file.note_spend(timezone.now())
    noted = spend_file.read_spend(settings.PANDU_BACKUP_FOLDER / spend_file.spend_file_name())
    for model in (InferenceMetric, LedgerEntry, Tally):
        model.objects.all().delete()
    assert spend_file.charge_missing(noted, Period.this_month().start) == 36
    assert tallies() == {cohort.pk: (31, 0)}
    assert statement(desk)[:2] == [("alfa", "iklan", "31.00"), ("No cohort", "iklan", "5.00")]


@pytest.mark.django_db(transaction=True)
def test_calls_at_once_stay_within_it():
    course = Course.objects.create(slug="iklan", title="Kursus Iklan")
    cohort, student = client_of(course, "alfa")
    cap(cohort, 50)

    def reserve(_n):
        ask(course, 10, student=student, is_running=True)
        connection.close()

    with ThreadPoolExecutor(12) as pool:
        list(pool.map(reserve, range(12)))

    assert (LedgerEntry.objects.count(), tallies()) == (5, {cohort.pk: (0, 50)})


def test_a_student_of_a_full_cohort_is_answered_from_the_course(chat, student, provider):
    CohortBudget.objects.create(cohort=student.enrolments.get().cohort, monthly_cap_idr=1)

    chat.ask("Apa itu ROAS?")

    assert TurnMetric.objects.values_list("source", "cause").get() == ("extract", Cause.CAP)
    assert provider.totals.calls == 0
