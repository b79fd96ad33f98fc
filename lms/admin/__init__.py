"""Importing these modules registers their pages."""

from lms.admin import keys, platforms, webhooks

__all__ = ["keys", "platforms", "webhooks"]
