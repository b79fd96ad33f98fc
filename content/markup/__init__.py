"""Markdown: one parse gives both the page and the pieces that are searched and cited."""
