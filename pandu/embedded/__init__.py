"""The servers that Pandu installs and runs for itself. `docs/running.md` describes their life."""
