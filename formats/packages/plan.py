"""A course as a package states it, whichever system made the package.

Keys come from that system's ids and not from titles or places, so that they outlast changes there.
"""

import hashlib
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from decimal import Decimal
from html import escape
from pathlib import Path, PurePosixPath
from typing import TYPE_CHECKING, Self

from django.utils import timezone
from django.utils.translation import gettext as _

from content.markup.videos import parse_video
from formats.base.errors import LeftOutNote
from formats.folder.assignments import AssignmentSettings
from formats.quizzes.lms_questions import ParsedQuestion
from formats.quizzes.pictures import PictureFinder, no_pictures

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

_END_YEAR = 2100


@dataclass(frozen=True)
class Requirement:
    """Something that a student had to do first."""

    # Of a page, a quiz or a whole section. Empty if the package doesn't hold it.
    key: str
    # False if nothing here is its like, as with handing in work or failing a quiz.
    is_known: bool = True
    # The quiz's own pass mark had to be reached.
    is_pass: bool = False
    # Out of 100.
    score: Decimal | None = None


@dataclass(frozen=True)
class Access:
    is_draft: bool = False
    release_at: datetime | None = None
    closes_at: datetime | None = None
    after: frozenset[Requirement] = frozenset()

    @classmethod
    def between(cls, opens: datetime | None, closes: datetime | None = None) -> Self:
        """Access between two dates. One that opens too far ahead to be stored is a draft."""
        return cls(bool(opens and opens.year >= _END_YEAR), if_future(opens), closes)

    def within(self, other: "Access") -> "Access":
        return Access(
            self.is_draft or other.is_draft,
            max(filter(None, [self.release_at, other.release_at]), default=None),
            min(filter(None, [self.closes_at, other.closes_at]), default=None),
            self.after | other.after,
        )

    def opens_by(self, other: "Access") -> bool:
        """Whether a student who has the other access is sure to have this one."""
        is_in_time = self.rank[:2] <= other.rank[:2]
        return other.is_draft or (is_in_time and self.after <= other.after)

    @property
    def is_open(self) -> bool:
        return self.opens_by(Access()) and not self.is_shut

    @property
    def is_shut(self) -> bool:
        """Whether no student can open it, now or later."""
        opens_at = self.release_at or timezone.now()
        return self.is_draft or (self.closes_at is not None and self.closes_at <= opens_at)

    @property
    def rank(self) -> tuple[bool, float, int]:
        """A sort key that puts what opens soonest first."""
        return self.is_draft, self.release_at.timestamp() if self.release_at else 0, len(self.after)


@dataclass(frozen=True)
class Asset:
    # The key of its lesson, if it comes to have one.
    key: str
    # Its path in the system that it comes from.
    name: str
    # None if the package only lists it.
    path: Path | None
    # Students could not open it, even by a link.
    is_locked: bool = False

    @property
    def file_name(self) -> str:
        return PurePosixPath(self.name).name

    @property
    def suffix(self) -> str:
        return PurePosixPath(self.name).suffix.lower()


# Given an address in a page: a file, the key of a lesson or module, or None if it knows neither.
Resolver = Callable[[str], Asset | str | None]


@dataclass(frozen=True)
class Html:
    text: str
    resolve: Resolver = lambda _address: None


@dataclass(frozen=True)
class Page:
    key: str
    title: "StrOrPromise"
    access: Access
    parts: Sequence[Html] = ()
    # The document, picture or download that follows the parts.
    file: Asset | None = None
    attachments: Sequence[Asset] = ()
    assignment: AssignmentSettings | None = None


@dataclass(frozen=True)
class PackageQuiz:
    """A quiz, or a question bank."""

    key: str
    title: str
    access: Access
    questions: Sequence[ParsedQuestion]
    settings: dict[str, object] = field(default_factory=dict)
    # HTML.
    instructions: str = ""
    notes: Sequence[str] = ()
    # It asked for a password, or was limited to one network.
    is_guarded: bool = False
    is_bank: bool = False
    # For the pictures of its instructions.
    find_picture: PictureFinder = no_pictures


@dataclass
class PackageSection:
    key: str
    title: "StrOrPromise"
    items: list[Page | PackageQuiz] = field(default_factory=list)


@dataclass
class PackagePlan:
    title: str = ""
    description: str = ""
    language: str = ""
    # Names the course that it was made from, as `family:member`. Keys are unique only within it.
    # Two families are two courses, while one course can turn up as several members.
    origin: str = ""
    # False for a part of a course, whose import leaves the rest alone.
    is_whole: bool = True
    sections: list[PackageSection] = field(default_factory=list)
    # Files that no module lists. Those that no page uses either go to the last section.
    loose_files: list[Asset] = field(default_factory=list)
    # Other keys by which links name a lesson.
    aliases: dict[str, str] = field(default_factory=dict)
    # Each definition is HTML.
    terms: list[tuple[str, str]] = field(default_factory=list)
    # The keys of what could not be read, whose earlier versions stay.
    unreadable: set[str] = field(default_factory=set)
    notes: list[str] = field(default_factory=list)

    def kept_date(self, moment: datetime | None) -> datetime | None:
        """An assignment's date, if it holds here."""
        return if_future(moment)

    def leave_out(self, title: object, cause: object) -> None:
        note = _("“%(title)s” was left out. %(cause)s")
        self.notes.append(LeftOutNote(note % {"title": tidy_title(title), "cause": cause}))

    def remark(self, title: object, remark: str) -> None:
        self.notes.append(type(remark)(f"“{tidy_title(title)}”: {remark}"))


class ItemLeftOut(Exception):
    """Raised for an item that was read, but has no place in a course."""

    def __init__(self, title: object, cause: str) -> None:
        super().__init__(cause)
        self.title = title


def tidy_title(title: object) -> str:
    return " ".join(str(title).split())[:200].strip()


def short_id(name: str) -> str:
    return hashlib.sha256(name.encode()).hexdigest()[:10]


def if_future(moment: datetime | None) -> datetime | None:
    """The moment, if it is in the future. A past one belongs to an earlier run of the course."""
    return moment if moment and moment > timezone.now() and moment.year < _END_YEAR else None


def link_to(address: str, title: str) -> Html | None:
    """HTML that links to a web address, or embeds its video. None for any other address."""
    address = f"https://{address}" if address.lower().startswith("www.") else address
    if not address.lower().startswith(("http://", "https://")):
        return None
    if parse_video(address):
        return Html(f'<iframe src="{escape(address)}" title="{escape(title)}"></iframe>')
    return Html(f'<p><a href="{escape(address)}">{escape(title or address)}</a></p>')


def skip_reason(kind: str) -> str:
    """The reason to leave out what a course here has no place for."""
    reasons = {
        "forum": _("Forums and announcements are not imported."),
        "tool": _("It opens an external tool (LTI), whose content is not in the package."),
        "survey": _("Surveys and polls are not imported."),
        "people": _("Its content is written by students, and no user data is taken."),
        "player": _("SCORM and H5P content needs a player of its own."),
        "heading": _("It is only a heading between other items."),
        "missing": _("The package lists it, but does not hold its file."),
        "address": _("Its address is not a web address."),
        "empty": _("It has no content."),
    }
    return reasons.get(kind) or _("Its type, “%(type)s”, is not supported.") % {"type": kind[:80]}
