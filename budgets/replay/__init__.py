"""The one wrapper round every tool: replay budgets, the replay window and the timeout."""
