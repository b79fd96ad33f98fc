"""A sum in a turn: worked out, kept, and never another student's."""

from assistant.quality.judge.answers import judge_answer
from courses.models import Course
from memory.models import Turn
from tests.assistant.test_with_a_model import offered
from tests.chat import Chat

SUM = "abis 500rb buat iklan dapet omzet 1,8jt roasnya brp"
UNCLEAR = "abis 50rb sehari selama 10 hari, omzet 1,8jt, roasnya brp"


def test_without_a_model_the_formula_is_cited_with_a_figure_only_beyond_doubt(chat):
    worked, unclear = chat.ask(SUM), chat.ask(UNCLEAR)

    assert "1.800.000 ÷ 500.000 = 3,6" in worked["answer"]
    assert "=" not in unclear["answer"]
    for record in (worked, unclear):
        assert "membagi pendapatan" in record["citations"][0]["quote"]
    Course.objects.update(hints_first=True)
    assert "3,6" not in chat.ask(SUM)["answer"]


def test_a_models_sum_is_mended_kept_and_not_reused(chat, classmate, course, provider):
    provider.calls(("calculate", {"expression": "omzet / 500rb"}))
    provider.calls(("calculate", {"expression": "1,8jt / (50rb * 10)"}))
    provider.says("ROAS dihitung dengan membagi pendapatan dengan biaya [1]. ROAS kamu 3.6 [1].")

    record = chat.ask(UNCLEAR)

    assert "calculate" in offered(provider.requests[0])
    assert "is not a number" in provider.requests[1]["messages"][-1]["content"]
    assert provider.requests[2]["messages"][-1]["content"].endswith('= 3,6"')
    assert (record["source"], record["answer"].endswith("3.6 [1].")) == ("model", True)
    assert not any("3.6" in judged.text for judged in judge_answer(Turn.objects.get()))
    provider.says("Begitu [1].")
    assert Chat(classmate, course).ask(UNCLEAR)["source"] == "model"
    provider.says("Begitu [1].")
    Chat(classmate, course).ask("Apa itu CPC?")
    assert "calculate" not in offered(provider.requests[-1])


def test_a_result_reaches_the_student_whatever_the_model_writes(chat, provider):
    Course.objects.update(allows_own_words=False)
    provider.says("Bagi saja [1].\n\nHasilnya 3,6.\n\nPasti laris di Mars.")
    provider.says("ROAS kamu 4,2 [1].")

    kept, miscopied = chat.ask(SUM)["answer"], chat.ask(SUM)["answer"]

    assert len(provider.requests) == 2
    assert kept.endswith("Hasilnya 3,6.")
    assert "500.000 = 3,6" in miscopied
