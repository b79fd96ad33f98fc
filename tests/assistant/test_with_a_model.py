"""What the model is given, and what it may add."""

import pytest

from courses.models import Course
from courses.publication import unpublish
from memory.models import Turn

ROAS = "Bagaimana cara menghitung ROAS?"
OWN = "Dibagi biaya [1].\n\n> Dengan angkamu, hasilnya 3,4."
# How the label over a model's own words begins.
LABEL = "> **"


def offered(request):
    return [each["function"]["name"] for each in request["tools"]]


@pytest.mark.parametrize(
    "message",
    [
        "nilai kuisku berapa",
        "tapi aku jualannya online doang",
        "ganti password di mana",
        "udh liat ss ku blm?",
        "rangkum modul 1 dong",
        "booking mentoring besok",
        "Apa ibu kota negara Prancis?",
    ],
)
def test_any_kind_reaches_the_model_in_its_own_words_with_a_search(chat, provider, message):
    provider.always(lambda body: "NOT_COVERED")

    chat.ask(message)

    assert provider.prompt.endswith(message)
    assert offered(provider.requests[0])[0] == "search_modules"
    assert all(e in provider.prompt for e in ("call search_modules once", "Indonesian", "Funnel"))


def test_a_search_in_the_models_words_brings_what_the_students_missed(chat, provider):
    provider.calls(("search_modules", {"query": "when to send a welcome email"}))

    def cite_it(body):
        before = provider.prompt.partition('] "A welcome email')[0]
        return f"Langsung saja [{before.rpartition('[')[2]}]."

    provider.always(cite_it)
    record = chat.ask("org baru gabung enaknya disapa kapan")

    assert (record["source"], record["answer"]) == ("model", "Langsung saja [1].")
    assert "immediately after" in record["citations"][0]["quote"]
    evidence = Turn.objects.get().evidence
    assert record["citations"][0]["quote"] in [each["text"] for each in evidence]


def test_a_follow_up_gets_the_last_replys_code_and_what_it_cited(chat, provider):
    prose = "Penjelasan yang sangat panjang tentang hal ini. " * 60
    provider.says(f"Pakai sort [1]. {prose}\n\n```python\nku.sort(terbalik)\n```\n\n1. Jalankan.")
    cited = chat.ask("ngurutin list gmn")["citations"][0]["quote"]
    provider.says("NOT_COVERED")

    chat.ask("masih error kak")

    assert all(each in provider.prompt for each in ("ku.sort(terbalik)", "1. Jalankan.", cited))
    assert prose not in provider.prompt


@pytest.mark.parametrize("message", ["contohnya?", "Apa itu dictionary?"])
def test_a_prompt_has_nothing_of_a_lesson_that_was_withdrawn(chat, course, provider, message):
    provider.says("Pendapatan dibagi biaya [1].")
    chat.ask(ROAS)
    chat.ask("makasih")
    unpublish(course.lessons.get(key="01-iklan/01-metrik"))
    provider.says("NOT_COVERED")

    chat.ask(message)

    assert all(each not in provider.prompt for each in ("endapatan", "Metrik iklan"))


def test_summing_up_the_steps_so_far_means_the_conversation(chat, provider):
    for question, reply in [("ngurutin list gmn", "Pakai sort"), ("kalo hapus?", "Pakai remove")]:
        provider.says(f"{reply} [1].")
        chat.ask(question)
    provider.says("Sort, lalu remove [1].")

    record = chat.ask(message := "rangkum semua langkah tadi dong")

    assert all(each in provider.prompt for each in ("Pakai sort", "Pakai remove", message))
    assert record["answer"] == "Sort, lalu remove [1]."


def test_advice_on_a_statement_is_labelled_too(chat, provider):
    provider.says("Jual saja lewat siaran langsung tiap malam.")

    assert LABEL in chat.ask("aku jualan keripik pisang")["answer"]


def test_a_models_own_words_are_labelled_unless_the_course_forbids_them(chat, provider):
    provider.always(lambda body: OWN)

    allowed = chat.ask(ROAS)
    assert "do a sum" in provider.prompt
    Course.objects.update(allows_own_words=False)
    forbidden = chat.ask(ROAS)

    assert LABEL in allowed["answer"].split("3,4")[0]
    assert forbidden["answer"] == "Dibagi biaya [1]."
    assert "do a sum" not in provider.prompt
