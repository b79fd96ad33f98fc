"""Backups: one file with every table and upload. `docs/backup.md` describes the format."""
