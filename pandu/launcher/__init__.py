"""The body of `run.py`. It runs on the user's own Python, so it uses only the standard library."""
