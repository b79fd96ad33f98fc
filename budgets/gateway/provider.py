"""Stream from an OpenAI-compatible server under real deadlines.

The SDK's timeout is per read, so a server that trickles bytes never reaches it. Calls therefore
run on one event loop, where they can be cancelled at any moment, and the caller waits on a queue.
"""

import asyncio
import queue
import threading
import time
from collections.abc import Generator, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any, Literal

from django.conf import settings
from openai import APIStatusError, AsyncOpenAI
from openai.types.chat import ChatCompletionChunk

PAUSE_SECONDS = 0.5
MOST_TOKENS = 100_000_000

_starting = threading.Lock()


@dataclass(frozen=True)
class Message:
    role: Literal["system", "user", "assistant"]
    content: str


@dataclass(frozen=True)
class Usage:
    tokens_input: int
    tokens_cached: int
    tokens_output: int


@dataclass(frozen=True)
class Finish:
    reason: str


class ProviderFailed(Exception):
    """Its message never holds the provider's own text, which may repeat the key or the prompt."""

    def __init__(self, cause: str, may_be_billed: bool = True) -> None:
        super().__init__(cause)
        self.may_be_billed = may_be_billed


class ProviderTimedOut(ProviderFailed):
    pass


Part = str | Usage | Finish


def stream_parts(
    messages: Sequence[Message], max_tokens: int, seconds: float
) -> Generator[Part, None, None]:
    started = time.monotonic()
    deadline = started + min(seconds, settings.PANDU_FIRST_TOKEN_SECONDS)
    parts: queue.SimpleQueue[Part | ProviderFailed | None] = queue.SimpleQueue()
    with _starting:
        loop = _loop()
    call = asyncio.run_coroutine_threadsafe(_pump(_request(messages, max_tokens), parts), loop)
    try:
        while (left := deadline - time.monotonic()) > 0:
            try:
                part = parts.get(timeout=min(left, PAUSE_SECONDS))
            except queue.Empty:
                yield ""  # lets the caller give up on a silent provider
                continue
            if part is None:
                return
            if isinstance(part, ProviderFailed):
                raise part
            deadline = started + seconds
            yield part
        raise ProviderTimedOut(f"no answer after {time.monotonic() - started:.0f} s")
    finally:
        call.cancel()


def _request(messages: Sequence[Message], max_tokens: int) -> dict[str, Any]:
    # OpenAI's newer models reject `max_tokens` and `temperature`; Ollama knows only `max_tokens`.
    is_openai = not settings.OPENAI_BASE_URL or ".openai." in settings.OPENAI_BASE_URL
    limits = {"max_tokens": max_tokens, "temperature": 0}
    return {
        "model": settings.PANDU_MODEL,
        "messages": [{"role": each.role, "content": each.content} for each in messages],
        "stream": True,
        "stream_options": {"include_usage": True},
        **({"max_completion_tokens": max_tokens} if is_openai else limits),
    }


async def _pump(
    request: dict[str, Any],
    parts: "queue.SimpleQueue[Part | ProviderFailed | None]",
) -> None:
    accepted = False
    try:
        client = _client(settings.OPENAI_BASE_URL, settings.OPENAI_API_KEY)
        async with await client.chat.completions.create(**request) as stream:
            accepted = True
            async for chunk in stream:
                for part in _parts(chunk):
                    parts.put(part)
    except Exception as error:  # noqa: BLE001  (handed to the waiting thread, which raises it)
        cause = (
            f"HTTP {error.status_code}"
            if isinstance(error, APIStatusError)
            else type(error).__name__
        )
        parts.put(ProviderFailed(cause, may_be_billed=accepted))
    else:
        parts.put(None)


def _parts(chunk: ChatCompletionChunk) -> list[Part]:
    parts: list[Part] = []
    for choice in (chunk.choices or [])[:1]:
        if choice.delta and isinstance(choice.delta.content, str) and choice.delta.content:
            parts.append(choice.delta.content)
        if choice.finish_reason:
            parts.append(Finish(choice.finish_reason))
    if usage := chunk.usage:
        sent, written = _count(usage.prompt_tokens), _count(usage.completion_tokens)
        cached = _count(getattr(usage.prompt_tokens_details, "cached_tokens", None))
        if sent and written is not None:
            parts.append(Usage(sent, min(cached or 0, sent), written))
    return parts


def _count(reported: object) -> int | None:
    """The SDK validates nothing, and a senseless figure must not cost the call its record."""
    return reported if isinstance(reported, int) and 0 <= reported <= MOST_TOKENS else None


@cache
def _loop() -> asyncio.AbstractEventLoop:
    loop = asyncio.new_event_loop()
    threading.Thread(target=loop.run_forever, name="provider", daemon=True).start()
    return loop


@cache
def _client(base_url: str, api_key: str) -> AsyncOpenAI:
    # The SDK must not retry by itself, or a paid call would go unrecorded.
    return AsyncOpenAI(
        base_url=base_url or "https://api.openai.com/v1",
        api_key=api_key or "none",  # local servers need no key, but the SDK insists
        max_retries=0,
    )
