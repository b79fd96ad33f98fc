from tests.dashboard.conftest import clock, desk, iklan, lain

__all__ = ["clock", "desk", "iklan", "lain"]
