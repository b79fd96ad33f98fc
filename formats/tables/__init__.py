"""Rosters, schedules and glossaries, from tables and calendars as people save them."""
