"""Importing these modules registers their pages."""

from lms.admin import keys, platforms

__all__ = ["keys", "platforms"]
