"""Read the lessons and modules of a course folder."""
