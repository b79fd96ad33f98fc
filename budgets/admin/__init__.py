"""Importing these registers their pages."""

from importlib import import_module

for _name in ("caps", "ledger", "providers", "templates", "tools"):
    import_module(f"budgets.admin.{_name}")
