"""What a period cost and how good its answers were: for the dashboard, `report` and the API."""

from budgets.figures.completion import Completion, has_fallen, module_completion
from budgets.figures.overview import Figures, figures
from budgets.figures.targets import Target, TargetState
from budgets.periods import Period

__all__ = [
    "Completion",
    "Figures",
    "Period",
    "Target",
    "TargetState",
    "figures",
    "has_fallen",
    "module_completion",
]
