"""Measure answers after they are given: their citations, and whether they repeat."""
