"""Servers that Pandu installs and runs for itself. `docs/ops/running.md` describes their life."""
