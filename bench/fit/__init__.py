"""Fit the search's weights to labelled messages, and write them into the source."""

from bench.fit.models import run

__all__ = ["run"]
