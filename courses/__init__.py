"""Courses, their people and lessons, and search over them."""
