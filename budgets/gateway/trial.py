"""One real call with a tool, to see that a model works and what that costs."""

from dataclasses import dataclass
from decimal import Decimal
from uuid import uuid4

from django.conf import settings
from django.utils.translation import gettext as _

from budgets.gateway import breaker
from budgets.gateway.calls import stream
from budgets.gateway.health import state_of
from budgets.gateway.messages import (
    AnswerTruncated,
    BudgetReached,
    Message,
    ModelUnavailable,
    Request,
    ToolCall,
    ToolSpec,
)
from budgets.gateway.routes import ModelRoute
from budgets.ledger import NO_COURSE
from budgets.metrics import CallContext, answer_cost

MOST_TOKENS = 200

_QUERY = {"type": "object", "properties": {"query": {"type": "string"}}, "required": ["query"]}
_TOOL = ToolSpec("search_modules", "Search the course.", _QUERY)
_MESSAGES = (
    Message("system", "You are the tutor of an online course."),
    Message("user", "Search the course for the word pandu."),
)


@dataclass(frozen=True)
class Trial:
    cost_idr: Decimal
    has_searched: bool
    # Empty if the model answered.
    trouble: str


def try_model(route: ModelRoute) -> Trial:
    """Call a model, even a paused one. The call is in the ledger, under the site's cap."""
    context, seconds = CallContext(NO_COURSE, uuid4(), uuid4()), settings.PANDU_CALL_SECONDS
    request = Request(context, _MESSAGES, MOST_TOKENS, seconds, tools=[_TOOL], search=_TOOL.name)
    has_searched, trouble = False, ""
    breaker.end_pause(route)
    try:
        has_searched = any(isinstance(part, ToolCall) for part in list(stream(request, route)))
    except AnswerTruncated:
        pass
    except BudgetReached:
        trouble = _("Paid calls are stopped, or the site’s cap has no room.")
    except ModelUnavailable:
        trouble = state_of(route).trouble or _("It gave no answer.")
    return Trial(answer_cost(context.turn_id), has_searched, trouble)
