"""The course team's voice, and trying drafts."""

import pytest
from django.test import Client

from assistant.models import CourseVoice
from assistant.voice.persona import Voice
from courses.models import Lesson, LessonVersion, User
from tests.chat import Chat
from tests.courses.responses import errors_shown

ROAS = "Apa itu ROAS?"
FORM = {"name": "Sari", "address": "Anda", "instructions": "Jangan pakai emoji.", "starters": ROAS}


@pytest.fixture
def save(editor, course):
    client = Client(headers={"Accept-Language": "en"})
    client.force_login(editor)

    def save(**fields):
        address = "/admin/assistant/coursevoice/add/"
        return client.post(address, {"course": course.pk, **FORM, **fields})

    return save


def test_a_draft_voice_reaches_only_editors(save, chat, editor, course, cohort, provider):
    provider.always(lambda body: "Begitu [1].")
    save()

    Chat(editor, course).ask(ROAS)
    assert all(each in provider.prompt for each in ("Sari", '"Anda"', "Jangan pakai emoji."))
    assert chat.ask(ROAS)["source"] == "model"
    assert "Sari" not in provider.prompt
    User.objects.filter(pk=editor.pk).update(viewing_as=cohort)
    assert "Sari" not in Chat(editor, course).ask("ini bot ya?")["answer"]


def test_a_published_voice_words_pandus_own_replies_but_no_quote(save, chat):
    save(publish="on")

    assert chat.ask("ini bot ya?")["answer"].startswith("Saya Sari, ")
    assert "mentor Anda" in chat.ask("Apa ibu kota Prancis?")["answer"]
    assert "yang kamu bayar" in chat.ask("Apa itu CPC?")["answer"]
    page = chat.client.get("/courses/uji/chat/").text
    assert all(each in page for each in ("Ask Sari", f">{ROAS}</button>"))


def test_a_fifth_starter_is_refused(save):
    assert list(errors_shown(save(starters="a\nb\n\nc\nd\ne"))) == ["starters"]
    assert not CourseVoice.objects.exists()


def test_formal_wording_leaves_roots_links_and_code_alone():
    text = "Aku tunggu jawabanmu. Ilmu berlaku saat bertemu [kamu](</a>) `kamu`, pelaku."

    assert Voice(address="Anda").apply_tone(text) == text.replace("Aku", "Saya").replace(
        "jawabanmu", "jawaban Anda"
    )


def test_an_editor_is_answered_from_the_open_draft_and_nothing_is_published(chat, editor, course):
    body = "Boncos adalah keadaan ketika biaya iklan lebih besar daripada labanya."
    draft = Lesson.objects.create(
        course=course, module=course.modules.first(), key="draf", title="Boncos", body=body
    )
    versions = LessonVersion.objects.count()

    tried = Chat(editor, course).ask("Apa itu boncos?", lesson="draf")

    assert tried["citations"][0]["quote"] == body
    assert tried["citations"][0]["url"].startswith(f"/drafts/{draft.pk}/#")
    assert LessonVersion.objects.count() == versions
    assert "labanya" not in chat.ask("Apa itu boncos?", lesson="draf")["answer"]
