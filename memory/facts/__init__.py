"""Long-term memory: what students state about themselves, and the sentences of their old turns."""
