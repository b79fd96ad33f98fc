from budgets.figures import Period, figures
from budgets.figures.rollups import roll_up
from budgets.models import DailySums
from tests.budgets.dashboard.rows import finish, read_csv, turns


def test_unsure_turns_have_their_own_line_live_and_rolled_up(iklan):
    turns(iklan, "04-08 09:00", 3, source="extract")
    finish(iklan, "04-09 09:00", source="extract", is_sure=False)
    finish(iklan, "04-10 09:00", source="extract", is_sure=False)
    live = figures(Period.this_month())

    roll_up()

    assert DailySums.objects.count() == 2
    for found in (live, figures(Period.this_month())):
        assert (found.turns, found.turns_by_source) == (5, {"extract": 3, "unsure": 2})


def test_line_and_hint_lead_to_the_unsure_turns_alone(desk, iklan):
    turns(iklan, "04-10 09:00", 15, source="extract")
    turns(iklan, "04-10 09:00", 5, source="extract", is_sure=False)

    page = desk.get("/ops/").text

    assert "The reply was unsure in 25.0% of turns." in page
    assert "source=unsure" in page
    for source, label, count in (("unsure", "Unsure extract", 5), ("extract", "Extract", 15)):
        rows = read_csv(desk.get("/ops/turns/", {"source": source, "format": "csv"}))
        assert [row["Source"] for row in rows] == [label] * count
