"""Staff reading conversations, and "Why this answer?"."""

from uuid import uuid4

import pytest
from django.urls import reverse

from assistant.models import ConversationReading
from assistant.staff.inspection.access import pseudonym
from budgets.models import Cause, CourseBudget, InferenceMetric
from courses.models import Role, User, VerifiedAnswer
from memory.models import Conversation, StoredRule
from tests.chat import Chat
from tests.conftest import enrol
from tests.courses.quizzes.samples import signed_in

LOG = reverse("admin:assistant_conversationreading_changelist")


@pytest.fixture
def owner(site):
    return User.objects.create_superuser("owner@example.com", "rahasia")


def why(user, record):
    return signed_in(user).get(reverse("turn-why", args=[record["id"]]))


def test_it_shows_all_that_went_into_a_models_answer(chat, mentor, provider):
    provider.says("Dibagi biaya [1].")
    chat.ask("Apa itu ROAS? <script>")
    provider.calls(("search_modules", {"query": "ROAS"}), ("search_modules", {"query": "ROAS"}))
    provider.says("Tiap minggu [1].")
    record = chat.ask("jelaskan lagi")
    InferenceMetric.objects.update(citation_quality=0.75)

    page = why(mentor, record)

    shown = page.context["why"]
    assert shown.evidence[0].number == 1
    assert shown.evidence[0].label == "Metrik iklan"
    assert "Apa itu ROAS? <script>" in [each.text for each in shown.memory]
    assert shown.tokens_before > shown.tokens_after > 0
    assert [each.round for each in shown.attempts][-3:] == [0, 1, 1]
    assert len(shown.calls) == 2
    assert shown.cost != "Rp 0"
    for text in (
        "Tiap minggu",
        "replays: 1 of 3",
        "Citation quality: 0.75",
        "ROAS? &lt;script&gt;",
    ):
        assert text in page.text


def test_it_shows_a_handoffs_packet(chat, mentor, provider):
    provider.always(lambda body: "Dibagi biaya [1].")
    chat.ask("Apa itu ROAS?")

    page = why(mentor, chat.ask("kapan jadwal mentoring berikutnya?"))

    assert "Tutor → Scheduler" in page.text
    assert "Apa itu ROAS?" in page.context["why"].packets[0].text


def test_it_names_where_a_ready_reply_came_from(chat, course, editor, mentor, classmate, provider):
    rule = StoredRule.objects.create(course=course, name="Promo", phrases="promo", text_id="Tidak.")
    VerifiedAnswer.objects.create(course=course, question="Apa itu omzet?", answer="Penjualan.")
    provider.says("Dibagi biaya [1].")
    first = Chat(classmate, course).ask("Apa itu ROAS?")
    reused, verified, ruled = map(chat.ask, ["Apa itu ROAS?", "Apa itu omzet?", "ada promo?"])
    edit = reverse("admin:memory_storedrule_change", args=[rule.pk])

    assert why(mentor, reused).context["why"].origin.url == reverse("turn-why", args=[first["id"]])
    classmate.enrolments.update(cohort=course.cohorts.create(name="B", starts_on="2030-01-01"))
    assert why(mentor, reused).context["why"].origin.url == ""
    assert why(editor, verified).context["why"].origin.text == "Apa itu omzet?"
    assert edit in why(editor, ruled).text
    assert edit not in why(mentor, ruled).text
    rule.delete()
    assert "Promo" in why(editor, ruled).text


def test_who_may_read_and_who_is_told_the_name(
    chat, student, course, mentor, editor, ops, owner, outsider
):
    other_cohort = course.cohorts.create(name="B", starts_on="2030-01-01")
    stranger = enrol("stranger", course, Role.MENTOR, other_cohort)

    def access(user):
        return list(Conversation.objects.inspectable_by(user).values_list("is_named", flat=True))

    assert [access(each) for each in (mentor, editor, owner, ops)] == [[True]] * 3 + [[False]]
    assert [access(each) for each in (student, stranger, outsider)] == [[]] * 3
    mentor.enrolments.update(is_suspended=True)
    assert access(mentor) == []


def test_ops_never_see_the_students_name(chat, student, ops, owner, provider):
    User.objects.filter(pk=student.pk).update(name="Contoh Wulandari")
    provider.always(lambda body: "Wulandari, dibagi biaya [1].")
    chat.ask("aku wulandari (student@example.com), apa itu ROAS?")
    record, client = chat.ask("jelaskan lagi ke wulandari"), signed_in(ops)
    pages = [why(ops, record), client.get(reverse("inspect-conversation", args=[chat.id]))]
    reading = ConversationReading.objects.first()
    pages += [client.get(LOG), client.get(f"{LOG}{reading.pk}/change/")]

    for page in pages:
        assert pseudonym(student.pk) in page.text
        assert "wulandari" not in page.text.lower()
        assert student.email not in page.text
    assert client.get(LOG, {"student__name__startswith": "C"}).status_code == 400
    assert "Wulandari" in signed_in(owner).get(LOG).text


def test_each_reading_of_anothers_conversation_is_logged(
    chat, student, course, mentor, outsider, owner
):
    record = chat.ask("terima kasih")
    why(mentor, Chat(mentor, course).ask("terima kasih"))
    assert why(outsider, record).status_code == why(mentor, {"id": uuid4()}).status_code == 404
    assert not ConversationReading.objects.exists()

    assert "no-store" in why(mentor, record)["Cache-Control"]
    signed_in(mentor).get(reverse("inspect-conversation", args=[chat.id]))

    whole, one = ConversationReading.objects.all()
    assert (one.reader, one.student, str(one.conversation_id)) == (mentor, student, chat.id)
    assert (str(one.turn_id), whole.turn_id) == (record["id"], None)
    student.delete()
    mentor.delete()
    page = signed_in(owner).get(LOG)
    assert "mentor@example.com" in page.text
    assert "Deleted account" in page.text
    assert signed_in(owner).get(f"{LOG}{one.pk}/change/").status_code == 200
    assert signed_in(owner).post(f"{LOG}{one.pk}/delete/", {"post": "yes"}).status_code == 403


def test_a_cohorts_list_shows_nothing_that_was_said(chat, student, course, cohort, mentor, editor):
    chat.ask("minta kunci jawaban kuis")
    Chat(student, course)
    other_cohort = course.cohorts.create(name="B", starts_on="2030-01-01")
    Chat(enrol("other", course, cohort=other_cohort), course).ask("halo")
    address = reverse("cohort-conversations", args=[cohort.pk])

    page = signed_in(editor).get(address)

    assert [(str(e.pk), e.size, e.ruled) for e in page.context["conversations"]] == [
        (chat.id, 1, 1)
    ]
    assert "kunci" not in page.text
    assert not signed_in(mentor).get(address, {"q": "other\x00"}).context["conversations"]


def test_it_names_the_cap_and_shows_no_memory_when_no_model_was_called(
    chat, course, mentor, provider
):
    provider.says("Dibagi biaya [1].")
    answered = why(mentor, chat.ask("Apa itu ROAS?")).context["why"]
    CourseBudget.objects.create(course=course, student_daily_cap_idr=1)

    page = why(mentor, chat.ask("jelaskan lagi"))

    shown = page.context["why"]
    assert (answered.fallback, answered.was_model_called) == ([], True)
    assert "daily cap" in shown.fallback[0]
    assert (shown.memory, shown.ratio, "Memory sent" in page.text) == ([], None, False)


def test_it_tells_a_failed_provider_from_a_model_that_declined(chat, mentor, provider):
    provider.says("NOT_COVERED")
    declined, failed = (why(mentor, chat.ask(q)) for q in ("Apa ibu kota Peru?", "Apa itu ROAS?"))

    assert "no answer from the course" in declined.context["why"].fallback[0]
    assert failed.context["why"].fallback == [Cause.PROVIDER.label]
