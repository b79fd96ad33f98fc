"""How a model that takes no tools asks for a search: in a line of its reply."""

import json
import re
import secrets
from collections.abc import Sequence
from dataclasses import replace

from budgets.gateway.messages import Message, ToolCall

_OFFER = (
    "You can't call tools here. To use {tool}, once, reply with only this line:\n"
    "SEARCH: the words to search for"
)
_SPENT = "You can't call tools here, and have had your search."


def with_offer(messages: Sequence[Message], tool: str) -> list[Message]:
    has_searched = any(call.name == tool for message in messages for call in message.tool_calls)
    first, *rest = messages
    offer = _SPENT if has_searched else _OFFER.format(tool=tool)
    return [replace(first, content=f"{first.content}\n{offer}"), *rest]


def before_search(text: str, tool: str) -> str:
    return text[: line.start()] if (line := _find(text, tool)) else text


def search_call(text: str, tool: str) -> ToolCall | None:
    if not (line := _find(text, tool)):
        return None
    query = re.sub(r"""^\W*query["']?\s*[:=]""", "", line[1]).strip(" *`\"'(){}")
    return ToolCall(secrets.token_hex(5)[:9], tool, json.dumps({"query": query}))


def _find(text: str, tool: str) -> re.Match[str] | None:
    return re.search(rf"^[ *`>]*(?:SEARCH|{re.escape(tool)})[ *`]*[:(](.*)", text, re.MULTILINE)
