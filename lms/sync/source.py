"""Fetch a followed course, and write it as a course folder for the import."""

from contextlib import closing
from dataclasses import replace
from pathlib import Path

from django.utils.translation import gettext as _

from formats.base.errors import LeftOutNote
from formats.packages.archives import Deadline
from formats.packages.plan import Page, tidy_title
from formats.packages.source import ImportSource
from formats.packages.writer import FolderWriter
from lms.models import FollowedCourse, System
from lms.sync.cache import Cache, CachedReader
from lms.sync.canvas.course import CanvasCourse
from lms.sync.client import Client
from lms.sync.moodle.course import MoodleCourse
from lms.sync.plan import LivePlan

# A course follows one other at a time, so a new site or id replaces what the old one gave.
ORIGIN = "lms:followed"


def fetch_course(
    followed: FollowedCourse, token: str, cache: Cache, root: Path, deadline: Deadline
) -> tuple[LivePlan, ImportSource]:
    """Write the course into `root`. Raises `ImportRefused` or `CallFailed`."""
    with (
        closing(Client(followed.url, token, cache, deadline)) as client,
        closing(CachedReader(cache)) as reader,
    ):
        system = MoodleCourse if followed.system == System.MOODLE else CanvasCourse
        plan = system(client, followed.remote_id).read()
        for section in plan.sections:
            section.items = [_without_keys(e, client) for e in section.items if isinstance(e, Page)]
        writer = FolderWriter(plan, root, deadline, reader)
        writer.write()
    if plan.shut:
        note = _("Hidden or restricted in the LMS, and so not read: %(count)d.")
        plan.notes.append(LeftOutNote(note % {"count": plan.shut}))
    # An earlier version stands in for what can't be read only while anyone may open that.
    held_back = {key for key, item in writer.items.items() if not item.access.is_open}
    return plan, ImportSource(
        root,
        tidy_title(plan.title) or followed.course_slug,
        plan.notes,
        unreadable=frozenset(plan.unreadable - held_back),
        origin=ORIGIN,
        is_emptied=not writer.lessons,
    )


def _without_keys(page: Page, client: Client) -> Page:
    return replace(page, parts=[replace(e, text=client.without_keys(e.text)) for e in page.parts])
