"""Read a message without a paid model: its kinds, what it follows up, its days and names."""
