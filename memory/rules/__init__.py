"""Procedural memory: rules that staff edit and code evaluates."""
