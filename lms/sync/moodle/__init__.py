"""Read a live Moodle course through its web services."""
