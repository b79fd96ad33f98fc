from dataclasses import dataclass
from enum import Enum, auto


class Verdict(Enum):
    OK = auto()
    # Worth knowing, but the site works.
    NOTE = auto()
    FAULT = auto()


@dataclass(frozen=True)
class Finding:
    verdict: Verdict
    text: str
    mend: str = ""


def ok(text: str) -> Finding:
    return Finding(Verdict.OK, text)


def note(text: str, mend: str = "") -> Finding:
    return Finding(Verdict.NOTE, text, mend)


def fault(text: str, mend: str) -> Finding:
    return Finding(Verdict.FAULT, text, mend)
