from tests.budgets.dashboard.conftest import clock, desk, iklan, lain

__all__ = ["clock", "desk", "iklan", "lain"]
