"""A reply's text: citation marks, quoted lessons, Markdown and HTML."""
