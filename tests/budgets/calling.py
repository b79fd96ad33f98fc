"""Calls through the gateway, with no turn around them."""

from dataclasses import replace
from decimal import Decimal
from uuid import uuid4

from budgets.api import CallContext, Message, Request, ToolSpec, complete
from budgets.models import LedgerEntry, Provider, ProviderModel

QUESTION = Message("user", "Apa itu ROAS?")
SEARCH = ToolSpec("search_modules", "Search the course.", {"type": "object", "properties": {}})


class Caller:
    def __init__(self, course):
        self.course = course

    def request(self, *messages, student_id=None, **fields):
        context = CallContext(self.course.pk, uuid4(), uuid4(), student_id)
        return replace(Request(context, messages or [QUESTION], 50, 60), **fields)

    def __call__(self, *messages, **fields):
        return complete(self.request(*messages, **fields))


def add_model(server, name="spare", price=("1", "2"), key_variable="", **options):
    provider, _ = Provider.objects.get_or_create(
        name=f"example {server.server_port}", base_url=server.url, key_variable=key_variable
    )
    prices = dict(zip(("price_input", "price_output"), map(Decimal, price), strict=False))
    return ProviderModel.objects.create(provider=provider, name=name, **prices, **options)


def recorded(*fields):
    return LedgerEntry.objects.values_list(*fields).get()


def column(field):
    return list(LedgerEntry.objects.order_by("pk").values_list(field, flat=True))
