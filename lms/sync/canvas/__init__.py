"""Read a live Canvas course through its REST API."""
