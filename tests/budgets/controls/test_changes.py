from concurrent.futures import ThreadPoolExecutor
from decimal import Decimal

import pytest
from django.core.exceptions import ValidationError
from django.db import connection

from budgets.controls.changes import SettingConflict, undo_change
from budgets.models import CourseBudget, SettingChange, SiteBudget, ToolBudget
from tests.budgets.controls.rows import OPS, SEARCH, budget_of, set_to
from tests.courses.responses import message_levels

PAGE = "/ops/controls/?course=iklan"
ADMIN = "/admin/budgets"


def opened(desk, page=PAGE):
    """What a browser would send if nothing were touched."""
    values = {field.name: field.value() for field in desk.get(page).context["form"]}
    return {name: "" if v is None else v for name, v in values.items() if v is not False}


def log():
    return [str(each) for each in SettingChange.objects.order_by("pk")]


def test_each_change_is_logged_with_who_and_why_and_marks_the_charts(desk, iklan):
    edits = {"phase": "observe", "compaction_ratio": "2.8", "monthly_cap_idr": "Rp 750.000"}

    desk.post(PAGE, opened(desk) | edits | {SEARCH: "2", "reason": " Uji\x00 <b>coba</b>"})

    assert log() == [
        "Kursus Iklan · Phase: Enforce → Observe",
        "Kursus Iklan · Compaction ratio: 3:1 → 2.8:1",
        "Kursus Iklan · Monthly cap: default → Rp 750,000",
        "Kursus Iklan · Replay budget (search_modules): 3 (default) → 2",
    ]
    whos = {(each.who, each.reason) for each in SettingChange.objects.all()}
    assert whos == {("desk@example.com", "Uji <b>coba</b>")}
    assert (budget_of(iklan), CourseBudget.of(iklan.pk).compaction_ratio) == (2, Decimal("2.8"))
    assert "Uji &lt;b&gt;coba" in desk.get(PAGE).text
    assert "3 (default) → 2" in desk.get("/ops/").text


@pytest.mark.parametrize("language", ["en", "id"])
def test_an_untouched_form_changes_nothing(desk, iklan, language):
    desk.cookies["django_language"] = language
    set_to(None, "monthly_cap_idr", 1_250_000)

    for page in (PAGE, "/ops/controls/"):
        assert desk.post(page, opened(desk, page) | {"reason": "x"}).status_code == 302

    assert len(log()) == 1


@pytest.mark.parametrize(
    "wrong",
    [
        {"reason": " "},
        {"reason": "x" * 501},
        {"compaction_ratio": "0.5"},
        {"compaction_ratio": "NaN"},
        {"handoff_tokens": "3001"},
        {"phase": "off"},
        {"monthly_cap_idr": "-1"},
        {"read_lesson": "17"},
    ],
)
def test_one_wrong_field_saves_none(desk, wrong):
    response = desk.post(PAGE, opened(desk) | {SEARCH: "2", "reason": "x"} | wrong)

    assert list(response.context["form"].errors) == list(wrong)
    assert (response.status_code, log()) == (400, [])


def test_a_page_left_open_does_not_overwrite_unasked(desk, iklan):
    sent = opened(desk) | {SEARCH: "2", "handoff_tokens": "2000", "reason": "x"}
    set_to(iklan, "replays", 5, SEARCH)
    set_to(iklan, "phase", "observe")

    refused = desk.post(PAGE, sent)

    assert "Someone set this to 5 meanwhile" in refused.text
    assert len(log()) == 2

    seen = f"seen-{SEARCH}"
    desk.post(PAGE, sent | {seen: refused.context["form"][seen].value()})

    budget = CourseBudget.of(iklan.pk)
    assert (budget_of(iklan), budget.handoff_tokens, budget.phase) == (2, 2000, "observe")


def test_an_undo_is_a_change_and_happens_once(desk, iklan):
    set_to(iklan, "compaction_ratio", Decimal("2.8"))
    made = set_to(iklan, "compaction_ratio", 2)

    for _click in range(2):
        response = desk.post(f"/ops/changes/{made.pk}/undo/", follow=True)

    assert message_levels(response) == ["error"]
    assert log()[2:] == ["Kursus Iklan · Compaction ratio: 2:1 → 2.8:1"]

    undo_change(SettingChange.objects.get(undoes=made), OPS)

    assert CourseBudget.of(iklan.pk).compaction_ratio == 2


def test_an_undo_never_overwrites_a_later_change(desk, iklan):
    first, second, third = (set_to(iklan, "replays", n, SEARCH) for n in (2, 5, 2))

    response = desk.post(f"/ops/changes/{first.pk}/undo/", follow=True)

    assert message_levels(response) == ["error"]
    assert budget_of(iklan) == 2

    for each in (third, second, first):
        undo_change(each, OPS)

    assert not ToolBudget.objects.exists()


def test_an_undo_sees_what_was_set_behind_the_log(iklan):
    made = set_to(iklan, "handoff_tokens", 2000)
    CourseBudget.objects.update(handoff_tokens=1800)

    with pytest.raises(SettingConflict, match="1800"):
        undo_change(made, OPS)


def test_a_task_is_held_to_the_same_limits(iklan):
    with pytest.raises(ValidationError):
        set_to(iklan, "replays", 17, SEARCH)

    assert not ToolBudget.objects.exists()


def test_changes_at_once_form_one_chain(transactional_db):
    def set_budget(replays):
        try:
            set_to(None, "replays", replays, SEARCH)
        finally:
            connection.close()

    with ThreadPoolExecutor(6) as pool:
        list(pool.map(set_budget, range(6)))

    befores, afters = zip(
        *SettingChange.objects.order_by("pk").values_list("before", "after"), strict=True
    )
    assert befores == (None, *afters[:-1])
    assert (len(afters), budget_of(None)) == (6, afters[-1])


def test_a_second_tap_leaves_paid_calls_stopped(desk):
    for _tap in range(2):
        page = desk.post("/ops/controls/stop/", follow=True)

    assert SiteBudget.current().is_stopped
    assert 'action="/ops/controls/start/"' in page.text

    desk.post("/ops/controls/start/", {"reason": "Sudah aman"})

    assert log() == [f"The site · Stop paid calls: {each}" for each in ("no → yes", "yes → no")]


def test_the_admin_goes_through_the_log(desk, iklan):
    form = {"tool": SEARCH, "course": iklan.pk, "replays": 2, "reason": "Hemat"}
    desk.post(f"{ADMIN}/toolbudget/add/", form)
    row = ToolBudget.objects.get()
    desk.post(f"{ADMIN}/toolbudget/{row.pk}/change/", {"timeout_ms": 900, "tool": "read_lesson"})
    chosen = {"action": "delete_selected", "_selected_action": ToolBudget.objects.get().pk}
    desk.post(f"{ADMIN}/toolbudget/", chosen | {"post": "yes"})

    changes = SettingChange.objects.order_by("pk")
    assert list(changes.values_list("name", "tool", "before", "after")) == [
        ("replays", SEARCH, None, 2),
        ("replays", SEARCH, 2, None),
        ("timeout_ms", SEARCH, None, 900),
        ("timeout_ms", SEARCH, 900, None),
    ]
    assert {(each.who, each.origin) for each in changes} == {("desk@example.com", "admin")}
    assert changes[0].reason == "Hemat"
    assert not ToolBudget.objects.exists()


def test_deleting_a_courses_row_can_be_undone(desk, iklan):
    set_to(iklan, "monthly_cap_idr", 9000)

    desk.post(f"{ADMIN}/coursebudget/{iklan.budget.pk}/delete/", {"post": "yes"})
    assert not CourseBudget.objects.exists()
    undo_change(SettingChange.objects.latest("pk"), OPS)

    assert CourseBudget.of(iklan.pk).monthly_cap_idr == 9000


@pytest.mark.parametrize("slug", ["hilang", "%00"])
def test_an_unknown_course_is_named_as_such(desk, slug):
    assert desk.get(f"/ops/controls/?course={slug}").status_code == 400
