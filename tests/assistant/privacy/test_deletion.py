import json
import threading
from concurrent.futures import ThreadPoolExecutor, wait
from datetime import timedelta
from hashlib import sha256
from uuid import uuid4

import pytest
import time_machine
from django.apps import apps
from django.contrib.admin.models import CHANGE, LogEntry
from django.core.files.base import ContentFile
from django.core.files.storage import default_storage
from django.db.models import Sum
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from assistant.models import ConversationReading, Erasure
from assistant.privacy.download import SECTIONS
from assistant.runtime import runner
from assistant.runtime.mentor_questions import send_question
from assistant.staff.curriculum.groups import group_new_turns
from assistant.staff.inbox.replies import send_reply
from assistant.staff.inspection.access import open_turn
from assistant.tasks import forget_what_is_due
from budgets.models import LedgerEntry, Scope, Tally, TurnMetric
from budgets.replay.counters import CallHistory
from common.connections import redis_client, release_connection
from courses.mentoring.bookings import book
from courses.models import ApiToken, Course, Mail, Slot, User
from courses.models.mentoring import STATED
from courses.people.deletion import delete_account
from courses.people.enrolments import remove_enrolment
from memory.models import Conversation, Statement, Turn
from memory.summaries.update import update_summary
from tests.assistant.privacy.scan import places_with
from tests.chat import Chat, until
from tests.conftest import PASSWORD, enrol
from tests.courses.faq.test_admin import signed_in
from tests.courses.mentoring.planning import make_slot
from tests.courses.responses import errors_shown
from tests.memory.dialogue import chatter
from tests.outages import without_redis

NAME, EMAIL, WORD = "Contoh Zulqarnain", "zq.contoh@example.com", "xilofon"
OLD_EMAIL = "zq.lama@example.com"
DELETE, USERS = "/account/delete/", "/admin/courses/user/"

AS_STAFF = "says who did something as staff; it is the school's record, and loses the name"
# What points at a person, a conversation or a turn, and why it is not in the download.
EXEMPT = {
    "courses.AssignmentChange.author": AS_STAFF,
    "courses.AssignmentExtension.given_by": AS_STAFF,
    "courses.Mark.marker": AS_STAFF,
    "account.EmailAddress.user": "repeats the account's address",
    "admin.LogEntry.user": "the admin's history of the school's content; deleted with them",
    "assistant.ConversationReading.reader": "the log that protects the students who were read",
    "assistant.Erasure.student_id": "of an account that is already deleted",
    "assistant.Judgement.turn": "a score of Pandu's reply, not of the student",
    "assistant.MentorReply.author": AS_STAFF,
    "assistant.Preparation.accepted_by": AS_STAFF,
    "budgets.CapRefusal.student_id": "working state of a daily cap, unlinked the next day",
    "budgets.SettingChange.author": AS_STAFF,
    "budgets.TemplateDraft.author": AS_STAFF,
    "budgets.TemplateVersion.author": AS_STAFF,
    "courses.Announcement.author": AS_STAFF,
    "courses.Extension.given_by": AS_STAFF,
    "courses.Invitation.vouched_by": AS_STAFF,
    "courses.LessonVersion.author": AS_STAFF,
    "courses.MarkChange.author": AS_STAFF,
    "courses.SavedDraft.author": AS_STAFF,
    "courses.Slot.mentor": AS_STAFF,
    "courses.Upload.author": AS_STAFF,
    "courses.User_user_permissions.user": "no page grants one",
    "memory.StepEvent.conversation": "working state, derived from the turns that are there",
}


@pytest.fixture
def owner(site):
    return User.objects.create_superuser("owner@example.com", PASSWORD)


@pytest.fixture
def leaver(student, settings):
    # Mail is queued, and stays so with its text.
    settings.PANDU_SMTP_URL = "smtp://127.0.0.1:1"
    User.objects.filter(pk=student.pk).update(name=NAME, email=EMAIL)
    return User.objects.get(pk=student.pk)


@pytest.fixture
def history(leaver, classmate, mentor, owner, course, cohort, provider):
    provider.always(lambda body: f"Untuk {WORD}, pendapatan dibagi biaya iklan [1].")
    chat = Chat(leaver, course)
    chat.ask("Apa itu ROAS?")
    chat.ask(f"Saya jualan {WORD} bambu")
    asked = chat.ask(f"Berapa ROAS yang bagus untuk iklan {WORD}?")
    chat.client.put(f"{chat.url}turns/{asked['id']}/rating/", {"rating": "down"}, format="json")
    chat.ask(f"tanya mentor soal {WORD}")
    turn = Turn.objects.get(pk=asked["id"])
    chatter(turn.conversation, 2)
    assert update_summary(chat.id)
    send_question(turn, f"Bagaimana memasarkan {WORD}?")
    send_reply(turn.mentor_question, mentor, f"Coba video {WORD}.")
    open_turn(mentor, turn.pk)
    group_new_turns(Course.objects.all(), most=10, seconds=60)
    book(leaver, make_slot(cohort, mentor, capacity=3).pk, f"Soal harga {WORD}")
    ApiToken.objects.issue(leaver, f"skrip {WORD}")
    Client().post("/accounts/login/", {"login": EMAIL, "password": PASSWORD})
    Mail.objects.create(person=leaver, to=OLD_EMAIL, subject="Halo")
    left = leaver.enrolments.create(course=Course.objects.create(slug="lama", title="Lama"))
    for row in (leaver, left, classmate):
        LogEntry.objects.log_actions(owner.pk, [row], CHANGE)
    remove_enrolment(left)
    provider.always(lambda body: "Tahap demi tahap [1].")
    Chat(classmate, course).ask("Apa itu funnel?")
    return chat


def delete(person):
    """From a thread that must not keep its connection."""
    delete_account(person)
    release_connection()


def money():
    caps = Tally.objects.exclude(scope=Scope.STUDENT).values_list("scope", "spent_idr")
    return sorted(caps), LedgerEntry.objects.aggregate(Sum("cost_idr")), TurnMetric.objects.count()


@pytest.mark.parametrize("by", ["the student", "an owner"])
def test_nothing_of_a_deleted_account_is_left_but_its_cost(history, leaver, classmate, owner, by):
    words, before = (WORD, "zulqarnain", EMAIL, OLD_EMAIL), money()
    assert places_with(*words) >= {
        *("memory_turn", "memory_summary", "memory_statement", "courses_booking", "courses_mail"),
        *("assistant_mentorquestion", "assistant_mentorreply", "assistant_groupedquestion"),
        *("django_admin_log", "django_session"),
    }
    assert {"working", "replay"} <= places_with(history.id)

    if by == "the student":
        done = signed_in(leaver).post(DELETE, {"password": PASSWORD}, follow=True)
        assert signed_in(classmate).get(done.request["PATH_INFO"]).url == "/"
        assert (done.status_code, done.request["PATH_INFO"]) == (200, reverse("account-deleted"))
    else:
        chosen = {"action": "delete_selected", "_selected_action": leaver.pk, "post": "yes"}
        signed_in(owner).post(USERS, chosen)
        assert LogEntry.objects.filter(user=owner, object_repr="Deleted account").exists()

    assert places_with(*words) == set()
    assert not {"working", "replay"} & places_with(history.id)
    assert not redis_client().keys(f"*:limit:*:{sha256(str(leaver.pk).encode()).hexdigest()}*")
    assert money() == before
    assert all(spent > 0 for _scope, spent in before[0])
    assert set(LedgerEntry.objects.values_list("student_id", flat=True)) == {None, classmate.pk}
    assert Tally.objects.get(scope=Scope.STUDENT).owner_id == classmate.pk
    assert not TurnMetric.objects.filter(session_id=history.id).exclude(question_hash="")
    assert ConversationReading.objects.get().student_id is None
    assert history.client.get(history.url).status_code == 401
    assert Turn.objects.get().conversation.student == classmate
    assert LogEntry.objects.filter(object_id=classmate.pk).exists()


def test_the_download_has_all_of_theirs_and_nothing_else(history, leaver):
    response = signed_in(leaver).get("/account/data/")

    text = b"".join(response.streaming_content).decode()
    data = json.loads(text)
    assert response["Content-Disposition"].startswith("attachment")
    assert (data["account"][0]["email"], len(data["turns"])) == (EMAIL, 6)
    for section in ("turns", "summaries", "remembered", "bookings", "api_tokens", "mentor_replies"):
        assert WORD in str(data[section]), section
    assert data["model_calls"]
    for private in ("classmate", "Apa itu funnel", leaver.password, "cost_idr"):
        assert private not in text


def test_whatever_points_at_a_person_is_in_the_download_or_exempt():
    pointing = {
        f"{model._meta.label}.{field.name}": field.related_model
        for model in apps.get_models(include_auto_created=True)
        for field in model._meta.concrete_fields
        if field.related_model in (User, Conversation, Turn)
        or field.name in ("student_id", "user_id")
    }
    given = {f"{each.model}.{each.whose.partition('__')[0]}" for each in SECTIONS}
    listed = {each.model for each in SECTIONS}
    # A row that is given by its person needn't be given by its turn too.
    given |= {
        name
        for name, target in pointing.items()
        if target in (Conversation, Turn) and name.rpartition(".")[0] in listed
    }

    assert pointing.keys() - given == EXEMPT.keys()


def test_a_reply_that_is_being_written_leaves_nothing(leaver, course, provider):
    going_on = threading.Event()
    provider.says("Pendapatan dibagi biaya iklan [1].\n\n", going_on, f"Begitu pula {WORD} [1].")
    until(Chat(leaver, course).stream(f"Berapa ROAS yang bagus untuk {WORD}?"), "text")

    delete_account(leaver)
    going_on.set()
    wait(list(runner._running))

    assert places_with(WORD, EMAIL) == set()
    entry = LedgerEntry.objects.get()
    assert (entry.student_id, entry.cost_idr > 0) == (None, True)
    assert {each.scope: each.spent_idr for each in Tally.objects.all()} == {
        Scope.SITE: entry.cost_idr,
        Scope.COURSE: entry.cost_idr,
        Scope.COHORT: entry.cost_idr,
    }


def test_a_search_that_ends_after_the_deletion_leaves_nothing(leaver, course, monkeypatch):
    def late(*arguments):
        with ThreadPoolExecutor() as elsewhere:
            elsewhere.submit(delete, leaver).result()
        note(*arguments)

    note = CallHistory.note
    monkeypatch.setattr(CallHistory, "note", late)

    Chat(leaver, course).send(f"Berapa ROAS yang bagus untuk {WORD}?")
    wait(list(runner._running))

    assert Erasure.objects.exists()
    assert places_with(WORD) == set()


def test_a_summary_that_is_being_written_leaves_nothing(leaver, course, provider):
    conversation = Conversation.objects.create(student=leaver, course=course)
    chatter(conversation, 6)

    def summarise(body):
        delete(leaver)
        return f"Siswa ini menjual {WORD}."

    provider.always(summarise)

    assert not update_summary(conversation.pk)

    assert places_with(WORD, EMAIL) == set()
    assert LedgerEntry.objects.get().student_id is None


def test_what_redis_held_while_it_was_down_goes_later(leaver, course, settings):
    (chat := Chat(leaver, course)).ask(f"Berapa ROAS yang bagus untuk {WORD}?")
    later = timezone.now() + timedelta(minutes=6)
    with without_redis(settings):
        delete_account(leaver)
        with time_machine.travel(later):
            forget_what_is_due()
    assert "replay" in places_with(chat.id)

    with time_machine.travel(later):
        forget_what_is_due()

    assert places_with(WORD) == set()
    assert "replay" not in places_with(chat.id)
    assert not Erasure.objects.exists()


def test_wrong_passwords_delete_nothing_and_are_limited(student):
    client = signed_in(student)

    for _ in range(5):
        assert "not your password" in client.post(DELETE, {"password": "tebakan"}).text

    assert list(errors_shown(client.post(DELETE, {"password": PASSWORD}))) == ["password"]
    assert User.objects.filter(pk=student.pk).exists()


def test_the_last_owner_stays_until_there_is_another(owner):
    client = signed_in(owner)

    assert "without an owner" in client.post(DELETE, {"password": PASSWORD}).text
    assert "without an owner" in client.post(f"{USERS}{owner.pk}/delete/", {"post": "yes"}).text
    second = User.objects.create_superuser("second@example.com")
    client.post(f"{USERS}{owner.pk}/delete/", {"post": "yes"})

    assert User.objects.get() == second


def test_a_mentor_leaves_once_nobody_expects_them(mentor, cohort):
    slot = make_slot(cohort, mentor, capacity=3)
    Slot.objects.update(imported={STATED: mentor.email})
    picture = default_storage.save(f"unsaved/{mentor.pk}/a.webp", ContentFile(b"a"))
    client = signed_in(mentor)
    assert "coming sessions" in client.post(DELETE, {"password": PASSWORD}).text
    Slot.objects.update(is_cancelled=True)

    client.post(DELETE, {"password": PASSWORD})

    assert Slot.objects.get(pk=slot.pk).mentor is None
    assert places_with(mentor.email, mentor.name) == set()
    assert not default_storage.exists(picture)


def test_an_address_inside_another_is_not_taken_for_it(course, owner):
    ani = enrol("ani", course)
    others = [User.objects.create_user(each) for each in ("bani@example.com", "ani@example.com.au")]
    LogEntry.objects.log_actions(owner.pk, [ani, *others], CHANGE)

    delete_account(ani)

    assert LogEntry.objects.count() == 2


@pytest.mark.parametrize(("days", "left"), [(30, 1), (0, 2), (10**12, 2)])
def test_idle_conversations_expire_with_what_was_remembered(chat, student, settings, days, left):
    settings.PANDU_CONVERSATION_DAYS = days
    chat.ask(f"Saya jualan {WORD} bambu")
    now = timezone.now()
    Conversation.objects.update(updated_at=now - timedelta(days=31))
    recent = Conversation.objects.create(
        id=uuid4(),
        student=student,
        course=Course.objects.get(),
        updated_at=now - timedelta(days=29),
    )

    forget_what_is_due()

    assert Conversation.objects.count() == left
    assert Conversation.objects.first() == recent
    assert Statement.objects.exists() == (left == 2)
