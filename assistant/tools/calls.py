"""Call a tool for a turn. Every call goes through the replay guard."""

import json
import math
import re
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import replace
from typing import Any

from assistant.core.context import TurnContext
from assistant.core.results import ToolCallRecord, ToolOutput
from assistant.tools.lessons import run_search
from assistant.tools.registry import SEARCH, TOOLS, ToolContext
from assistant.tools.step_log import note_call
from assistant.understand.references import tool_argument
from budgets.api import BadToolCall, ToolRequest
from budgets.models import ToolOutcome
from common.connections import hold_connection
from courses.publication import as_if_published
from courses.search.results import Evidence, SearchRequest
from text.canonical import canonical
from text.encoding.encoders import load_search_models

Run = Callable[[float], ToolOutput]

_BLOCKED = "This tool is not allowed here."


def call_tool(context: TurnContext, name: str, arguments: str, round: int = 0) -> ToolCallRecord:
    """Call a tool with its name and JSON arguments as a model wrote them."""
    name = re.sub(r"[^\w-]", "", name[:64], flags=re.ASCII)
    key = arguments
    with suppress(KeyError, BadToolCall):
        key = _key(TOOLS[name].parse(arguments))

    def run(deadline: float) -> ToolOutput:
        call = ToolContext(context.asker, deadline, frozenset(context.state.sent))
        return TOOLS[name].function(call, **TOOLS[name].parse(arguments))

    return _record(context, _call_guarded(context, name, (key,), run, round))


def search_course(context: TurnContext, question: SearchRequest) -> Evidence:
    """Search before any round, for the plan to use. A model that repeats the words replays it."""
    after = context.turn.pk if question.follows else None
    key = f"{canonical(question.text)} {question.open_lesson} {after}"
    wordings = (_key({"query": text}) for text in (context.turn.message, question.text))
    call = _call_guarded(
        context, SEARCH, (key, *wordings), lambda due: run_search(context.asker, question, due), 0
    )
    _record(context, replace(call, result=None))
    return (call.result and call.result.evidence) or Evidence()


def run_as(context: TurnContext, tool: str, key: str, run: Run) -> ToolOutput | None:
    """Run a function as a call of `tool` before any round, for what no model could ask for."""
    call = _call_guarded(context, tool, (key,), run, 0)
    _record(context, call if call.result and call.result.text else replace(call, result=None))
    return call.result


def look_up(context: TurnContext, tool: str) -> ToolOutput | None:
    """Call a tool with the student's own words, unless the turn has called it already."""
    if not context.state.has_called(tool):
        parameters = list(TOOLS[tool].spec.parameters["properties"])
        arguments = dict.fromkeys(parameters[:1], tool_argument(tool, context.turn))
        call_tool(context, tool, json.dumps(arguments))
    results = [call.result for call in context.state.calls if call.tool == tool and call.result]
    return results[-1] if results else None


def _call_guarded(
    context: TurnContext, name: str, keys: tuple[str, ...], run: Run, round: int
) -> ToolCallRecord:
    # It never reaches the guard, so it counts against no budget and calls up no template.
    if name in TOOLS and context.rules.bar(name):
        return ToolCallRecord(name, ToolOutcome.REFUSED, complaint=_BLOCKED, round=round)
    asker = context.asker

    def version() -> str:
        return f"{asker.language} {asker.zone} {TOOLS[name].version(asker)}"

    def run_on_draft(deadline: float) -> ToolOutput:
        assert asker.draft is not None
        with as_if_published(asker.draft):
            asker.refresh_index()
            try:
                return run(math.inf)
            finally:
                asker.refresh_index()

    tries_draft = name in TOOLS and TOOLS[name].is_shared and asker.draft
    # Neither loading the models nor waiting in the queue is the tool's own time.
    load_search_models()
    hold_connection()
    with asker.localised():
        use = ToolRequest(
            name,
            # Another ratio gives other evidence.
            tuple(f"{asker.ratio} {key}" for key in keys),
            version,
            run_on_draft if tries_draft else run,
            lambda result: _adds_anything(context, result),
        )
        attempt = context.guard.call(use, round)
    note_call(context.turn, name, attempt.outcome, attempt.result)
    return ToolCallRecord(name, attempt.outcome, attempt.result, attempt.complaint, round)


def _record(context: TurnContext, call: ToolCallRecord) -> ToolCallRecord:
    if call.complaint != _BLOCKED:
        context.state.add_call(call, call.tool in TOOLS and TOOLS[call.tool].is_shared)
    return call


def _adds_anything(context: TurnContext, result: ToolOutput) -> bool:
    """Whether a result adds anything. A search's tail always differs, so only its best counts."""
    state, excerpts = context.state, result.evidence.excerpts if result.evidence else ()
    best = [quote for excerpt in excerpts for quote in excerpt.cited] or result.quotes
    is_repeat = not result.text or any(result.text == old.text for old in state.results)
    return not is_repeat or any(quote not in state.quotes for quote in best)


def _key(arguments: Mapping[str, Any]) -> str:
    return json.dumps({name: canonical(str(value)) for name, value in arguments.items()})
