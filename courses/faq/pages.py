"""Publish verified answers as pages, which are read, searched and cited like lessons."""

from collections import defaultdict
from itertools import pairwise

from django.db import transaction
from django.utils import translation
from django.utils.text import Truncator
from django.utils.translation import gettext as _

from content.markup.parser import LESSON
from courses import publication
from courses.models import Course, Lesson, PageKind, VerifiedAnswer
from courses.notices import escape_line, publish_page
from text.canonical import canonical

FAQ_KEY = "@faq"

_END = "\n\nend"


@transaction.atomic
def publish_faq(course: Course | None) -> None:
    """Republish a course's FAQ after a change. None, for the site's answers, does every course."""
    courses = Course.objects.filter(pk=course.pk) if course else Course.objects.order_by("pk")
    # The lock makes the later of two editors publish the earlier one's entry too.
    for target in courses.select_for_update(no_key=True):
        _publish_pages(target)


def _publish_pages(course: Course) -> None:
    """Publish one general page, and one for each lesson that opens only when the lesson does."""
    entries = list(VerifiedAnswer.objects.offered_in(course).select_related("lesson"))
    replaced = {canonical(entry.question) for entry in entries if entry.course_id}
    by_lesson: dict[Lesson | None, list[VerifiedAnswer]] = defaultdict(list)
    for entry in sorted(entries, key=lambda entry: entry.course_id is None):
        if entry.course_id or canonical(entry.question) not in replaced:
            by_lesson[entry.lesson].append(entry)
    kept = [_publish_page(course, lesson, group).pk for lesson, group in by_lesson.items()]
    pages = Lesson.pages.filter(course=course, kind=PageKind.FAQ, published__isnull=False)
    for page in pages.exclude(pk__in=kept):
        publication.unpublish(page)


def _publish_page(course: Course, lesson: Lesson | None, entries: list[VerifiedAnswer]) -> Lesson:
    key = f"{FAQ_KEY}/{lesson.pk}" if lesson else FAQ_KEY
    page = Lesson.pages.get_or_create(course=course, key=key, kind=PageKind.FAQ, follows=lesson)[0]
    with translation.override(course.language):
        title = _("Frequently asked questions")
    published = lesson and lesson.published
    page.title = Truncator(f"{title}: {published.title}" if published else title).chars(200)
    page.body = "\n".join(
        f"## {escape_line(e.question)}\n\n{_contain(e.answer)}\n" for e in entries
    )
    page.save(update_fields=["title", "body"])
    publish_page(page)
    return page


def _contain(answer: str) -> str:
    """Demote an answer's headings and close open code, so it can't swallow the next answers."""
    lines, tokens = answer.split("\n"), LESSON.parse(answer + _END)
    for token, inside in reversed(list(pairwise(tokens))):
        if token.type == "heading_open" and token.level == 0 and token.map:
            lines[token.map[0] : token.map[1]] = [f"### {' '.join(inside.content.split())}"]
    if tokens[-1].type == "fence":
        lines.append(tokens[-1].markup)
    return "\n".join(lines)
