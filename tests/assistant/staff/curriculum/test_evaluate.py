import json
from decimal import Decimal

import pytest
from django.core.management import CommandError, call_command

from budgets.models import LedgerEntry, ReusedAnswer
from memory.models import Turn
from tests.formats.tables.files import workbook

ANSWER = "ROAS adalah **pendapatan** dari iklan [1]."


@pytest.fixture
def evaluate(course, tmp_path, capsys):
    def run(content, *options):
        path = tmp_path / "questions"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        call_command("evaluate", path, "--course", "uji", *options)
        return capsys.readouterr().out

    return run


def test_each_check_is_counted_over_the_questions_it_applies_to(evaluate):
    table = workbook(
        ["Pertanyaan", "Pelajaran yang diharapkan", "Frasa"],
        ["Apa itu ROAS?", "funnel pemasaran, Metrik iklan", "Pendapatan dari iklan"],
        ["Apa itu CPC?", "01-iklan/01-metrik.md", "seribu rupiah"],
        ["Apa itu CPM?", "Dictionary"],
        ["Resep rendang yang enak apa?", "-"],
        ["Bagaimana ROAS dihitung?"],
    )

    found = json.loads(evaluate(table, "--json"))

    assert [each["passed"] for each in found["results"]] == [True, False, False, True, False]
    totals = found["totals"]
    assert totals["cited"] == totals["in_evidence"] == {"right": 2, "of": 3}
    assert totals["declined"] == totals["phrase"] == {"right": 1, "of": 2}
    assert totals["sources"] == {"extract": 4, "not_found": 1}


def test_no_answer_is_reused_and_the_cost_is_the_ledgers(evaluate, chat, provider):
    provider.always(lambda body: ANSWER)
    chat.ask("Apa itu ROAS?")
    before, kept = LedgerEntry.objects.get(), ReusedAnswer.objects.get().turn_id
    table = "question;lesson;phrase\n" + "Apa itu ROAS?;Metrik iklan;adalah pendapatan\n" * 2

    totals = json.loads(evaluate(table, "--json"))["totals"]

    assert (totals["sources"], totals["passed"]) == ({"model": 2}, {"right": 2, "of": 2})
    paid = LedgerEntry.objects.exclude(pk=before.pk)
    assert Decimal(totals["cost_idr"]) == sum(each.cost_idr for each in paid) > 0
    assert ReusedAnswer.objects.get().turn_id == kept
    assert chat.ask("Apa itu ROAS?")["source"] == "reused"


def test_the_text_says_what_went_wrong(evaluate, provider):
    provider.refuses(400, code="content_filter")

    text = evaluate("question,lesson\nApa itu ROAS?,Dictionary\n")

    assert "02-python/02-dictionary was not found. The answer cites: 01-iklan/01-metrik" in text
    assert "Ended in a fallback: No model gave an answer" in text
    assert "0/1 (0%)" in text


def test_bad_rows_are_all_named_before_anything_is_asked(evaluate, provider, course):
    course.lessons.filter(key="02-python/01-list").update(release_day=90)
    rows = ["Apa itu ROAS?,Metrik iklan", "Apa itu CPC?,Metrik iklam", ",Dictionary"]
    rows += ["Apa itu list?,List", f"{'a' * 4001},"]

    with pytest.raises(CommandError) as refused:
        evaluate("\n".join(["question,lesson", *rows]))

    faults = str(refused.value).splitlines()[1:]
    assert [each.partition(",")[0] for each in faults] == ["Row 3", "Row 4", "Row 5", "Row 6"]
    assert "The nearest is 01-iklan/01-metrik" in faults[0]
    assert "can’t read “List” yet" in faults[2]
    assert provider.requests == []
    assert not Turn.objects.exists()


def test_a_table_without_the_lesson_column_is_refused(evaluate):
    with pytest.raises(CommandError, match="A column is missing: “lesson / pelajaran”"):
        evaluate("question,lessn\nApa itu ROAS?,List\n")
