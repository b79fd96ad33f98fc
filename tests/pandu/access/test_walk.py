"""Every route, as everyone in the cast."""

import pytest
from django.core.cache import cache
from django.db import transaction
from django.test import Client
from django.urls import get_resolver, reverse

from courses.models import User
from tests.pandu.access import world
from tests.pandu.access.stated import ANYONE, MODELS, ROUTES

PAGES = ("changelist", "add", "change", "history", "delete")


def names(patterns=None, namespace=""):
    for each in get_resolver().url_patterns if patterns is None else patterns:
        if hasattr(each, "url_patterns"):
            yield from names(
                each.url_patterns, f"{each.namespace}:" if each.namespace else namespace
            )
        # The admin's own unnamed routes only redirect to named ones.
        elif each.name or namespace != "admin:":
            yield f"{namespace}{each.name}"


def is_admitted(client, address):
    """By any method. Whatever a request changes is undone, a sign-out included."""
    session = client.cookies.output(attrs=[], header="", sep=";")
    for method in ["GET", "POST", *["PUT", "PATCH", "DELETE"] * address.startswith("/api/")]:
        with transaction.atomic():
            response = client.generic(method, address)
            transaction.set_rollback(True)
        client.cookies.load(session)
        assert response.status_code < 500, (method, address)
        target = response.get("Location", "")
        # The admin answers a row that isn't yours as one that is gone: with its home page.
        is_sent_away = "login/?next=" in target or (target == "/admin/" and address.count("/") > 5)
        if response.status_code not in (401, 403, 404, 405) and not is_sent_away:
            return True
    return False


def test_every_route_has_its_access_stated():
    of_models = {f"admin:{model}_{page}" for model in MODELS for page in PAGES}

    assert set(names()) == {*ROUTES, *of_models}


@pytest.mark.timeout(900)
def test_each_route_admits_those_stated_and_nobody_else(
    student, classmate, mentor, editor, ops, outsider, course, provider
):
    cast = {each.email.partition("@")[0]: each for each in User.objects.all()}
    cast["owner"] = User.objects.create_superuser("owner@example.com", "rahasia")
    clients = {role: Client() for role in ANYONE}
    for role, user in cast.items():
        clients[role].force_login(user)
    parts = world.build(cast, course, provider)

    def admitted(name, named="", among=ANYONE):
        cache.clear()  # of rate limits
        address = reverse(name, args=[parts[each] for each in named.split()])
        return {role for role in among if is_admitted(clients[role], address)}

    wrong = {name: admitted(name, named) ^ who for name, (who, named) in ROUTES.items()}
    for model, (of_list, of_row) in MODELS.items():
        admin, row = f"admin:{model}", model.partition("_")[2]
        wrong[f"{admin}_changelist"] = admitted(f"{admin}_changelist") ^ of_list
        wrong[f"{admin}_change"] = admitted(f"{admin}_change", row) ^ of_row
        # Some rows can't be added or deleted by anyone.
        wrong[f"{admin}_add"] = admitted(f"{admin}_add", among=ANYONE - of_list)
        for page in ("history", "delete"):
            wrong[f"{admin}_{page}"] = admitted(f"{admin}_{page}", row, ANYONE - of_row)

    assert {name: roles for name, roles in wrong.items() if roles} == {}
