"""What to change after a refusal that names an option. It goes by no model's name."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from budgets.gateway.dialect import NO_EFFORT, OMIT, Dialect, ReasoningReturn
from budgets.gateway.errors import Option, ProviderError
from budgets.models.providers import LimitField, Temperature

LEAST_LIMIT = 256

_EFFORTS = (NO_EFFORT, "minimal", "low", "medium", "high")
_LOW_EFFORTS = _EFFORTS[:3]
_ABOUT_A_VALUE = re.compile(r"value|level|budget|disabl|mandatory|required|turn|invalid\b")
_UNWANTED = re.compile(r"unsupported|not (?:support|permit|allow)|unknown|unrecogni|extra|unexpect")
_TOO_HIGH = re.compile(r"too (?:large|high|big)|at most|range|less than|maximum|exceed|<=|>")


@dataclass(frozen=True)
class Refusal:
    dialect: Dialect
    error: ProviderError
    limit: int
    had_tools: bool

    @property
    def blames_tools(self) -> bool:
        return self.had_tools and Option.TOOLS in self.error.options


def corrections(learnt: Dialect, refusals: Sequence[Refusal]) -> Iterator[Dialect]:
    """Yield what may mend the last of one call's refusals, the likeliest first."""
    last = refusals[-1]
    for option in last.error.options:
        match option:
            case Option.LIMIT:
                yield from _limits(learnt, last)
            case Option.TEMPERATURE:
                yield replace(learnt, temperature=Temperature.OMIT.value)
            case Option.USAGE:
                yield replace(learnt, asks_usage=False)
            case Option.REASONING:
                modes = [ReasoningReturn.ALL.value, ReasoningReturn.NONE.value]
                if _UNWANTED.search(last.error.words):
                    modes.reverse()
                yield from (replace(learnt, reasoning_return=mode) for mode in modes)
            case Option.EFFORT | Option.TOOLS:
                yield from _efforts_then_no_tools(learnt, refusals)
    # Of all that is sent unasked, a server that won't say which it minds least often knows this.
    if not last.error.options and learnt.thinks is None:
        yield replace(learnt, reasoning_effort=OMIT)


def _limits(learnt: Dialect, refusal: Refusal) -> Iterator[Dialect]:
    words = refusal.error.words
    numbers = (int(n.replace(",", "")) for n in re.findall(r"\b\d{1,3},\d{3}\b|\b\d{3,6}\b", words))
    lower = [number for number in numbers if LEAST_LIMIT <= number < refusal.limit]
    is_too_high = _TOO_HIGH.search(words)
    if lower and is_too_high:
        yield replace(learnt, highest_limit=max(lower))
    # A server that minds only the size may ignore the other name, and then has no limit at all.
    elif not is_too_high or _UNWANTED.search(words) or all(n in words for n in LimitField.values):
        yield from (replace(learnt, limit_field=name) for name in LimitField.values)


def _efforts_then_no_tools(learnt: Dialect, refusals: Sequence[Refusal]) -> Iterator[Dialect]:
    """Some models take tools at one effort only, so tools are the last thing to give up."""
    last = refusals[-1]
    about_effort = [refusal for refusal in refusals if Option.EFFORT in refusal.error.options]
    refused = {one.dialect.reasoning_effort for one in about_effort if not one.blames_tools}
    if Option.EFFORT in last.error.options:
        efforts = (effort for effort in _efforts_for(last) if effort not in refused)
        yield from (replace(learnt, reasoning_effort=effort) for effort in efforts)
    if blamed := [refusal for refusal in refusals if refusal.blames_tools]:
        yield replace(
            learnt, takes_tools=False, reasoning_effort=blamed[0].dialect.reasoning_effort
        )


def _efforts_for(refusal: Refusal) -> list[str]:
    words = refusal.error.words
    named = [effort for effort in _EFFORTS if re.search(rf"\b{effort}\b", words)]
    if refusal.blames_tools:
        return [*named, NO_EFFORT, OMIT]
    if named or _ABOUT_A_VALUE.search(words):
        return [*named, *_LOW_EFFORTS, OMIT]
    return [OMIT, *_LOW_EFFORTS]
