"""Backups: one file with every table and upload. `docs/ops/backup.md` describes the format."""
