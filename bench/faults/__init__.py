"""Does a site of several processes lose anything when its parts die under steady chat?"""

from bench.faults.runner import run

__all__ = ["run"]
