"""Moodle backups (.mbz), from version 2.0 on."""
