"""Practice in the chat: one question at a time, and never one of a graded quiz."""
