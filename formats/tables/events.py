"""A slot as a table or a calendar states it."""

import hashlib
from dataclasses import dataclass, field
from datetime import datetime, timedelta

MAX_EVENTS = 10_000
DIGEST_LENGTH = 24
USUAL_LENGTH = timedelta(hours=1)


@dataclass(frozen=True)
class Event:
    # Stays the same from one import to the next, for as long as the file can promise that.
    key: str
    title: str
    starts_at: datetime
    ends_at: datetime
    # A name, an e-mail address, or “Name <address>”.
    mentor: str = ""
    capacity: int | None = None
    place: str = ""
    link: str = ""
    description: str = ""
    is_cancelled: bool = False
    # 0 in a calendar.
    row: int = field(default=0, compare=False)


@dataclass(frozen=True)
class Schedule:
    events: list[Event]
    notes: list[str]
    # A calendar lists all the dates of these series, whose events have keys like “series/date”.
    series: frozenset[str] = frozenset()


def short_digest(*parts: object) -> str:
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:DIGEST_LENGTH]
