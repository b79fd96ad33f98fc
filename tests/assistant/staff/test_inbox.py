"""A question goes to the mentors, and the reply comes back to the conversation."""

import pytest

from assistant.models import MentorQuestion, MentorReply
from assistant.runtime import mentor_questions
from assistant.staff.inbox.badges import Badges, badges_of
from assistant.staff.inbox.replies import send_reply
from courses import publication
from courses.models import Role, VerifiedAnswer
from tests.assistant.tools.test_proposals import at_once, settle
from tests.chat import Chat, refusal
from tests.conftest import enrol
from tests.courses.faq.test_admin import signed_in
from tests.courses.mentoring.planning import by_reader
from tests.courses.responses import errors_shown
from tests.smtp import text_of

QUESTION = "Izin PIRT <b>diurus</b> di mana?"
REPLY = "Lewat **OSS**: https://example.com/oss <script>alert(1)</script>"


def send(chat, turn, question=QUESTION, **fields):
    body = {"question": question, **fields}
    return chat.client.post(f"{chat.url}turns/{turn['id']}/mentor/", body, format="json")


@pytest.fixture
def turn(chat):
    return chat.ask("halo")


@pytest.fixture
def question(chat, turn):
    assert send(chat, turn).status_code == 200
    return MentorQuestion.objects.get()


def test_the_round_trip(chat, student, mentor, editor, inbox):
    chat.ask("Apa itu ROAS?")
    turn = chat.ask("Siapa presiden pertama Brasil?")
    chat.ask("terima kasih")
    draft = chat.client.get(f"{chat.url}turns/{turn['id']}/mentor/").json()
    assert draft["question"] == turn["message"]
    assert "ROAS adalah pendapatan" in draft["briefing"]
    assert "terima kasih" not in draft["briefing"]

    for _ in range(2):
        sent = send(chat, turn, briefing=draft["briefing"]).json()["mentor_question"]

    assert (sent["briefing"], sent["replies"]) == (draft["briefing"], [])
    url = MentorQuestion.objects.get().get_absolute_url()
    [(reader, letter)] = by_reader(inbox).items()
    assert (reader, url in text_of(letter)) == ("mentor", True)
    assert badges_of(mentor) == badges_of(editor) == Badges(teaches=True, waiting=1, unread=0)
    desk = signed_in(mentor)
    assert "Izin PIRT &lt;b&gt;" in desk.get("/inbox/").text

    for _ in range(2):
        desk.post(url, {"text": REPLY})

    [answer] = chat.turns()[1]["mentor_question"]["replies"]
    assert (answer["author"], answer["text"]) == ("Example mentor", REPLY)
    assert 'href="https://example.com/oss"' in answer["html"]
    assert "<script" not in answer["html"] + desk.get(url).text.partition("<main")[2]
    assert REPLY in text_of(by_reader(inbox)["student"])
    assert url in desk.get("/inbox/?show=answered").text
    assert (badges_of(mentor).waiting, badges_of(student)) == (0, Badges(False, 0, 1))
    assert chat.client.get(student.notifications.get().link)["Location"].endswith(
        f"{chat.id}/#turn-{turn['id']}"
    )
    chat.act(turn["id"], "mentor/read")
    assert badges_of(student).unread == 0


def test_a_proposal_sends_its_question_once(chat, mentor):
    chat.ask("Siapa presiden pertama Brasil?")
    offer = chat.ask("tanyakan ke mentor dong")
    assert not MentorQuestion.objects.exists()

    record = [settle(chat, offer).json() for _ in range(2)][-1]

    assert record["proposals"][0]["state"] == "done"
    assert MentorQuestion.objects.get().text == "Siapa presiden pertama Brasil?"


def test_nothing_goes_that_the_student_has_not_seen(chat, turn):
    assert refusal(send(chat, turn, briefing="yang lama")) == (409, "briefing_changed")
    assert send(chat, turn, briefing="").json()["mentor_question"]["briefing"] == ""
    assert refusal(send(chat, turn, "Lain lagi?")) == (409, "already_asked")


def test_size_and_rate_have_limits(chat, turn, student, course, monkeypatch):
    monkeypatch.setattr(mentor_questions, "MOST_WAITING", 1)
    monkeypatch.setattr(mentor_questions, "MOST_A_DAY", 1)
    assert refusal(send(chat, turn, " \x00")) == (400, "empty")
    assert refusal(send(chat, turn, "a" * 4001)) == (400, "too_long")
    assert send(chat, turn).status_code == 200
    other = Chat(student, course)
    second = other.ask("halo")
    assert "still with your mentor" in send(other, second).json()["detail"]

    chat.client.delete(chat.url)

    assert "questions a day" in send(other, second).json()["detail"]


def test_only_the_cohorts_staff_see_it(chat, question, turn, classmate, outsider, course, mentor):
    later = course.cohorts.create(name="Kedua", starts_on="2077-01-01")
    send_reply(question, mentor, REPLY)
    publish = f"/inbox/replies/{MentorReply.objects.get().pk}/publish/"
    for user in [classmate, outsider, enrol("other", course, Role.MENTOR, later)]:
        client = signed_in(user)
        assert "PIRT" not in client.get("/inbox/?show=answered").text
        assert client.post(question.get_absolute_url(), {"text": "Hai"}).status_code == 404
        assert client.get(publish).status_code == 404
        assert client.get(f"{chat.url}turns/{turn['id']}/mentor/").status_code == 404
    assert MentorReply.objects.count() == 1


def test_editors_are_mailed_where_there_is_no_mentor(chat, turn, editor, inbox):
    send(chat, turn)
    assert list(by_reader(inbox)) == ["editor"]


def test_two_mentors_at_once_both_reach_the_student(chat, turn, question, mentor, editor, student):
    at_once(
        lambda: send_reply(question, mentor, "Satu."), lambda: send_reply(question, editor, "Dua.")
    )

    replies = chat.turns()[0]["mentor_question"]["replies"]
    assert sorted(each["text"] for each in replies) == ["Dua.", "Satu."]
    chat.client.post(f"{chat.url}turns/{turn['id']}/mentor/read/", {"replies": 1}, format="json")
    assert badges_of(student).unread == 2
    chat.client.delete(chat.url)
    assert chat.client.get(question.reply_url)["Location"] == "/notifications/"


def test_deleting_the_conversation_withdraws_the_question(chat, question, mentor):
    chat.client.delete(chat.url)

    page = signed_in(mentor).post(question.get_absolute_url(), {"text": "Jawaban panjang saya."})

    assert (page.status_code, badges_of(mentor).waiting) == (404, 0)
    assert "Jawaban panjang saya." in page.text


def test_the_badges_take_one_query(question, mentor, django_assert_num_queries):
    with django_assert_num_queries(1):
        assert badges_of(mentor).waiting == 1


def test_a_reply_is_published_without_the_student(chat, question, mentor, classmate, course):
    send_reply(question, mentor, "Halo example Student, urus lewat OSS.")
    desk, lesson = signed_in(mentor), course.lessons.first()
    url = f"/inbox/replies/{MentorReply.objects.get().pk}/publish/"
    fields = {"question": "Di mana mengurus izin PIRT?", "lesson": lesson.pk, "is_impersonal": "on"}
    assert "urus lewat OSS" in desk.get(url).text
    refused = desk.post(url, {**fields, "answer": MentorReply.objects.get().text})
    assert list(errors_shown(refused)) == ["answer"]

    for _ in range(2):
        assert desk.post(url, {**fields, "answer": "Lewat OSS."}).status_code == 302

    record = Chat(classmate, course).ask("ngurus izin pirt dimana kak")
    assert (record["source"], record["answer"][:10]) == ("verified", "Lewat OSS.")
    lesson.body += " Baru."
    publication.publish(lesson)
    assert question.get_absolute_url() in desk.get("/inbox/?show=review").text
    assert "lesson has changed" in desk.get(question.get_absolute_url()).text
    chat.client.delete(chat.url)
    assert (MentorReply.objects.count(), VerifiedAnswer.objects.count()) == (0, 1)
