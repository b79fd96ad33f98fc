"""Stream from an OpenAI-compatible server, in a way that can be given up at any moment.

The SDK's timeout is per read, so a server that trickles bytes never reaches it. Calls therefore
run on one event loop, where they can be cancelled, and the caller waits on a queue.

The SDK takes longer to import than Django does, so only a process that calls a model loads it.
"""

import asyncio
import queue
import threading
from collections.abc import Generator
from dataclasses import dataclass, field
from functools import cache
from importlib import import_module
from typing import TYPE_CHECKING, Any

from budgets.gateway.faults import Fault, ProviderFailed, http_failure, stream_failure
from common.connections import release_connection

if TYPE_CHECKING:
    from openai import APIStatusError, AsyncOpenAI, AsyncStream, RequestOptions

PAUSE_SECONDS = 0.5
CONNECT_SECONDS = 4
LISTING_SECONDS = 10
# With more than a few streams open, each rests this long for every one of them between reads,
# within these bounds. Waking for each token is the dearest part of a long reply.
FEW_STREAMS, REST_SECONDS = 2, 0.004
SHORTEST_REST, LONGEST_REST = 0.04, 0.35

_PLAIN_HEADERS = {"accept", "content-type", "user-agent"}
_END = object()
_relaying: "set[AsyncStream[object]]" = set()
_loop_lock = threading.Lock()


@dataclass(frozen=True)
class Server:
    base_url: str
    key: str = field(repr=False)
    # The one that the environment names, for which the SDK's other variables are meant.
    is_first: bool = False


def load_sdk() -> None:
    import_module("openai")


def stream_chunks(server: Server, body: dict[str, Any]) -> Generator[object, None, None]:
    """Yield {} when the stream opens, each chunk as parsed JSON, and None after each pause.

    Closing cancels the call.
    """
    chunks: queue.SimpleQueue[object] = queue.SimpleQueue()
    with _loop_lock:
        loop = _loop()
    call = asyncio.run_coroutine_threadsafe(_pump(server, body, chunks), loop)
    try:
        while True:
            try:
                chunk = chunks.get(timeout=PAUSE_SECONDS)
            except queue.Empty:
                chunk = None
            if chunk is _END:
                return
            if isinstance(chunk, ProviderFailed):
                raise chunk
            yield chunk
    finally:
        call.cancel()


async def _pump(server: Server, body: dict[str, Any], chunks: "queue.SimpleQueue[object]") -> None:
    from openai import APIConnectionError, APIError, APIStatusError

    is_accepted = False
    try:
        async with await _open(server, body) as stream:
            is_accepted = True
            chunks.put({})
            try:
                await _relay(stream, chunks)
            except APIError as error:
                if error.body is None:
                    raise
                chunks.put(stream_failure(stream.response.headers, error.body, body, server.key))
    except APIStatusError as error:
        chunks.put(_failure(error, server, body))
    except Exception as error:  # noqa: BLE001  (handed to the waiting thread, which raises it)
        if isinstance(error, APIConnectionError) and not is_accepted:
            chunks.put(ProviderFailed(Fault.BUSY, "no connection", may_be_billed=False))
        else:
            cause = type(error).__name__
            chunks.put(ProviderFailed(Fault.BROKEN, cause, may_be_billed=is_accepted))
    else:
        chunks.put(_END)


async def _relay(stream: "AsyncStream[object]", chunks: "queue.SimpleQueue[object]") -> None:
    """Queue a stream's chunks. With many streams open, read in batches to save wake-ups."""
    _relaying.add(stream)
    try:
        has_read = asyncio.Event()
        async for chunk in stream:
            chunks.put(chunk)
            if len(_relaying) > FEW_STREAMS:
                if has_read.is_set():
                    rest = max(REST_SECONDS * len(_relaying), SHORTEST_REST)
                    await asyncio.sleep(min(rest, LONGEST_REST))
                # The loop gets to this only once the chunks in hand have run out.
                has_read = asyncio.Event()
                asyncio.get_running_loop().call_soon(has_read.set)
    finally:
        _relaying.discard(stream)


def ping_server(server: Server) -> ProviderFailed | None:
    """Ask for the list of models, which is free, and return how that failed."""
    release_connection()
    with _loop_lock:
        loop = _loop()
    return asyncio.run_coroutine_threadsafe(_list_models(server), loop).result()


async def _list_models(server: Server) -> ProviderFailed | None:
    from openai import APIConnectionError, APIStatusError

    try:
        async with asyncio.timeout(LISTING_SECONDS):
            await _client(server).get("/models", options=_options(server), cast_to=bytes)
    except APIStatusError as error:
        return _failure(error, server, {})
    except (APIConnectionError, TimeoutError):
        return ProviderFailed(Fault.BUSY, "no connection")
    return None


def _failure(error: "APIStatusError", server: Server, body: dict[str, Any]) -> ProviderFailed:
    return http_failure(error.status_code, error.response.headers, error.body, body, server.key)


async def _open(server: Server, body: dict[str, Any]) -> "AsyncStream[object]":
    from openai import AsyncStream

    return await _client(server).post(
        "/chat/completions",
        body=body,
        options=_options(server),
        cast_to=object,
        stream=True,
        stream_cls=AsyncStream[object],
    )


def _options(server: Server) -> "RequestOptions":
    from openai import Omit

    client = _client(server)
    headers: dict[str, str | Omit] = {}
    if not server.is_first:
        # The SDK adds headers from OPENAI_* variables, and they may hold secrets.
        ambient = (name for name in client.default_headers if name.lower() not in _PLAIN_HEADERS)
        headers = dict.fromkeys(ambient, Omit()) | {"Authorization": f"Bearer {client.api_key}"}
    return {"headers": headers, "follow_redirects": False}


@cache
def _loop() -> asyncio.AbstractEventLoop:
    loop = asyncio.new_event_loop()
    threading.Thread(target=loop.run_forever, name="provider", daemon=True).start()
    return loop


@cache
def _client(server: Server) -> "AsyncOpenAI":
    from openai import AsyncOpenAI, Timeout

    return AsyncOpenAI(
        base_url=server.base_url,
        api_key=server.key or "none",  # local servers need no key, but the SDK insists
        max_retries=0,  # its own retries would go unreserved and unrecorded
        timeout=Timeout(None, connect=CONNECT_SECONDS),
    )
