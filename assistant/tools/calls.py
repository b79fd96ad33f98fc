"""Call a tool for a turn. Every call goes through the replay guard."""

import json
import math
import re
from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import Any

from assistant.searching import search
from assistant.tools.registry import TOOLS, Call, Result
from assistant.understand.references import words_for
from assistant.work import Called, Work
from budgets.api import BadCall, Use
from budgets.models import Outcome
from courses.api import as_if_published, canonical, load_search_models, search_slot

SEARCH = "search_modules"


def call_tool(work: Work, name: str, arguments: str, round: int = 0) -> Called:
    """`name` and `arguments` are as a model wrote them."""
    name = re.sub(r"[^\w-]", "", name[:64], flags=re.ASCII)
    key = arguments
    with suppress(KeyError, BadCall):
        key = _key(TOOLS[name].parse(arguments))

    def run(deadline: float) -> Result:
        return TOOLS[name].function(Call(work.asker, deadline), **TOOLS[name].parse(arguments))

    return _guarded(work, name, (key,), run, round)


def search_first(work: Work) -> None:
    """The search before any round. A model that asks for the same is repeating it."""
    reading = work.reading

    def run(deadline: float) -> Result:
        found = search(reading, deadline, work.asker.ratio)
        return Result(quotes=found.evidence.quotes, found=found)

    wordings = (work.turn.message, reading.text, reading.asked.question)
    _guarded(work, SEARCH, (reading.key, *(_key({"query": each}) for each in wordings)), run, 0)


def gather(work: Work, tool: str, key: str, run: Callable[[float], Result]) -> None:
    """Use a tool before any round, in a way that no model could ask for."""
    _guarded(work, tool, (key,), run, 0)


def look_up(work: Work, tool: str = "") -> None:
    """Call a tool with the student's own words: by default, the one for this kind of message."""
    name = tool or work.way.lookup
    words = words_for(name, work.turn)
    parameters = list(TOOLS[name].spec.parameters["properties"])
    call_tool(work, name, json.dumps(dict.fromkeys(parameters[:1], words)))


def _guarded(
    work: Work, name: str, keys: tuple[str, ...], run: Callable[[float], Result], round: int
) -> Called:
    # It never reaches the guard, so it counts against no budget and calls up no template.
    if name in TOOLS and work.rules.bar(name):
        return Called(name, Outcome.REFUSED, complaint="This tool is not allowed here.")
    asker = work.asker
    # Another ratio gives other evidence.
    keys = tuple(f"{asker.ratio} {key}" for key in keys)

    def version() -> str:
        return f"{asker.language} {asker.zone} {TOOLS[name].version(asker)}"

    def run_on_draft(deadline: float) -> Result:
        assert asker.draft is not None
        with as_if_published(asker.draft):
            asker.look_again()
            try:
                return run(math.inf)
            finally:
                asker.look_again()

    tries_draft = name in TOOLS and TOOLS[name].is_shared and asker.draft
    # Neither loading the models nor waiting for a turn at them is the tool's own time.
    load_search_models()
    with search_slot(), asker.addressed():
        use = Use(
            name,
            keys,
            version,
            run_on_draft if tries_draft else run,
            lambda result: _is_news(work, result),
        )
        attempt = work.guard.call(use, round)
    work.take(called := Called(name, attempt.outcome, attempt.result, attempt.complaint))
    return called


def _is_news(work: Work, result: Result) -> bool:
    """A reworded search always differs in its tail, so only its best sentences count."""
    excerpts = result.found.evidence.excerpts if result.found else ()
    best = [quote for each in excerpts for quote in each.cited] or result.quotes
    is_told = not result.text or any(result.text == each.text for each in work.results)
    return not is_told or any(quote not in work.quotes for quote in best)


def _key(arguments: Mapping[str, Any]) -> str:
    return json.dumps({name: canonical(str(value)) for name, value in arguments.items()})
