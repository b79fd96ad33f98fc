from budgets.models.attempts import Outcome, ToolAttempt
from budgets.models.controls import CourseBudget, Phase, SiteBudget, ToolBudget
from budgets.models.ledger import LedgerEntry, Scope, Tally
from budgets.models.metrics import CallOutcome, InferenceMetric, Purpose
from budgets.models.providers import Circuit, Duty, Provider, ProviderModel
from budgets.models.reuse import ReusedAnswer

__all__ = [
    "CallOutcome",
    "Circuit",
    "CourseBudget",
    "Duty",
    "InferenceMetric",
    "LedgerEntry",
    "Outcome",
    "Phase",
    "Provider",
    "ProviderModel",
    "Purpose",
    "ReusedAnswer",
    "Scope",
    "SiteBudget",
    "Tally",
    "ToolAttempt",
    "ToolBudget",
]
