"""Tell ops once when something goes wrong, and once when it is right again."""

from budgets.alerts.incidents import notify_ops

__all__ = ["notify_ops"]
