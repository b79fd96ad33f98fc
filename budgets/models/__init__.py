from budgets.models.attempts import Outcome, ToolAttempt
from budgets.models.controls import CourseBudget, Phase, ToolBudget
from budgets.models.metrics import CallOutcome, InferenceMetric, Purpose

__all__ = [
    "CallOutcome",
    "CourseBudget",
    "InferenceMetric",
    "Outcome",
    "Phase",
    "Purpose",
    "ToolAttempt",
    "ToolBudget",
]
