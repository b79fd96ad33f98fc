"""Importing these modules registers their pages."""

from lms.admin import followed, keys, platforms, webhooks

__all__ = ["followed", "keys", "platforms", "webhooks"]
