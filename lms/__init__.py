"""Pandu inside a learning management system (LMS), such as Moodle or Canvas."""
