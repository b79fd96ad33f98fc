"""A PDF only says where each letter stands. These work out what a reader sees in that."""
