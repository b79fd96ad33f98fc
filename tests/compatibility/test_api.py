"""The routes, fields, events and error codes of ab12403's API are all still there."""

import re
from threading import Event
from uuid import uuid4

import pytest
import yaml
from django.test import Client
from django.urls import Resolver404, resolve

from courses.models import Course
from tests.chat import refusal, until
from tests.compatibility.release import FOLDER, PUBLIC

ROAS = "Bagaimana cara menghitung ROAS?"


class Contract:
    """An OpenAPI schema as flat statements, in which the names of its components play no part."""

    def __init__(self, schema):
        self.components = schema["components"]["schemas"]
        # What a client may rely on, and what it must send as (the place, the name).
        self.offers, self.demands = set(), set()
        for path, operations in schema["paths"].items():
            for method, operation in operations.items():
                self._add_operation(f"{method.upper()} {re.sub(r'{.*?}', '{}', path)}", operation)

    def _add_operation(self, route, operation):
        self.offers.add(route)
        for parameter in operation.get("parameters", []):
            if parameter["in"] != "path":
                self._add(f"{route} ?{parameter['name']}", parameter["schema"], is_request=True)
                if parameter.get("required"):
                    self.demands.add((route, parameter["name"]))
        body = operation.get("requestBody", {})
        if body.get("required"):
            self.demands.add((route, "a body"))
        for media_type, content in body.get("content", {}).items():
            self._add(f"{route} takes {media_type} ", content["schema"], is_request=True)
        for status, response in operation["responses"].items():
            self.offers.add(f"{route} gives {status}")
            for media_type, content in response.get("content", {}).items():
                self._add(f"{route} gives {status} {media_type} ", content["schema"])

    def _add(self, place, shape, is_request=False):
        self.offers.add(place)
        if "$ref" in shape:
            self._add(place, self.components[shape["$ref"].rpartition("/")[2]], is_request)
        for part in [*shape.get("allOf", []), *shape.get("oneOf", []), *shape.get("anyOf", [])]:
            self._add(place, part, is_request)
        if "type" in shape:
            self.offers.add(f"{place} is {shape['type']}")
        self.offers.update(f"{place} may be {value}" for value in shape.get("enum", []))
        if is_request and shape.get("nullable"):
            self.offers.add(f"{place} may be None")
        if "items" in shape:
            self._add(f"{place}[]", shape["items"], is_request)
        for name, field in shape.get("properties", {}).items():
            self._add(f"{place}.{name}", field, is_request)
        for name in shape.get("required", []):
            if is_request:
                self.demands.add((place, name))
            else:
                self.offers.add(f"{place}.{name} is always there")


@pytest.fixture
def contracts(site, client):
    """The release's and today's."""
    released = yaml.safe_load((FOLDER / "openapi.yml").read_bytes())
    served = client.get("/api/v1/schema/", headers={"Accept": "application/json"})
    return Contract(released), Contract(served.json())


def test_schema_keeps_every_route_field_and_value(contracts):
    before, now = contracts

    assert "POST /api/v1/conversations/{}/turns/ takes application/json .message" in before.offers
    assert sorted(before.offers - now.offers) == []


def test_no_request_needs_more_than_it_did(contracts):
    before, now = contracts

    assert [(at, name) for at, name in now.demands - before.demands if at in before.offers] == []


def test_every_address_still_has_its_view():
    def view_of(address):
        try:
            return resolve(address).func
        except Resolver404:
            return None

    no_view = [None, view_of("/admin/no-such-page/"), view_of("/api/v1/no-such-route/")]

    assert [address for address in PUBLIC["addresses"] if view_of(address) in no_view] == []


def test_streams_send_every_event_with_its_fields(chat, provider):
    provider.says("Setengah jalan [1]. Lalu ", cut := Event(), finish=None)
    provider.says("Dibagi biaya [1]. Lalu ", Event())
    seen = {}

    for name, data in chat.stream(ROAS):
        seen[name] = data
        if name == "text":
            cut.set()
    until(events := chat.stream("Apa itu CPC?"), "text")
    chat.client.delete(chat.url)
    seen |= dict(events)

    assert [
        f"{name}.{field}"
        for name, fields in PUBLIC["events"].items()
        for field in fields
        if field not in seen.get(name, {})
    ] == []


def test_every_error_keeps_its_code_and_status(chat, provider, settings, monkeypatch):
    def ask_mentor(turn, question="Tolong?", **fields):
        body = {"question": question, **fields}
        return chat.client.post(f"{chat.url}turns/{turn['id']}/mentor/", body, format="json")

    first, *later = [chat.ask("halo") for _ in range(6)]
    ask_mentor(first)
    responses = {
        "empty": chat.send(" "),
        "too_long": chat.send("a" * 4001),
        "parse_error": chat.client.post(f"{chat.url}turns/", "{", content_type="application/json"),
        "invalid": chat.client.patch(chat.url, {"title": "a" * 81}, format="json"),
        "not_authenticated": Client().get(chat.url),
        "authentication_failed": Client().get(chat.url, headers={"Authorization": "Bearer no"}),
        "not_found": chat.client.get(f"{chat.url}turns/{uuid4()}/"),
        "id_taken": chat.send("Apa kabar?", id=first["id"]),
        "not_newest": chat.act(first["id"], "retry"),
        "already_asked": ask_mentor(first, "Lain lagi?"),
        "briefing_changed": ask_mentor(later[0], briefing="yang lama"),
        "too_many": [ask_mentor(turn) for turn in later][-1],
    }

    provider.says("Dibagi biaya [1]. Lalu ", rest := Event(), "selesai.")
    until(events := chat.stream(ROAS), "text")
    responses["busy"] = chat.send("halo")
    rest.set()
    list(events)

    with monkeypatch.context() as patch:
        patch.setattr("assistant.runtime.runner.MAX_TURNS", 0)
        responses["overloaded"] = chat.send("halo")
    Course.objects.update(has_assistant=False)
    responses["switched_off"] = chat.send("halo")
    Course.objects.update(has_assistant=True)
    settings.PANDU_MESSAGES_PER_MINUTE = 1
    # Three, in case a new minute begins between two of them.
    hasty = [chat.send("halo") for _ in range(3)]
    responses["too_frequent"] = max(hasty, key=lambda response: response.status_code)

    assert {code: refusal(response) for code, response in responses.items()} == {
        code: (status, code) for code, status in PUBLIC["errors"].items()
    }
    assert all(response.json()["detail"] for response in responses.values())
    assert all("Retry-After" in responses[code] for code in ("overloaded", "too_frequent"))
