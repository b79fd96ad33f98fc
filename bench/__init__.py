"""Benchmarks. Each runs the real import and the real turn on a temporary site."""
