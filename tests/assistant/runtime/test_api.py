from threading import Event
from uuid import uuid4

from django.core.management import call_command
from rest_framework.test import APIClient

from budgets.models import InferenceMetric
from courses.models import ApiToken
from memory.models import Turn
from tests.chat import Chat, events_of, eventually, refusal, until
from tests.provider import USAGE

ROAS = "Bagaimana cara menghitung ROAS?"
STAFF_FIELDS = {"evidence", "tools", "usage"}


def test_a_resent_message_is_one_turn_and_a_second_one_must_wait(chat, provider):
    provider.says("Dibagi biaya [1]. Lalu ", rest := Event(), "selesai.")
    turn_id = str(uuid4())
    until(chat.stream(ROAS, id=turn_id), "text")

    again = chat.stream(ROAS, id=turn_id)
    assert until(again, "text")["text"] == "Dibagi biaya [1]."
    assert refusal(chat.send("Apa itu CPC?", "text/event-stream")) == (409, "busy")
    rest.set()

    assert [until(again, "done")] == [chat.ask(ROAS, id=turn_id)] == chat.turns()
    assert len(provider.requests) == 1
    assert refusal(chat.send("Apa itu CPC?", id=turn_id)) == (409, "id_taken")


def test_bad_messages_are_explained_and_not_stored(chat):
    for empty in ["", " \n", "\x00", "\u200b\u00a0\u200e"]:
        assert refusal(chat.send(empty)) == (400, "empty")
    assert refusal(chat.send("a" * 4001)) == (400, "too_long")
    assert "4001 characters, and the limit is 4000" in chat.send("a" * 4001).json()["detail"]
    for body, code in [
        (b'{"message": ', "parse_error"),
        (b'{"message": "\xff"}', "parse_error"),
        (b"[" * 20_000, "parse_error"),
        (b" " * 70_000, "too_long"),
        (b"null", "invalid"),
        (b"[]", "invalid"),
        (b'{"message": ["a"]}', "invalid"),
        (b'{"message": "a", "id": "\\ud800"}', "invalid"),
    ]:
        response = chat.client.post(f"{chat.url}turns/", body, content_type="application/json")
        assert refusal(response) == (400, code), body[:40]
    assert chat.turns() == []


def test_unstorable_characters_are_dropped_and_the_longest_message_is_taken(chat):
    body = rb'{"message": "Apa itu\u0000 CPC\ud800?", "lesson": "tidak\u0000 ada"}'

    record = chat.client.post(f"{chat.url}turns/", body, content_type="application/json").json()

    assert (record["message"], record["source"]) == ("Apa itu CPC?", "extract")
    assert chat.ask("a" * 4000)["status"] == "done"


def test_too_frequent_messages_are_refused_for_that_student_only(chat, classmate, course, settings):
    settings.PANDU_MESSAGES_PER_MINUTE = 2
    chat.ask("halo")
    last = chat.ask("halo")

    refused = chat.send("halo")

    assert refusal(refused) == refusal(chat.act(last["id"], "retry")) == (429, "too_frequent")
    assert 1 <= int(refused["Retry-After"]) <= 60
    assert chat.ask("halo", id=last["id"]) == last
    assert Chat(classmate, course).ask("halo")["status"] == "done"


def test_nobody_else_reaches_a_conversation(chat, course, classmate, mentor):
    record = chat.ask("halo")
    turn = f"{chat.url}turns/{record['id']}/"
    routes = [(method, chat.url) for method in ("get", "patch", "delete")]
    routes += [("get", f"{chat.url}turns/"), ("post", f"{chat.url}turns/"), ("get", turn)]
    routes += [("post", f"{turn}stop/"), ("post", f"{turn}retry/"), ("put", f"{turn}rating/")]

    for user in (classmate, mentor):
        other = Chat(user, course)
        for method, url in routes:
            assert refusal(getattr(other.client, method)(url)) == (404, "not_found"), (method, url)
        assert refusal(other.act(record["id"], "stop")) == (404, "not_found")
        assert refusal(other.send("halo", id=record["id"])) == (409, "id_taken")
        listed = other.client.get("/api/v1/conversations/").json()["results"]
        assert [each["id"] for each in listed] == [other.id]
    assert chat.turns() == [record]


def test_a_token_works_only_in_its_owners_courses(chat, student, course, outsider):
    def start(secret, slug):
        client = APIClient(headers={"Authorization": f"Bearer {secret}"})
        return client.post("/api/v1/conversations/", {"id": chat.id, "course": slug}, format="json")

    own, foreign = (ApiToken.objects.issue(user, "skrip") for user in (student, outsider))

    assert start(own, "uji").json()["id"] == chat.id
    assert refusal(start(foreign, "uji")) == (404, "not_found")
    assert refusal(start(foreign, "lain")) == (409, "id_taken")
    assert refusal(start("pandu_unknown", "uji")) == (401, "authentication_failed")
    assert refusal(APIClient().get(chat.url)) == (401, "not_authenticated")
    course.enrolments.filter(user=student).delete()
    assert refusal(chat.send(ROAS)) == (404, "not_found")


def test_only_staff_see_evidence_tools_and_usage(chat, mentor, course, provider):
    provider.says("Biaya per klik [1].")
    provider.says("Dibagi biaya [1].", usage=USAGE)

    seen = [until(chat.stream("Apa itu CPC?"), "done"), *chat.turns()]
    record = Chat(mentor, course).ask(ROAS)

    assert all(STAFF_FIELDS.isdisjoint(each) for each in seen)
    assert record["evidence"][0]["text"] == record["citations"][0]["quote"]
    assert record["tools"] == [{"name": "search_modules", "outcome": "ran"}]
    assert record["usage"].pop("latency_ms") is not None
    assert record["usage"].pop("reranking") == "full"
    assert record["usage"] == {"tokens_input": 600, "tokens_output": 100, "cost_idr": "2.48"}


def test_stop_keeps_what_was_written_and_ends_a_silent_call(chat, provider):
    provider.says("Dibagi biaya [1]. Lalu ", Event())
    events = chat.stream(ROAS, id=(turn_id := str(uuid4())))
    until(events, "text")

    stopped = chat.act(turn_id, "stop").json()

    assert (stopped["status"], stopped["answer"]) == ("stopped", "Dibagi biaya [1].")
    assert until(events, "done") == stopped
    call = eventually(InferenceMetric.objects.first)
    assert (call.outcome, call.is_estimate) == ("abandoned", True)


def test_the_newest_reply_is_rated_and_retried_in_place(chat, provider):
    provider.says("Pertama [1].")
    provider.says("Kedua [1].")
    older, turn_id = chat.ask("halo")["id"], chat.ask(ROAS)["id"]

    def rate(rating):
        url = f"{chat.url}turns/{turn_id}/rating/"
        return chat.client.put(url, {"rating": rating}, format="json")

    for rating in ["up", None, "down"]:
        assert rate(rating).json()["rating"] == chat.turns()[0]["rating"] == rating
    assert refusal(rate("great")) == (400, "invalid")
    retried = chat.act(turn_id, "retry").json()
    assert (retried["number"], retried["answer"], retried["rating"]) == (2, "Kedua [1].", None)
    assert refusal(chat.act(older, "retry")) == (409, "not_newest")


def test_a_conversation_is_titled_by_its_first_message_until_renamed(chat):
    def rename(title):
        return chat.client.patch(chat.url, {"title": title}, format="json")

    chat.ask("halo\n  kak")
    assert chat.client.get(chat.url).json()["title"] == "halo kak"
    assert rename("Iklan\x00\nsaya").json()["title"] == "Iklan saya"
    for bad in ["", "\x00 \x00", "a" * 81, None]:
        assert refusal(rename(bad)) == (400, "invalid")
    chat.ask("halo")
    listed = chat.client.get("/api/v1/conversations/?course=uji").json()["results"]
    assert [each["title"] for each in listed] == ["Iklan saya"]


def test_deleting_a_conversation_ends_its_stream_and_keeps_the_cost(chat, provider):
    provider.says("Dibagi biaya [1]. Lalu ", Event())
    until(chat.stream(ROAS, id=(turn_id := str(uuid4()))), "text")
    response = chat.client.get(f"{chat.url}turns/{turn_id}/", HTTP_ACCEPT="text/event-stream")
    until(events := events_of(response), "text")

    assert chat.client.delete(chat.url).status_code == 204
    chat.client.post("/api/v1/conversations/", {"id": chat.id, "course": "uji"}, format="json")

    assert until(events, "error")["code"] == "not_found"
    assert eventually(InferenceMetric.objects.first).cost_idr > 0
    assert not Turn.objects.exists()


def test_the_schema_is_valid_and_names_every_field_of_a_turn(mentor, course, tmp_path):
    call_command("spectacular", validate=True, fail_on_warn=True, file=tmp_path / "schema.yml")
    chat = Chat(mentor, course)

    schema = chat.client.get("/api/v1/schema/", HTTP_ACCEPT="application/json").json()

    record, shapes = chat.ask(ROAS), schema["components"]["schemas"]
    assert set(shapes["Turn"]["properties"]) == set(record)
    assert set(shapes["Citation"]["properties"]) == set(record["citations"][0])
