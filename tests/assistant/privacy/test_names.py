import json

from django.urls import reverse

from assistant.staff.curriculum.anonymity import anonymise
from budgets.api import NameMasker
from tests.assistant.staff.test_inspection import why
from tests.courses.quizzes.samples import signed_in


def rename(chat, name):
    chat.client.post(reverse("save-profile"), {"name": name, "timezone": "Asia/Jakarta"})


def test_ops_see_no_former_name_with_or_without_a_suffix(chat, student, course, ops):
    rename(chat, "Siti Aminah")
    record = chat.ask("Sitinya bingung, aminahlah yang tanya: apa itu ROAS?")
    for name in ("Dewi Lestari", "Rina"):
        rename(chat, name)

    pages = [why(ops, record), signed_in(ops).get(reverse("inspect-conversation", args=[chat.id]))]

    for page in pages:
        assert "●●●nya bingung, ●●●lah yang" in page.text
        assert not any(name in page.text.lower() for name in ("sitinya", "aminah"))
    student.refresh_from_db()
    assert anonymise("sitinya dan Dewiku", student, course) == "●●●nya dan ●●●ku"


def test_the_provider_gets_no_former_name_in_history(chat, provider):
    rename(chat, "Siti Aminah")
    provider.says("Untuk Sitinya, pendapatan dibagi biaya iklan [1].")
    chat.ask("Apa itu ROAS?")
    rename(chat, "Dewi")
    provider.says("Buat PERSON1nya: hasil iklan dibanding ongkosnya [1].")

    record = chat.ask("jelaskan lagi")

    assert "PERSON1nya" in provider.prompt
    assert "Siti" not in json.dumps(provider.requests[-1])
    assert "Buat Sitinya" in record["answer"]


def test_the_provider_gets_no_name_in_another_case(chat, provider):
    rename(chat, "Siti Aminah")
    provider.always(lambda body: "Pendapatan dibagi biaya iklan [1].")
    chat.ask("sitinya bingung, SITI AMINAH tanya: apa itu ROAS?")

    chat.ask("jelaskan lagi")

    assert "nya bingung" in provider.prompt
    assert not any(name in provider.prompt.lower() for name in ("siti", "aminah"))


def test_an_everyday_word_is_a_name_only_with_a_capital():
    hidden = NameMasker(["Bulan Sari", "Bulan"]).hide("Bulan, BULAN, bulan sari: berapa bulan?")
    assert hidden == "PERSON1, PERSON2, PERSON3: berapa bulan?"


def test_the_inbox_keeps_a_term_of_the_course_that_holds_a_name(student, load):
    course = load({"a.md": "Rumus titik impas itu mudah. Titik berjualan kopi."}).course
    student.name = "Titik Handayani"
    asked = "Titik impas itu apa? titik berjualan kopi, aku titik"
    assert anonymise(asked, student, course) == "Titik impas itu apa? ●●● berjualan kopi, aku ●●●"
