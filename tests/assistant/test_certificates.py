import pytest
from django.utils import translation

from assistant.core.intents import Intent
from assistant.understand.intents.recognition import recognise
from courses.assignments.status import WorkState
from courses.models import Lesson
from courses.notices import publish_page
from courses.search.indexer import embed_pending
from tests.courses.assignments.samples import hand_in, make_assignment
from tests.courses.certificates.earning import earn, read_all, switch_on
from tests.courses.quizzes.samples import Taker, add_quiz, signed_in

MESSAGES = ["sertifikatku mana?", "kak sertif saya kok blm nongol", "kurang apa biar dpt sertif"]


@pytest.mark.parametrize("has_model", [False, True])
def test_they_get_what_is_left_and_then_the_link(chat, student, course, has_model, request):
    if has_model:
        request.getfixturevalue("provider").always(lambda body: "Sertifikatmu sudah dikirim.")
    switch_on(course)
    quiz = add_quiz(course.modules.last())
    read_all(student, course)

    for message in MESSAGES:
        answer = chat.ask(message)["answer_html"]
        assert (f'href="{quiz.get_absolute_url()}"' in answer, answer.count("<li>")) == (True, 1)
    Taker(student).take(quiz, "CPC")
    link = f'href="{student.certificates.get().get_absolute_url()}"'
    for message in [*MESSAGES, "where can I find my certificate?", "nama di sertifikatku typo"]:
        assert link in chat.ask(message)["answer_html"], message


def test_they_are_told_that_their_work_waits_for_a_mentor(chat, student, course):
    switch_on(course)
    hand_in(student, make_assignment(course))
    read_all(student, course)

    answer = chat.ask("where can I find my certificate?")["answer_html"]
    page = signed_in(student).get(f"{course.get_absolute_url()}certificate/").text

    with translation.override("en"):
        state = str(WorkState.WAITING.label)
    assert (state in answer, state in page) == (True, True)


def test_a_lesson_on_certificates_is_still_quoted(chat, student, course):
    body = (
        "## Sertifikat halal\n\nSertifikat halal diurus di BPJPH, dan berlaku empat tahun.\n\n"
        "## Sertifikat kursus\n\nSertifikat cetak dikirim ke rumah sepuluh hari setelah lulus.\n"
    )
    module = course.modules.first()
    publish_page(
        Lesson.objects.create(course=course, module=module, key="s", title="Izin", body=body)
    )
    embed_pending(Lesson.pages.all())
    earn(student, course)

    assert recognise("sertifikat halal diurus di mana") is Intent.QUESTION
    assert "BPJPH" in chat.ask("sertifikat halal diurus di mana")["answer"]
    assert "sepuluh hari" in chat.ask("sertifikat cetak kapan dikirim")["answer"]
