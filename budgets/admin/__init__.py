"""The budget pages of the admin. Importing this package registers them."""

from importlib import import_module

for _name in ("caps", "ledger", "providers", "templates", "tools"):
    import_module(f"budgets.admin.{_name}")
