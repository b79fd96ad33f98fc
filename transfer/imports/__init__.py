"""Read a course folder and store it."""
