"""Verified answers in the chat, in the search and on their page."""

from datetime import timedelta

import pytest
from django.utils import timezone

from courses import publication
from courses.faq.forms import save_verified
from courses.faq.search import best_verified
from courses.models import Lesson, Module, Sentence, VerifiedAnswer
from memory.models import Turn
from tests.chat import Chat
from tests.courses.mentoring.planning import make_slot

QUESTION, CASUAL = "Kapan sertifikat diterbitkan?", "sertifikatnya kapan keluar min?"
ANSWER = "Sertifikat terbit **7 hari** setelah lulus. Unduh di https://example.com/sertifikat."
PAGE = "/courses/uji/lessons/@faq/"


def verify(course, question=QUESTION, answer=ANSWER, **fields):
    entry = VerifiedAnswer(course=course, question=question, answer=answer, **fields)
    save_verified(entry)
    return entry


def test_it_answers_before_any_model_and_again_only_when_not_retried(chat, course, provider):
    entry = verify(course)

    record = chat.ask(CASUAL)

    assert record["source"] == "verified"
    assert ANSWER in record["answer"]
    assert 'href="https://example.com/sertifikat"' in record["answer_html"]
    assert Turn.objects.get().origin == f"verified:{entry.pk}"
    assert provider.requests == []
    provider.says("Sepekan setelah lulus [1].")
    assert chat.act(record["id"], "retry").json()["source"] != "verified"


def test_the_course_beats_the_site_and_stays_out_of_other_courses(student, course, outsider):
    other = outsider.enrolments.get().course
    site = verify(None, CASUAL, "Jawaban sekolah.")
    assert best_verified(student, course, CASUAL) == site

    own = verify(course, "Soal ijazah", wordings="Kapan sertifikat terbit?")

    assert best_verified(student, course, CASUAL) == own
    assert best_verified(outsider, other, CASUAL) == site


def test_a_course_with_none_pays_one_query(student, course, django_assert_num_queries):
    with django_assert_num_queries(1):
        assert best_verified(student, course, CASUAL) is None


def test_a_request_to_book_is_not_taken_for_a_question(chat, course, cohort, mentor):
    make_slot(cohort, mentor)
    verify(course, "Bagaimana cara booking mentoring?", "Lewat halaman jadwal.")

    assert chat.ask("booking mentoring dong")["proposals"]
    assert chat.ask("gmn cara booking mentoring")["source"] == "verified"


def test_students_read_them_and_the_search_quotes_them(chat, course):
    verify(course, "Contoh kode?", "# Judul\n\n```python\nprint(1)")
    verify(None, "Aturan <b>ruang</b> belajar?", "Parkir motor gratis di halaman belakang gedung.")

    page = chat.client.get(PAGE).text
    assert "Aturan &lt;b&gt;ruang&lt;/b&gt; belajar?</" in page
    assert PAGE in chat.client.get("/courses/uji/").text
    parking = Sentence.objects.get(text__startswith="Parkir")
    assert parking.passage.headings[1:] == ["Aturan <b>ruang</b> belajar?"]
    record = chat.ask("parkir motor di mana?")
    assert (record["source"], record["citations"][0]["lesson"]) == ("extract", "@faq")


def lock(lesson):
    lesson.module.prerequisites.add(Module.objects.exclude(pk=lesson.module_id).get())


def release(**when):
    return lambda lesson: Lesson.objects.filter(pk=lesson.pk).update(**when)


CLOSINGS = [
    publication.unpublish,
    Lesson.delete,
    lock,
    release(release_day=30),
    release(release_at=timezone.now() + timedelta(30)),
]


@pytest.mark.parametrize("close", CLOSINGS, ids=["draft", "deleted", "locked", "day", "date"])
def test_an_answer_about_a_lesson_closes_with_it(student, course, close):
    lesson = course.lessons.first()
    entry = verify(course, lesson=lesson)
    pages = Lesson.pages.readable_by
    assert best_verified(student, course, CASUAL) == entry
    assert pages(student).filter(key=f"@faq/{lesson.pk}").exists()

    close(lesson)
    verify(course, "Lain?", "Lain.")

    assert best_verified(student, course, CASUAL) is None
    assert not pages(student).filter(published__body__contains="7 hari").exists()


def test_a_changed_lesson_flags_its_answers_until_they_are_saved(student, course):
    lesson = course.lessons.first()
    verify(course, "Lain?", "Lain.")
    verify(course, lesson=lesson)
    chat = Chat(student, course)
    assert lesson.get_absolute_url() in chat.ask(CASUAL)["answer_html"]
    assert f"@faq/{lesson.pk}" in chat.client.get(lesson.get_absolute_url()).text
    assert not VerifiedAnswer.objects.needing_review()

    lesson.body += "\n\nBaru."
    publication.publish(lesson)

    entry = VerifiedAnswer.objects.needing_review().get()
    assert entry.needs_review
    save_verified(entry)
    assert not VerifiedAnswer.objects.needing_review()
    lesson.delete()
    assert VerifiedAnswer.objects.needing_review().get().needs_review
