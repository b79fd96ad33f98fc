"""The Chat Completions format, written so that strict servers take it and read with tolerance."""

import json
import re
import secrets
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import asdict, dataclass, field
from typing import Any

from budgets.gateway.messages import Message, ToolCall, ToolSpec
from budgets.prices import Usage
from text.clean import clean

Json = dict[str, Any]

MOST_TOKENS = 100_000_000
NO_RESULT = "This call was not run."

# Gemini refuses a call in the history that it didn't sign, unless it bears this documented value.
_UNSIGNED = {"google": {"thought_signature": "skip_thought_signature_validator"}}
_CALL_ID = re.compile(r"[\w-]{1,40}", re.ASCII)


def prompt_json(
    messages: Sequence[Message], tools: Sequence[ToolSpec], issuer: str, model: str
) -> Json:
    if not tools:
        return {"messages": [_message_json(message) for message in _without_tools(messages)]}
    unsigned = _UNSIGNED if "gemini" in model.lower() else None
    return {
        "messages": list(_history_json(messages, issuer, unsigned)),
        "tools": [{"type": "function", "function": asdict(tool)} for tool in tools],
    }


def prompt_texts(prompt: Json) -> Iterator[str]:
    """Yield the text of each message and tool schema in a prompt."""
    for message in prompt["messages"]:
        functions = (call["function"] for call in message.get("tool_calls", ()))
        yield message["content"] + "".join(call["name"] + call["arguments"] for call in functions)
    for tool in prompt.get("tools", ()):
        yield json.dumps(tool["function"], ensure_ascii=False)


def _message_json(message: Message) -> Json:
    return {"role": message.role, "content": message.content}


def _history_json(
    messages: Sequence[Message], issuer: str, unsigned: Json | None
) -> Iterator[Json]:
    """Yield the messages with exactly one result after each tool call, as servers require."""
    results = {item.tool_call_id: item.content for item in messages if item.role == "tool"}
    for message in messages:
        if calls := message.tool_calls:
            written = [_call_json(call, issuer, unsigned) for call in calls]
            yield _message_json(message) | {"tool_calls": written}
            for call in calls:
                result = results.get(call.id, NO_RESULT)
                yield {"role": "tool", "tool_call_id": call.id, "content": result}
        elif message.role != "tool":
            yield _message_json(message)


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


@dataclass
class _PartialCall:
    index: object
    id: str
    name: str = ""
    arguments: str = ""
    extra: str = ""


@dataclass
class StreamParser:
    """Collects a reply from its chunks. The SDK validates nothing, so no field is trusted."""

    text: str = ""
    thoughts: str = ""
    finish_reason: str = ""
    usage: Usage | None = None
    fragments: list[_PartialCall] = field(default_factory=list)

    def add(self, chunk: object) -> str:
        """Take in a chunk, and return its text."""
        self.usage = _usage(_get(chunk, "usage", dict)) or self.usage
        choice = next(iter(_get(chunk, "choices", list)), None)
        self.finish_reason = _get(choice, "finish_reason", str) or self.finish_reason
        delta = _get(choice, "delta", dict)
        self.thoughts += _get(delta, "reasoning_content", str) or _get(delta, "reasoning", str)
        for fragment in _get(delta, "tool_calls", list):
            if isinstance(fragment, dict):
                self._add_fragment(fragment)
        self.text += (text := _get(delta, "content", str))
        return text

    @property
    def written(self) -> str:
        """All that is billed as output."""
        calls = (f"{call.name}({call.arguments})" for call in self.fragments)
        return "".join([self.thoughts, self.text, *calls])

    def tool_calls(self, taken_ids: Iterable[str], issuer: str) -> Iterator[ToolCall]:
        taken = set(taken_ids)
        for call in self.fragments:
            is_usable = _CALL_ID.fullmatch(call.id) and call.id not in taken
            taken.add(call_id := call.id if is_usable else secrets.token_hex(5)[:9])
            arguments = call.arguments if call.arguments.strip() else "{}"
            yield ToolCall(call_id, clean(call.name), arguments, call.extra, issuer)

    def _add_fragment(self, fragment: Json) -> None:
        index, call_id = fragment.get("index"), _get(fragment, "id", str)
        function = _get(fragment, "function", dict)
        name = _get(function, "name", str)
        if not (call := self._call_to_extend(index, call_id, name)):
            self.fragments.append(call := _PartialCall(index, call_id))
        call.name = call.name or name
        if whole := _get(function, "arguments", dict):
            call.arguments = json.dumps(whole)
        call.arguments += _get(function, "arguments", str)
        if extra := _get(fragment, "extra_content", dict):
            call.extra = json.dumps(extra)

    def _call_to_extend(self, index: object, call_id: str, name: str) -> _PartialCall | None:
        """The call that a fragment continues. Gemini has no usable index, so name and id decide."""
        earlier = [call for call in self.fragments if index is None or call.index == index]
        if not earlier:
            return None
        last = earlier[-1]
        is_other = bool(call_id) and call_id != last.id
        is_new = name and last.name and (is_other or _is_json(last.arguments))
        return None if is_new else last


def _is_json(text: str) -> bool:
    try:
        json.loads(text)
    except (ValueError, RecursionError):
        return False
    return True


def _get(parent: object, name: str, kind: type) -> Any:
    value = parent.get(name) if isinstance(parent, dict) else None
    return value if isinstance(value, kind) else kind()


def _usage(usage: Json) -> Usage | None:
    sent, written = _count(usage.get("prompt_tokens")), _count(usage.get("completion_tokens"))
    if not sent or written is None:
        return None
    cached = _count(_get(usage, "prompt_tokens_details", dict).get("cached_tokens")) or 0
    # Some servers bill a model's thinking, but count it only in the total.
    written = max(written, (_count(usage.get("total_tokens")) or 0) - sent)
    return Usage(sent, min(cached, sent), written)


def _count(reported: object) -> int | None:
    """A reported token count, or None if it is senseless, so that the call is still recorded."""
    return reported if isinstance(reported, int) and 0 <= reported <= MOST_TOKENS else None
