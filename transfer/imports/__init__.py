"""Reading a course folder and storing it."""
