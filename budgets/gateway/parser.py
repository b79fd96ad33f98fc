"""A streamed reply in the Chat Completions format, read with tolerance."""

import json
import re
import secrets
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any

from budgets.gateway.messages import ToolCall
from budgets.gateway.thoughts import ThoughtSplitter
from budgets.gateway.wire import Json
from budgets.prices import Usage
from text.clean import clean

MOST_TOKENS = 100_000_000
# What a server may count as output around the text and the calls.
FRAME_TOKENS = 150

_CALL_ID = re.compile(r"[\w-]{1,40}", re.ASCII)
_REASONING_FIELDS = ("reasoning_content", "reasoning")
_DETAIL_TEXTS = ("text", "summary")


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

    content: ThoughtSplitter = field(default_factory=ThoughtSplitter)
    # By the name of the field that it came in.
    reasoning: dict[str, str] = field(default_factory=dict)
    details: list[Json] = field(default_factory=list)
    has_begun: bool = False
    finish_reason: str = ""
    usage: Usage | None = None
    thinking_tokens: int = 0
    fragments: list[_PartialCall] = field(default_factory=list)

    def add(self, chunk: object) -> None:
        if usage := _usage(reported := _get(chunk, "usage", dict)):
            self.usage, self.thinking_tokens = usage, _thinking_tokens(reported)
        choice = next(iter(_get(chunk, "choices", list)), None)
        self.has_begun = self.has_begun or choice is not None
        self.finish_reason = _get(choice, "finish_reason", str) or self.finish_reason
        delta = _get(choice, "delta", dict)
        self._add_reasoning(delta)
        for fragment in _get(delta, "tool_calls", list):
            if isinstance(fragment, dict):
                self._add_fragment(fragment)
        self.content.add(_get(delta, "content", str))
        for part in _get(delta, "content", list):  # Mistral's, while it thinks
            self.content.add(_get(part, "text", str))
            for thought in _get(part, "thinking", list):
                self.content.thoughts += _get(thought, "text", str)

    @property
    def text(self) -> str:
        return self.content.text

    @property
    def thoughts(self) -> str:
        """The thinking that was streamed. Some servers send the same in several fields."""
        details = "".join(_get(one, name, str) for one in self.details for name in _DETAIL_TEXTS)
        return max([details, *self.reasoning.values()], key=len) + self.content.thoughts

    @property
    def has_thought(self) -> bool:
        if self.thinking_tokens or self.details or self.thoughts.strip():
            return True
        # Not every server says which tokens were thought. Text has at most one for each byte.
        billed = self.usage.tokens_output if self.usage else 0
        return billed > len(self.written.encode(errors="replace")) + FRAME_TOKENS

    @property
    def written(self) -> str:
        """All that was streamed and is billed as output."""
        calls = (f"{call.name}({call.arguments})" for call in self.fragments)
        return "".join([self.thoughts, self.text, *calls])

    def tool_calls(self, taken_ids: Iterable[str], issuer: str) -> Iterator[ToolCall]:
        taken = set(taken_ids)
        fields: Json = {name: clean(text) for name, text in self.reasoning.items()}
        if self.details:
            fields["reasoning_details"] = self.details
        reasoning = json.dumps(fields) if fields else ""
        for call in self.fragments:
            is_usable = _CALL_ID.fullmatch(call.id) and call.id not in taken
            taken.add(call_id := call.id if is_usable else secrets.token_hex(5)[:9])
            arguments = call.arguments if call.arguments.strip() else "{}"
            yield ToolCall(call_id, clean(call.name), arguments, call.extra, issuer, reasoning)
            reasoning = ""

    def _add_reasoning(self, delta: Json) -> None:
        for name in _REASONING_FIELDS:
            if text := _get(delta, name, str):
                self.reasoning[name] = self.reasoning.get(name, "") + text
        for detail in _get(delta, "reasoning_details", list):
            if isinstance(detail, dict):
                self._add_detail(detail)

    def _add_detail(self, detail: Json) -> None:
        """Join the pieces of one block of text, as its signature is for the whole."""
        last = self.details[-1] if self.details else None
        if (
            not last
            or "data" in detail
            or any(last.get(k) != detail.get(k) for k in ("type", "index"))
        ):
            self.details.append(dict(detail))
            return
        for name, value in detail.items():
            if name in _DETAIL_TEXTS:
                last[name] = _get(last, name, str) + _get(detail, name, str)
            elif value:
                last[name] = value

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
    details = _get(usage, "prompt_tokens_details", dict)
    stored = _count(details.get("cache_write_tokens") or usage.get("cache_creation_input_tokens"))
    stored = min(stored or 0, sent)
    cached = min(_count(details.get("cached_tokens")) or 0, sent - stored)
    # Some servers bill a model's thinking, but count it only in the total, or only by itself.
    thought = _thinking_tokens(usage)
    apart = written + thought if thought > written else written
    return Usage(sent, cached, max(apart, (_count(usage.get("total_tokens")) or 0) - sent), stored)


def _thinking_tokens(usage: Json) -> int:
    stated = _count(_get(usage, "completion_tokens_details", dict).get("reasoning_tokens"))
    sent, written, total = (
        _count(usage.get(f"{name}_tokens")) or 0 for name in ("prompt", "completion", "total")
    )
    return stated or max(total - sent - written, 0)


def _count(reported: object) -> int | None:
    """A reported token count, or None if it is senseless, so that the call is still recorded."""
    return reported if isinstance(reported, int) and 0 <= reported <= MOST_TOKENS else None
