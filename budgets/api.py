"""What the packages above use of this one."""

from budgets.gateway.calls import complete, stream
from budgets.gateway.routes import context_window, has_model, model_signature
from budgets.gateway.shapes import (
    AnswerTruncated,
    BudgetReached,
    Message,
    ModelUnavailable,
    Request,
    StartOver,
    ToolCall,
    ToolSpec,
)
from budgets.metrics import Occasion, Spent, record_free_answer, spent_on
from budgets.models import Purpose
from budgets.replay.guard import BadCall, ReplayGuard, Use
from budgets.replay.limits import ROUNDS_PER_TURN, KnownTool, register_tool
from budgets.reuse import (
    claim_answer,
    find_answer,
    forget_answer,
    is_claimed,
    release_claims,
    reuse_key,
    store_answer,
)
from budgets.veil import Veil

__all__ = [
    "ROUNDS_PER_TURN",
    "AnswerTruncated",
    "BadCall",
    "BudgetReached",
    "KnownTool",
    "Message",
    "ModelUnavailable",
    "Occasion",
    "Purpose",
    "ReplayGuard",
    "Request",
    "Spent",
    "StartOver",
    "ToolCall",
    "ToolSpec",
    "Use",
    "Veil",
    "claim_answer",
    "complete",
    "context_window",
    "find_answer",
    "forget_answer",
    "has_model",
    "is_claimed",
    "model_signature",
    "record_free_answer",
    "register_tool",
    "release_claims",
    "reuse_key",
    "spent_on",
    "store_answer",
    "stream",
]
