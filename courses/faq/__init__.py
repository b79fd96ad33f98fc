"""Verified answers: the FAQ of a course, and of the site."""
