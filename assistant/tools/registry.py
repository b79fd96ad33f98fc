"""A tool is a typed function. Its signature is its schema, and its docstring tells the model."""

import inspect
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Annotated, Any

from pydantic import AfterValidator, BaseModel, ConfigDict, ValidationError, create_model

from assistant.core.agents import Agent
from assistant.core.results import ToolOutput
from assistant.core.student import StudentContext
from budgets.api import BadToolCall, KnownTool, ToolSpec, register_tool
from courses.search.results import Quote
from text.clean import clean

# Every agent has this tool.
SEARCH = "search_modules"
# These return sentences of the course. The others tell of records, which are not cited.
QUOTING_TOOLS = frozenset({SEARCH, "read_lesson", "define_term"})
CALCULATE = "calculate"
LONGEST_ARGUMENT = 4000

Text = Annotated[str, AfterValidator(lambda text: clean(text[:LONGEST_ARGUMENT]).strip())]


@dataclass(frozen=True)
class ToolContext:
    """The first argument of every tool."""

    asker: StudentContext
    # By `processor_time`.
    deadline: float
    # The evidence that the model has been sent in this turn.
    in_hand: frozenset[Quote]


Function = Callable[..., ToolOutput]


@dataclass(frozen=True)
class Tool:
    function: Function
    agent: Agent
    version: Callable[[StudentContext], str]
    # Its results are the same for everyone who may read the same.
    is_shared: bool

    @cached_property
    def spec(self) -> ToolSpec:
        schema = self._arguments.model_json_schema()
        # Titles and defaults would cost tokens in every round, and tell the model nothing.
        properties = {name: {"type": spec["type"]} for name, spec in schema["properties"].items()}
        required = {"required": schema["required"]} if "required" in schema else {}
        description = " ".join((self.function.__doc__ or "").split())
        parameters = {"type": "object", "properties": properties, **required}
        return ToolSpec(self.function.__name__, description, parameters)

    def parse(self, arguments: str) -> dict[str, Any]:
        """Validate a call's JSON arguments. Raises `BadToolCall`."""
        try:
            return self._arguments.model_validate_json(arguments.strip() or "{}").model_dump()
        except ValidationError as error:
            faults = (f"{'.'.join(map(str, e['loc']))[:40]} {e['msg']}" for e in error.errors()[:3])
            raise BadToolCall(f"Invalid arguments: {'; '.join(faults)}") from None

    @cached_property
    def _arguments(self) -> type[BaseModel]:
        _call, *given = inspect.signature(self.function).parameters.values()
        fields: dict[str, Any] = {
            arg.name: (arg.annotation, ... if arg.default is arg.empty else arg.default)
            for arg in given
        }
        config = ConfigDict(extra="forbid", coerce_numbers_to_str=True)
        return create_model(self.function.__name__, __config__=config, **fields)


TOOLS: dict[str, Tool] = {}


def tools_of(agent: Agent) -> tuple[str, ...]:
    return tuple(name for name, tool in TOOLS.items() if tool.agent is agent)


def tool(
    agent: Agent,
    title: object,
    version: Callable[[StudentContext], str],
    *,
    volatile: bool = False,
    cacheable: bool = True,
    shared: bool = False,
) -> Callable[[Function], Function]:
    """Register a function as a tool. `version` names the state of its data, for this student."""

    def register(function: Function) -> Function:
        TOOLS[function.__name__] = Tool(function, agent, version, shared)
        register_tool(KnownTool(function.__name__, title, volatile, cacheable))
        return function

    return register
