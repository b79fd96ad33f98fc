"""Rules that Pandu adds to markdown-it."""
