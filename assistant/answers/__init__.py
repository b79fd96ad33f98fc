"""Replies that need no model: verified, reused, a template, or the course's own words."""
