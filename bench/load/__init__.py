"""How many turns a second does `up` answer in time, and what does it do with more?"""

from bench.load.runner import run

__all__ = ["run"]
