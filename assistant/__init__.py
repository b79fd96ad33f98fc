"""Answering a question: the turn, its citations, the chat pages and their API."""
