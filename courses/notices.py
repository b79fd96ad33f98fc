"""Publish the glossary and announcements as pages, which are searched and cited like lessons."""

import re
from uuid import uuid4

from django.db import transaction
from django.utils import translation
from django.utils.translation import gettext as _

from common.task_queue import queue_on_commit
from courses import publication
from courses.models import Announcement, Cohort, Course, Lesson, PageKind, User
from courses.tasks import embed_lesson
from text.clean import clean

# No lesson's key starts with "@".
GLOSSARY_KEY = "@glossary"

_PUNCTUATION = re.compile(r"[\\*_<>\[\]#$|~&]|^[-+=:]|(?<=^\d)[.)]|(?<=^\d\d)[.)]")


@transaction.atomic
def publish_glossary(course: Course) -> None:
    """Rebuild and publish the glossary's page. Call it after any change to the entries."""
    pages = Lesson.pages.select_for_update(no_key=True)
    page = pages.get_or_create(course=course, key=GLOSSARY_KEY, kind=PageKind.GLOSSARY)[0]
    entries = course.glossary.all()
    with translation.override(course.language):
        page.title = _("Glossary")
    sections = (f"## {escape_line(e.term)}\n\n{escape_line(e.definition)}\n" for e in entries)
    page.body = "\n".join(sections)
    page.save()
    if entries:
        publish_page(page)
    else:
        publication.unpublish(page)


@transaction.atomic
def announce(
    course: Course, cohort: Cohort | None, author: User, title: str, body: str
) -> Announcement:
    """Publish an announcement, whose `body` is Markdown. With no cohort, it is for all of them."""
    page = Lesson.pages.create(
        course=course,
        cohort=cohort,
        kind=PageKind.ANNOUNCEMENT,
        key=f"@announcements/{uuid4().hex[:12]}",
        title=clean(title),
        body=clean(body),
    )
    publish_page(page, author)
    return Announcement.objects.create(page=page, author=author)


@transaction.atomic
def revise_announcement(announcement: Announcement, author: User, title: str, body: str) -> None:
    page = announcement.page
    page.title, page.body = clean(title), clean(body)
    page.save(update_fields=["title", "body"])
    publish_page(page, author)


def publish_page(page: Lesson, author: User | None = None) -> None:
    if publication.publish(page, author):
        queue_on_commit(embed_lesson, page.pk)


def escape_line(text: str) -> str:
    """Escape text into one line of Markdown that reads as typed. Only `code` keeps its meaning."""
    parts = re.split("(`[^`]+`)", " ".join(clean(text).split()))
    return "".join(
        part if index % 2 else _PUNCTUATION.sub(r"\\\g<0>", part).replace("`", "\\`")
        for index, part in enumerate(parts)
    )
