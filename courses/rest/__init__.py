"""The REST API for courses, and what all of the API shares."""
