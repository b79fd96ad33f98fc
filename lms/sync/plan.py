"""A live course as a plan, which holds only what students may come to see."""

from dataclasses import dataclass, field
from datetime import datetime

from django.utils import timezone
from django.utils.translation import gettext as _

from formats.base.errors import ImportRefused, LeftOutNote, UnreadableFile
from formats.packages.archives import MB
from formats.packages.plan import Access, PackagePlan
from lms.sync.client import MOST_FILE_BYTES


@dataclass
class LivePlan(PackagePlan):
    # Each item's page in the LMS, by its key.
    addresses: dict[str, str] = field(default_factory=dict)
    # How many sections and items were shut, and so not read.
    shut: int = 0
    # When the first of those that are open will close.
    closes_at: datetime | None = None
    # Canvas listed no module, so all that it listed besides is taken for open.
    lacks_modules: bool = False

    def admits(self, access: Access) -> bool:
        """Whether to read an item. One that is shut is counted."""
        if access.is_shut:
            self.shut += 1
        elif access.closes_at:
            self.closes_at = min(access.closes_at, self.closes_at or access.closes_at)
        return not access.is_shut

    def kept_date(self, moment: datetime | None) -> datetime | None:
        """A past date holds too, since it belongs to this run of the course."""
        return moment if moment and moment <= timezone.now() else super().kept_date(moment)

    def keep_earlier(self, key: str, title: str, access: Access, cause: UnreadableFile) -> None:
        """Leave out what can't be read. Its earlier version stays if anyone may open it."""
        self.leave_out(title, cause)
        if access.is_open:
            self.unreadable.add(key)

    def address_of(self, key: str) -> str:
        """A lesson's page. The key of a long document's later part begins with its item's."""
        while key and key not in self.addresses:
            key = key.rpartition("-")[0]
        return self.addresses.get(key, "")

    def note_size(self, name: str, size: int) -> None:
        note = _("“%(name)s” is larger than %(size)d MB, so it stays in the LMS.")
        note = LeftOutNote(note % {"name": name[:200], "size": MOST_FILE_BYTES // MB})
        if size > MOST_FILE_BYTES and note not in self.notes:
            self.notes.append(note)


def empty_reply() -> ImportRefused:
    return ImportRefused(_("The site lists nothing in this course. May the token’s user see it?"))
