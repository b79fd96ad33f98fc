"""One handler for each kind of message, the table that picks it, and the fallback ladder."""
