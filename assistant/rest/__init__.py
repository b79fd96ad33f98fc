"""The REST API for conversations."""
