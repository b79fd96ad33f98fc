"""Does `up` serve a whole class at once, how many turns a second, and what does it do with more?"""

from bench.load.runner import run

__all__ = ["run"]
