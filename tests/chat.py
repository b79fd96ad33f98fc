"""A conversation held through the real API."""

import io
import json
import time
from uuid import uuid4

from rest_framework.test import APIClient


class Chat:
    def __init__(self, user, course):
        self.client = APIClient(headers={"Accept-Language": "en"})
        self.client.force_login(user)
        response = self.client.post(
            "/api/v1/conversations/", {"course": course.slug}, format="json"
        )
        assert response.status_code == 201, response.content
        self.id = response.json()["id"]
        self.url = f"/api/v1/conversations/{self.id}/"

    def send(self, message, accept="application/json", pictures=(), **fields):
        body = {"id": str(uuid4()), "message": message, **fields}
        if pictures:
            body["pictures"] = list(map(io.BytesIO, pictures))
        kind = "multipart" if pictures else "json"
        return self.client.post(f"{self.url}turns/", body, format=kind, headers={"Accept": accept})

    def ask(self, message, **fields):
        response = self.send(message, **fields)
        assert response.status_code == 200, response.content
        return response.json()

    def stream(self, message, **fields):
        return events_of(self.send(message, "text/event-stream", **fields))

    def turns(self):
        return self.client.get(f"{self.url}turns/").json()["results"]

    def act(self, turn_id, action):
        return self.client.post(f"{self.url}turns/{turn_id}/{action}/")


def until(events, wanted):
    """Read a stream up to the first event of this name, and give its data."""
    return next(data for name, data in events if name == wanted)


def eventually(find):
    """What `find` returns once another thread has made it true."""
    for _ in range(3000):
        if found := find():
            return found
        time.sleep(0.02)
    raise AssertionError("it never happened")


def refusal(response):
    return response.status_code, response.json()["code"]


def events_of(response):
    """(name, data) for each server-sent event, as it arrives."""
    for chunk in response.streaming_content:
        for block in chunk.decode().split("\n\n"):
            if block.startswith("event: "):
                name, data = block.split("\n")
                yield name.removeprefix("event: "), json.loads(data.removeprefix("data: "))
