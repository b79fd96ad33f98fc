"""Importing these registers their pages."""
