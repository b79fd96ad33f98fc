import html
import re
from datetime import date, timedelta
from decimal import Decimal

import pytest
from django.core.management import CommandError, call_command
from django.test import Client
from hypothesis import given
from hypothesis import strategies as st

from bench.traffic import fill
from budgets.api import remove_simulated
from budgets.dashboard.breakdowns import EXPORTS, Breakdowns
from budgets.dashboard.charts import Axis, Chart, Scale, Series
from budgets.figures import Period
from budgets.figures.rollups import roll_up
from budgets.models import DailySums, SettingChange, SiteBudget
from courses.models import User
from memory.models import Conversation, Summary
from tests.budgets.dashboard.rows import NOW, at, attempts, paid, read_csv, turns

ADDRESSES = ["/ops/", "/ops/turns/", "/ops/statement/", "/ops/tables/days.csv", "/api/v1/report/"]


def text_of(response, part="main"):
    assert response.status_code == 200
    element = re.search(rf'<(\w+)[^>]* id="{part}".*?</\1>', response.content.decode(), re.S)
    return " ".join(html.unescape(re.sub(r"<[^>]+>", " ", element[0])).split())


def test_only_ops_get_in(desk):
    student = Client()
    student.force_login(User.objects.create_user("student@example.com"))

    assert {desk.get(each).status_code for each in ADDRESSES} == {200}
    assert {student.get(each).status_code for each in ADDRESSES} == {403}
    assert [Client().get(each).status_code for each in ADDRESSES] == [302] * 4 + [401]
    assert b"/ops/" not in student.get("/").content


def test_ops_with_no_course_land_on_the_dashboard_and_find_it_in_the_admin(desk):
    assert desk.get("/")["Location"] == "/ops/"
    assert b'href="/ops/"' in desk.get("/admin/").content


def test_an_empty_site_shows_nothing_as_met(desk):
    page = desk.get("/ops/")

    assert text_of(page, "targets").count("Too little data") == 7
    assert b"state met" not in page.content
    assert "Nobody asked anything" in text_of(page, "advice")


def test_a_figure_from_too_few_turns_is_not_shown(desk, iklan):
    turns(iklan, "04-10 10:00", 3, latency_ms=1234)

    card = text_of(desk.get("/ops/"), "latency_p95_ms")

    assert card == "p95 latency Too little data Target: ≤ 2.8 s Turns: 3 of 20 needed"


def test_the_three_questions_are_answered(desk, iklan):
    SiteBudget.objects.create(pk=1, monthly_cap_idr=2000)
    for day in range(1, 10):
        turns(iklan, f"04-0{day} 10:00", 3, latency_ms=4000)
        paid(iklan, f"04-0{day} 10:00", 100)
        for _ in range(3):
            attempts(iklan, f"04-0{day} 10:00", "ran cached cached cached refused")

    page = desk.get("/ops/")

    assert "No, heading over Spent in April Rp 900 Forecast ≈ Rp 2,950" in text_of(
        page, "on-budget"
    )
    assert "No, 1 of 5 off target" in text_of(page, "on-quality")
    advice = text_of(page, "advice")
    assert re.search("runs out on 21 April.*Replies are slow.*budget of search_modules", advice)


def test_health_tells_of_the_queue_and_the_oldest_summary(desk, iklan, settings):
    conversation = Conversation.objects.create(student=User.objects.get(), course=iklan)
    Summary.objects.create(conversation=conversation, due_since=NOW - timedelta(minutes=40))

    page = desk.get("/ops/")
    assert re.search(r"queue \d+ Oldest waiting summary 40 min", text_of(page, "health"))
    assert "Summaries are falling behind" in text_of(page, "advice")


def test_each_count_of_turns_leads_to_so_many_turns(desk, iklan, lain):
    fill([iklan, lain], 300, 3)
    context = desk.get("/ops/?course=iklan").context
    tables = Breakdowns(context["found"], context["selection"])

    counts = [row[1] for table in (tables.sources(), tables.causes()) for row in table.rows]
    counts += [row[2] for row in tables.tool_costs().rows] + [tables.days().rows[-1][4]]
    counts += [tables.models().rows[0][2], tables.handoffs().rows[0][1], tables.tools().rows[0][7]]

    assert len(counts) > 10
    for cell in counts:
        assert desk.get(cell.link).context["page"].paginator.count == cell.value, cell.link
    for card in context["cards"]:
        if card.link and card.name != "saving":
            found = desk.get(card.link).context["page"].paginator.count
            assert card.sample.split(": ")[1].split()[0] == str(found), card.name


def test_turns_come_in_pages_and_link_to_their_reasons(desk, iklan):
    turns(iklan, "04-02 10:00", 50, cost_idr=2)
    (cheapest,) = turns(iklan, "04-03 10:00", cost_idr=Decimal("0.000001"))

    last = desk.get("/ops/turns/?order=cost&page=2")
    file = read_csv(desk.get("/ops/turns/?order=cost&format=csv"))

    assert re.findall(r"/turns/([\w-]+)/why/", last.content.decode()) == [str(cheapest.pk)]
    assert (len(file), file[-1]["Time"], file[-1]["Cost"]) == (
        51,
        "2031-04-03 10:00:00",
        "0.000001",
    )


def test_every_table_exports(desk, iklan):
    fill([iklan], 200, 2)

    for name in EXPORTS:
        assert read_csv(desk.get(f"/ops/tables/{name}.csv")), name
    assert desk.get("/ops/tables/found.csv").status_code == 404


def test_names_stay_text_in_pages_and_files(desk, iklan):
    turns(iklan, "04-02 10:00")
    paid(iklan, "04-02 10:00", 1, model="=1+1<b>")

    assert b"<b>" not in desk.get("/ops/").content
    assert read_csv(desk.get("/ops/tables/models.csv"))[0]["Model"] == "'=1+1<b>"
    assert desk.get("/ops/turns/", {"model": "a\0b"}).status_code == 200


def test_the_statement_follows_the_zone_of_the_bill(desk, iklan):
    paid(iklan, "03-31 23:00", 1)
    paid(iklan, "04-01 06:59", 160)
    paid(iklan, "04-01 07:00", "0.0016", tax_percent=11)
    paid(iklan, "04-10 11:59", 0, outcome="")

    def lines(query):
        rows = read_csv(desk.get(f"/ops/statement/?format=csv&{query}"))
        return [(row["Dollars before tax"], row["Rupiah with tax"]) for row in rows]

    assert lines("") == [("0.01", "160.00"), ("0.0000001", "0.0016"), ("0.0100001", "160.0016")]
    assert lines("month=2031-03&zone=utc&lines=days")[-1] == ("0.0100625", "161.00")
    assert "160.0016" in text_of(desk.get("/ops/statement/"))


def test_simulated_data_is_marked_kept_apart_and_removable(desk, iklan):
    turns(iklan, "04-02 10:00", 3, is_simulated=True)
    roll_up()

    assert "Simulated data." in text_of(desk.get("/ops/"))
    assert "Simulated data." in text_of(desk.get("/ops/turns/"))
    assert read_csv(desk.get("/ops/tables/sources.csv"))[0]["Students"] == "Simulated"
    assert desk.get("/api/v1/report/").json()["turns"] == 0

    turns(iklan, "04-10 10:00")

    page = desk.get("/ops/")
    assert (page.context["found"].turns, "Simulated data." in text_of(page)) == (1, False)
    assert desk.get("/ops/?students=simulated").context["found"].turns == 3
    remove_simulated()
    assert not DailySums.objects.exists()


@pytest.mark.parametrize(
    ("query", "complaint"),
    [
        ("course=tiada", "no such course"),
        ("first=2031-04-05", "both the first and the last"),
        ("first=2031-04-05&last=2031-04-04", "before the first"),
        ("first=2030-01-01&last=2031-04-04", "at most 366 days"),
        ("first=0001-01-01&last=0001-01-02", "2000-01-01"),
        ("first=2031-02-30&last=2031-04-04", "valid date"),
        ("period=-5", "valid choice"),
    ],
)
def test_a_bad_filter_is_named(desk, query, complaint):
    for address in ("/ops/", "/api/v1/report/"):
        response = desk.get(f"{address}?{query}")
        assert (response.status_code, complaint in response.content.decode()) == (400, True)


def test_dates_are_filled_in_as_a_browser_reads_them_in_any_language(desk):
    page = desk.get("/ops/?first=2027-03-01&last=2027-03-09", headers={"Accept-Language": "id"})

    assert re.findall(r'type="date"[^>]* value="(.*?)"', page.text) == ["2027-03-01", "2027-03-09"]


def test_far_periods_are_empty_and_a_bad_month_is_named(desk):
    for year in (2000, 2999):
        assert desk.get(f"/ops/?first={year}-01-01&last={year}-12-31").context["found"].turns == 0
    assert desk.get("/ops/statement/?month=2031-13").status_code == 400
    with pytest.raises(CommandError, match="a year and a month"):
        call_command("report", "--month", "9999-12")


def test_a_change_is_marked_on_its_day_or_week(desk, iklan, lain):
    turns(iklan, "04-02 10:00")
    paid(iklan, "04-02 10:00", 1)
    raised = {"name": "monthly_cap_idr", "before": 1000, "after": 2000}
    SettingChange.objects.create(**raised, created_at=at("04-08 00:30"))
    SettingChange.objects.create(**raised, created_at=at("04-03 10:00"), course=lain)

    daily, weekly = desk.get("/ops/?course=iklan"), desk.get("/ops/?course=iklan&by=week")

    assert b'<line class="change" x1="75.00%"' in daily.content
    assert weekly.context["trends"].money()[1].axis.changes == {1: [1]}
    assert "Rp 1,000 → Rp 2,000" in text_of(daily, "changes")


def test_bars_stack_from_zero_and_lines_skip_what_is_unknown():
    axis = Axis([Period(date(2031, 4, n), date(2031, 4, n)) for n in (1, 2, 3, 4)], [""] * 4)
    stacked = [Series("a", [10, 0, 0, 0]), Series("b", [10, 0, 0, 0]), Series("c", [-10, 0, 0, 0])]
    line = Series("a", [1, 3, None, 2])

    bars = Chart("", axis, stacked, str, is_stacked=True).bars()
    lines = Chart("", axis, [line], str).lines()

    assert [bar.y for bar in bars] == ["33.33%", "0.00%", "66.67%"]
    assert [(e.x, e.y, e.x2, e.y2) for e in lines] == [("12.50%", "66.67%", "37.50%", "0.00%")]


@given(st.lists(st.integers(-(10**15), 10**15).map(lambda n: n / 1e6), min_size=1), st.booleans())
def test_a_scale_holds_its_values_in_a_few_steps(values, from_zero):
    scale = Scale.around(values, from_zero)

    assert all(-0.01 <= scale.depth(each) <= 100.01 for each in values)
    assert 2 <= len(scale.ticks()) <= 6
