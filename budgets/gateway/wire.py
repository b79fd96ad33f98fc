"""A prompt in the Chat Completions format, written so that strict servers take it."""

import json
import re
from collections.abc import Iterator, Sequence
from dataclasses import asdict
from typing import Any

from budgets.gateway.dialect import ReasoningReturn
from budgets.gateway.errors import message_text
from budgets.gateway.messages import Message, ToolCall, ToolSpec
from text.clean import clean

Json = dict[str, Any]

NO_RESULT = "This call was not run."

# Gemini refuses a call in the history that it didn't sign, unless it bears this documented value.
_UNSIGNED = {"google": {"thought_signature": "skip_thought_signature_validator"}}


def prompt_json(
    messages: Sequence[Message], tools: Sequence[ToolSpec], issuer: str, model: str, reasoning: str
) -> Json:
    if not tools:
        return {"messages": [_message_json(message) for message in _without_tools(messages)]}
    unsigned = _UNSIGNED if "gemini" in model.lower() else None
    return {
        "messages": list(_history_json(messages, issuer, unsigned, reasoning)),
        "tools": [{"type": "function", "function": asdict(tool)} for tool in tools],
    }


def prompt_texts(prompt: Json) -> Iterator[str]:
    """Yield the text of each message and tool schema in a prompt."""
    for message in prompt["messages"]:
        functions = (call["function"] for call in message.get("tool_calls", ()))
        yield message_text(message) + "".join(
            call["name"] + call["arguments"] for call in functions
        )
    for tool in prompt.get("tools", ()):
        yield json.dumps(tool["function"], ensure_ascii=False)


def prompt_bytes(prompt: Json) -> int:
    """The size of a prompt without its pictures, which are not billed by the byte."""
    messages = [message | {"content": message_text(message)} for message in prompt["messages"]]
    written = json.dumps(prompt | {"messages": messages}, ensure_ascii=False)
    return len(written.encode(errors="replace"))


def _message_json(message: Message) -> Json:
    if not message.pictures:
        return {"role": message.role, "content": message.content}
    pictures = ({"type": "image_url", "image_url": {"url": one.url}} for one in message.pictures)
    return {"role": message.role, "content": [{"type": "text", "text": message.content}, *pictures]}


def _history_json(
    messages: Sequence[Message], issuer: str, unsigned: Json | None, reasoning: str
) -> Iterator[Json]:
    """Yield the messages with exactly one result after each tool call, as servers require."""
    results = {item.tool_call_id: item.content for item in messages if item.role == "tool"}
    for message in messages:
        if calls := message.tool_calls:
            written = [_call_json(call, issuer, unsigned) for call in calls]
            thought = _reasoning_json(calls[0], issuer, reasoning)
            yield _message_json(message) | thought | {"tool_calls": written}
            for call in calls:
                result = results.get(call.id, NO_RESULT)
                yield {"role": "tool", "tool_call_id": call.id, "content": result}
        elif message.role != "tool":
            yield _message_json(message)


def _reasoning_json(call: ToolCall, issuer: str, mode: str) -> Json:
    if mode == ReasoningReturn.NONE:
        return {}
    own = json.loads(call.reasoning) if call.reasoning and call.issuer == issuer else {}
    return {"reasoning_content": ""} | own if mode == ReasoningReturn.ALL else own


def _without_tools(messages: Sequence[Message]) -> list[Message]:
    """The same history with results as plain text.

    Some servers refuse tool calls in a request that offers no tools, and offering them under
    `tool_choice: none` is no way out, because Ollama ignores that.
    """
    names = {call.id: _name(call) for message in messages for call in message.tool_calls}
    plain: list[Message] = []
    for message in messages:
        if message.role == "tool":
            text = f"Result of {names.get(message.tool_call_id, 'a tool')}:\n{message.content}"
            if plain and plain[-1].role == "user":  # some models insist that roles alternate
                text = f"{plain.pop().content}\n\n{text}"
            plain.append(Message("user", text))
        elif not message.tool_calls:
            plain.append(message)
    return plain


def valid_arguments(text: str) -> str:
    """Return tool arguments as valid JSON, or "{}". Servers refuse invalid ones in the history."""
    try:
        arguments = json.loads(text)
        written = json.dumps(arguments, ensure_ascii=False, allow_nan=False)
    except (ValueError, RecursionError):
        return "{}"
    return clean(written) if isinstance(arguments, dict) else "{}"


def _call_json(call: ToolCall, issuer: str, unsigned: Json | None) -> Json:
    function = {"name": _name(call), "arguments": valid_arguments(call.arguments)}
    written: Json = {"id": call.id, "type": "function", "function": function}
    if call.issuer != issuer:
        return written | {"extra_content": unsigned} if unsigned else written
    return written | {"extra_content": json.loads(call.extra)} if call.extra else written


def _name(call: ToolCall) -> str:
    return re.sub(r"[^\w-]", "_", call.name[:64], flags=re.ASCII) or "unknown"
