"""A conversation held through the real API."""

import json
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

    def send(self, message, accept="application/json", **fields):
        body = {"id": str(uuid4()), "message": message, **fields}
        return self.client.post(
            f"{self.url}turns/", body, format="json", headers={"Accept": accept}
        )

    def ask(self, message, **fields):
        response = self.send(message, **fields)
        assert response.status_code == 200, response.content
        return response.json()

    def stream(self, message, **fields):
        return events_of(self.send(message, "text/event-stream", **fields))

    def turns(self):
        return self.client.get(f"{self.url}turns/").json()["results"]


def events_of(response):
    """(name, data) for each server-sent event, as it arrives."""
    for chunk in response.streaming_content:
        for block in chunk.decode().split("\n\n"):
            if block.startswith("event: "):
                name, data = block.split("\n")
                yield name.removeprefix("event: "), json.loads(data.removeprefix("data: "))
