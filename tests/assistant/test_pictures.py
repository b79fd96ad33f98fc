"""Pictures in a message: who reads them, what they cost, who sees them, and when they go."""

import base64
import json
import threading
from datetime import timedelta
from decimal import Decimal
from uuid import uuid4

import pytest
from django.core.cache import cache
from django.db.models import Sum
from django.utils import timezone

from assistant.models import GroupedQuestion, MentorQuestion
from assistant.privacy.notice import set_uses_model
from assistant.runtime import limits
from assistant.staff.curriculum.groups import group_new_turns
from budgets.models import Circuit, LedgerEntry, ProviderModel, SiteBudget
from common.rate_limit import DAY, Limit
from courses.models import Course, Quiz
from courses.people.deletion import delete_account
from memory.api import expire_conversations
from memory.models import Conversation, Turn, TurnPicture
from pandu.simulation.modes import Mode, ModeProvider
from pandu.simulation.pictures import picture_sizes
from tests.assistant.test_current_models import BLIND
from tests.budgets.calling import add_model
from tests.chat import Chat, eventually, refusal
from tests.courses.folders import picture
from tests.courses.quizzes.samples import signed_in
from tests.transfer.uploads import import_quiz

SHOT, PHONE = picture((40, 30)), picture((972, 2160))
ROAS = "Apa itu ROAS?"
READING = f"{ROAS}\nA report of Toko Xilofon: spent 500.000, sales 1.800.000."
ANSWER = "Pendapatan dibagi biaya iklan [1]."


def model(body):
    return READING if any(picture_sizes(body)) else ANSWER


def pictures_sent(server):
    return [len(list(picture_sizes(body))) for body in server.requests]


def obstacle(chat, count=1):
    url = "/api/v1/courses/uji/picture-check/"
    return chat.client.post(url, {"count": count}, format="json").json()["obstacle"]


def offers(record):
    return [proposal["action"] for proposal in record["proposals"]]


def test_pictures_are_read_once_and_the_course_is_searched_with_that(chat, provider, ops, mentor):
    provider.always(model)

    record = chat.ask("", pictures=[SHOT, PHONE])
    assert (record["source"], record["message"], offers(record)) == ("model", "", [])
    assert record["citations"][0]["lesson"] == "01-iklan/01-metrik"
    assert "1.800.000" in provider.prompt
    assert "calculate" in json.dumps(provider.requests[-1]["tools"])
    assert chat.act(record["id"], "retry").json()["source"] == "model"
    chat.ask("terus gimana?")
    assert pictures_sent(provider) == [2, 0, 2, 0, 0]
    assert ANSWER.removesuffix(" [1].") in provider.prompt
    assert "Xilofon" not in str(list(Turn.objects.values()))

    own = chat.client.get(record["pictures"][1]["url"], headers={"Accept": "image/jpeg"})
    assert own.content == TurnPicture.objects.get(number=2).jpeg
    address, page = f"/turns/{record['id']}/pictures/1/", f"/conversations/{chat.id}/"
    for reader, sees in [(signed_in(mentor), True), (signed_in(ops), False)]:
        assert (address in reader.get(page).text) is sees
        assert reader.get(address).status_code == (200 if sees else 404)


def test_such_a_turn_is_neither_reused_nor_served_a_stored_answer(
    chat, classmate, course, provider
):
    provider.always(model)
    sources = [
        Chat(classmate, course).ask(ROAS, pictures=pictures)["source"]
        for pictures in ([SHOT], [], [SHOT], [])
    ]
    assert sources == ["model", "model", "model", "reused"]
    course.verified_answers.create(question=ROAS, answer="Imbal hasil.")
    assert chat.ask(ROAS, pictures=[SHOT])["source"] == "model"


def test_a_picture_of_a_graded_quiz_gets_no_answer(chat, course, provider):
    asked = "Manakah rumus yang benar untuk menghitung ROAS sebuah kampanye iklan?"
    import_quiz(course.modules.first(), "kuis.gift", f"{asked}{{=a ~b}}".encode())
    Quiz.objects.update(is_published=True, is_graded=True)
    provider.says(f"{ROAS}\nA quiz: {asked}")

    assert chat.ask("jawab dong", pictures=[SHOT])["source"] == "rule"
    assert pictures_sent(provider) == [1]


def test_with_no_model_the_picture_goes_to_a_mentor(chat, mentor, course):
    assert obstacle(chat) == "no_model"
    record = chat.ask("", pictures=[SHOT])
    assert (record["source"], offers(record)) == ("rule", ["ask_mentor"])
    chat.act(record["id"], f"proposals/{record['proposals'][0]['id']}/confirm")
    page, reader = MentorQuestion.objects.get().get_absolute_url(), signed_in(mentor)
    assert f'src="{page}pictures/1/"' in reader.get(page).text
    assert reader.get(f"{page}pictures/1/")["Content-Type"] == "image/jpeg"

    worded = chat.ask(ROAS, pictures=[SHOT])
    assert (worded["source"], offers(worded)) == ("extract", ["ask_mentor"])
    assert chat.ask("Siapa presiden Peru?", pictures=[SHOT])["source"] == "not_found"
    group_new_turns(Course.objects.all(), most=10, seconds=60)
    assert not GroupedQuestion.objects.exists()


def test_nothing_is_sent_past_a_refusal_a_cap_or_the_models_switch(chat, student, provider):
    provider.always(model)
    set_uses_model(student, False)
    assert obstacle(chat) == "declined"
    private = chat.ask("", pictures=[SHOT])
    set_uses_model(student, True)
    assert offers(chat.act(private["id"], "retry").json()) == ["ask_mentor"]
    row = ProviderModel.objects.create(name="scripted", sees_pictures=False)
    assert obstacle(chat) == "cannot_see"
    chat.ask("", pictures=[SHOT])
    assert provider.requests == []

    row.delete()
    SiteBudget.objects.update_or_create(pk=1, defaults={"student_daily_cap_idr": 50})
    assert [obstacle(chat, 1), obstacle(chat, 3)] == [None, "cap"]
    assert offers(chat.ask("", pictures=[PHONE] * 3)) == ["ask_mentor"]
    assert pictures_sent(provider) == [1]  # the blank one that tested its sight


@pytest.mark.parametrize("mode", BLIND)
def test_a_model_that_cannot_see_is_found_out_and_still_answers(chat, provider, settings, mode):
    with ModeProvider(model, mode) as blind:
        settings.OPENAI_BASE_URL = blind.url
        if mode is Mode.TEXT_ONLY:
            assert obstacle(chat) == "cannot_see"
        record = chat.ask(ROAS, pictures=[SHOT])
        assert (record["source"], offers(record)) == ("model", ["ask_mentor"])
        assert not Circuit.objects.exists()

        blind.requests.clear()
        assert obstacle(chat) == "cannot_see"
        provider.always(model)
        add_model(provider)
        assert offers(chat.ask("", pictures=[SHOT])) == []
        assert (pictures_sent(blind), pictures_sent(provider)) == ([0], [1])

        blind.mode = Mode.FINE_PATCHES
        cache.clear()  # as a day later
        ProviderModel.objects.all().delete()
        assert obstacle(chat) is None


def test_one_refused_picture_neither_pauses_nor_blinds_the_model(chat, provider):
    provider.always(model)
    provider.refuses(400, "You uploaded an unsupported image.")

    assert chat.ask(ROAS, pictures=[SHOT])["source"] == "model"
    assert (obstacle(chat), Circuit.objects.count()) == (None, 0)
    assert pictures_sent(provider) == [1, 1, 0]  # theirs, a blank one, and their words


def test_a_model_that_cannot_see_takes_over_after_the_reading(chat, provider):
    provider.says(READING)
    provider.refuses(401)
    with ModeProvider(model, Mode.TEXT_ONLY) as blind:
        add_model(blind)
        assert chat.ask("", pictures=[SHOT])["source"] == "model"
    assert "1.800.000" in blind.requests[-1]["messages"][-1]["content"]


@pytest.mark.parametrize("mode", [Mode.DEAR_TILES, Mode.FINE_PATCHES])
def test_the_ledger_reserves_enough_and_has_the_bill(chat, provider, settings, mode):
    with ModeProvider(model, mode) as server:
        settings.OPENAI_BASE_URL = server.url
        for pictures in ([PHONE], [SHOT], [PHONE] * 3):
            chat.ask("", pictures=pictures)

    assert all(entry.cost_idr <= entry.reserved_idr for entry in LedgerEntry.objects.all())
    billed = server.dollars(Decimal("0.15"), Decimal("0.60"))
    assert LedgerEntry.objects.aggregate(usd=Sum("cost_usd"))["usd"] == billed


def test_a_stopped_reading_is_charged_for_its_pictures(chat, provider):
    provider.says(ROAS, threading.Event())
    chat.send("", "text/event-stream", [PHONE], id=(turn := str(uuid4()))).close()
    eventually(lambda: provider.requests)
    chat.act(turn, "stop")

    entry = eventually(LedgerEntry.objects.exclude(outcome="").first)
    assert entry.is_estimate
    assert entry.tokens_input > 2833 + 8 * 5667


def test_bad_pictures_are_refused_and_a_resend_is_one_turn(chat, monkeypatch):
    assert refusal(chat.send(ROAS, pictures=[SHOT] * 4)) == (400, "too_many_pictures")
    assert refusal(chat.send(ROAS, pictures=[SHOT] * 101)) == (400, "parse_error")
    assert refusal(chat.send(ROAS, pictures=[b"x" * 15 * 2**20])) == (400, "too_long")
    for bad in (b"", b"<svg/>", PHONE[:200], b"x" * 11 * 2**20):
        assert refusal(chat.send(ROAS, pictures=[SHOT, bad])) == (400, "bad_picture")
    assert not Turn.objects.exists()

    monkeypatch.setattr(limits, "_PICTURE_MESSAGES", Limit("picture-messages", 1, DAY))
    first = chat.ask("", pictures=[SHOT])
    assert chat.ask("", pictures=[SHOT], id=first["id"]) == first
    assert refusal(chat.send("", pictures=[PHONE], id=first["id"])) == (409, "id_taken")
    assert refusal(chat.send("", pictures=[SHOT])) == (429, "too_many")


def test_pictures_are_in_the_download_and_go_with_their_chat(chat, student, course):
    old, last = Chat(student, course), Chat(student, course)
    for each in (chat, old, last):
        each.ask("", pictures=[SHOT])
    download = json.loads(b"".join(chat.client.get("/account/data/").streaming_content))
    stored = list(TurnPicture.objects.values_list("jpeg", flat=True))
    assert [base64.b64decode(row["jpeg_base64"]) for row in download["pictures"]] == stored

    chat.client.delete(chat.url)
    Conversation.objects.filter(pk=old.id).update(updated_at=timezone.now() - timedelta(days=999))
    expire_conversations()
    assert str(TurnPicture.objects.get().turn.conversation_id) == last.id
    delete_account(student)
    assert not TurnPicture.objects.exists()
