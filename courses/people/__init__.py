"""Invitations, join links, passwords and enrolments."""
