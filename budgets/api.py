"""What the packages above use of this one."""

from budgets.gateway.calls import AnswerTruncated, ModelUnavailable, has_model, stream_answer
from budgets.gateway.provider import Message
from budgets.metrics import Occasion, Spent, record_free_answer, spent_on

__all__ = [
    "AnswerTruncated",
    "Message",
    "ModelUnavailable",
    "Occasion",
    "Spent",
    "has_model",
    "record_free_answer",
    "spent_on",
    "stream_answer",
]
