"""Verified answers in the admin and in a course folder."""

import pytest
from django.test import Client

from courses import publication
from courses.models import Lesson, Sentence, VerifiedAnswer
from courses.search.question_match import best_match
from formats.base.errors import ImportRefused
from formats.tables.faq import read_faq
from pandu.demo.seed import COURSE_FOLDER
from tests.courses.admin.forms import Form, edit, page_of
from tests.courses.faq.test_answers import ANSWER, QUESTION, verify
from tests.courses.folders import write
from tests.courses.responses import errors_shown
from transfer.imports.pipeline import import_course

LIST = "/admin/courses/verifiedanswer/"
FAQ = "pertanyaan;jawaban\nBisa dicicil?;Bisa, tiga kali.\nAda sertifikat?;Ada.\n"


def signed_in(user):
    client = Client(headers={"Accept-Language": "en"})
    client.force_login(user)
    return client


def stored():
    return dict(VerifiedAnswer.objects.values_list("question", "answer"))


def pages():
    published = Lesson.pages.filter(key="@faq", published__isnull=False)
    return dict(published.values_list("course__slug", "published__body"))


@pytest.fixture
def load(site, tmp_path):
    def load(files, **options):
        root = write(tmp_path, {"a.md": "Isi.", **files})
        return "\n".join(import_course(root, "baru", **options).notes)

    return load


def test_editor_adds_changes_and_deletes_one(editor, course):
    client = signed_in(editor)
    fields = {"course": course.pk, "answer": ANSWER, "wordings": " a?\r\n\r\nb\x01? "}
    Form(client, f"{LIST}add/").save(question=QUESTION, **fields)
    again = Form(client, f"{LIST}add/").refused(question=QUESTION.upper(), **fields)
    assert "question" in errors_shown(again.response)
    entry = VerifiedAnswer.objects.get()
    assert entry.samples == [QUESTION, "a?", "b?"]

    edit(client, entry).save(answer="Besok.")
    assert "Besok." in pages()["uji"]

    client.post(LIST, {"action": "delete_selected", "_selected_action": entry.pk, "post": "yes"})
    assert (stored(), pages()) == ({}, {})


def test_only_ops_speak_in_every_course(editor, ops, outsider, course):
    fields = {"question": QUESTION, "answer": ANSWER}
    stranger = signed_in(outsider)
    own = outsider.enrolments.get().course_id
    for wrong in [{}, {"course": course.pk}, {"course": own, "lesson": course.lessons.first().pk}]:
        Form(stranger, f"{LIST}add/").refused(**fields, **wrong)

    Form(signed_in(ops), f"{LIST}add/").save(**fields)

    assert set(pages()) == {"uji", "lain"}
    for entry in [VerifiedAnswer.objects.get(), verify(course, answer="Milik kursus.")]:
        stranger.post(page_of(entry), {"question": "Diubah?", "answer": "Diubah."})
    assert "Diubah?" not in stored()
    assert pages()["uji"].count("##") == 1


def test_editor_finds_and_clears_what_needs_review(editor, course):
    lesson, client = course.lessons.first(), signed_in(editor)
    entry = verify(course, lesson=lesson)
    lesson.body += " Baru."
    publication.publish(lesson)

    assert "Needs review: 1" in client.get(LIST).text
    assert QUESTION in client.get(LIST, {"state": "review"}).text
    client.post(LIST, {"action": "mark_reviewed", "_selected_action": entry.pk})
    assert QUESTION not in client.get(LIST, {"state": "review"}).text


def test_the_faq_follows_its_file_and_keeps_edits(load):
    verify(None)
    load({})
    assert QUESTION in pages()["baru"]
    assert "faq.csv: 2 new" in load({"faq.csv": FAQ})
    assert Sentence.objects.get(text="Bisa, tiga kali.").embedding is not None
    VerifiedAnswer.objects.filter(question="Bisa dicicil?").update(wordings="Nyicil?")
    assert "kept" not in load({})
    VerifiedAnswer.objects.filter(question="Bisa dicicil?").update(answer="Dua kali.")

    notes = load({"faq.csv": "question,answer\nBISA DICICIL?,Empat kali.\n"})

    assert "kept “answer”" in notes
    assert stored() == {QUESTION: ANSWER, "BISA DICICIL?": "Dua kali."}
    assert "Ada." not in pages()["baru"]
    load({}, overwrite=True)
    assert "Empat kali." in pages()["baru"]


@pytest.mark.parametrize(
    ("row", "cause"), [("Baru?;", "must be filled in"), ("bisa dicicil?;Tidak.", "another answer")]
)
def test_a_bad_row_stops_the_import(load, row, cause):
    with pytest.raises(ImportRefused, match=f"faq.csv: Row 4.*{cause}"):
        load({"faq.csv": FAQ + row})
    assert stored() == {}


def test_the_demo_answers_what_students_ask_the_office():
    pairs = read_faq((COURSE_FOLDER / "faq.csv").read_bytes())[0]
    samples = [(n, s) for n, p in enumerate(pairs) for s in [p.question, *p.wordings.split("\n")]]
    messages = [
        "sertifikatnya kapan keluar min?",
        "bisa nyicil ga",
        "bisa pindah ke batch depan ga kak, lg sibuk bgt",
        "tugas dikumpulin dmn",
        "kalo ketinggalan kelas gmn",
        "bisa refund?",
    ]
    found = [best_match(each, [text for _, text in samples]) for each in messages]
    assert [samples[index][0] for index, _ in found] == list(range(6))
