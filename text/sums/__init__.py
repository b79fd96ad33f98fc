"""Arithmetic, a lesson's formulas, and putting a student's figures into them."""
