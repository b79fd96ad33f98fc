"""Take a group off the list once something was published that answers it, by whatever way."""

import time
from datetime import datetime
from typing import Any

from django.db.models import Count, Max, Q, QuerySet

from assistant.models import QuestionGroup, Setback
from assistant.staff.curriculum.anonymity import without_hidden
from assistant.staff.curriculum.lists import Tab, corrected_lesson, groups_by_tab
from budgets.models import TemplateVersion
from courses.faq.search import best_verified
from courses.models import Course, LessonVersion, PageKind, User
from courses.search.pipeline import find_evidence
from courses.search.question_match import best_match
from courses.search.results import SearchRequest
from text.spelling import normalise


def close_answered(courses: QuerySet[Course], until: float) -> None:
    """Check each open group once after each change to its course, until `time.monotonic`."""
    for course in courses:
        pages = LessonVersion.objects.filter(lesson__course=course)
        templates = TemplateVersion.objects.filter(
            Q(template__course=course) | Q(template__course=None)
        )
        if not (changed_at := max(filter(None, map(_newest, (pages, templates))), default=None)):
            continue
        unchecked = QuestionGroup.objects.filter(course=course).exclude(checked_at__gte=changed_at)
        lists = groups_by_tab(unchecked.select_related("course"))
        for group in (*lists[Tab.SETBACKS], *lists[Tab.COSTLY]):
            if time.monotonic() > until:
                return
            since = max(filter(None, [group.last_failed or group.last_asked, group.checked_at]))
            new = pages.filter(created_at__gt=since), templates.filter(created_at__gt=since)
            answered_at = _answered_at(group, *new) if changed_at > since else None
            handled = {"handled_at": answered_at} if answered_at else {}
            QuestionGroup.objects.filter(pk=group.pk).update(checked_at=changed_at, **handled)


def _answered_at(
    group: Any, pages: QuerySet[LessonVersion], templates: QuerySet[TemplateVersion]
) -> datetime | None:
    """When the group's commonest question was answered by one of these new versions, if it was."""
    questions = group.questions.exclude(setback="") if group.affected else group.questions.all()
    texts = questions.values_list("text").annotate(times=Count("pk")).order_by("-times", "text")
    if not (asked := "".join(without_hidden(text) for text, _times in texts[:1])):
        return None
    reader = User.objects.preview_student()
    if faq_at := _newest(pages.filter(lesson__kind=PageKind.FAQ)):
        entry = best_verified(reader, group.course, asked)
        # The page also changes with other entries, and this one may be what was rated down.
        if entry and not questions.filter(turn__answer__startswith=entry.answer).exists():
            return faq_at
    if not group.affected:
        return None
    for version in templates.filter(template__published__in=templates):
        if best_match(asked, version.questions.splitlines()):
            return version.created_at
    if corrected := questions.filter(setback=Setback.CORRECTED).order_by("asked_at").last():
        return _newest(pages.filter(lesson=corrected_lesson(corrected.turn)))
    lessons = pages.exclude(lesson__kind=PageKind.FAQ)
    if not (questions.filter(setback__in=[Setback.NOT_FOUND, Setback.UNSURE]) and lessons.exists()):
        return None
    evidence = find_evidence(group.course, reader, SearchRequest(normalise(asked)))
    cited = [excerpt.cited[0] for excerpt in evidence.excerpts if evidence.is_sure]
    # A sentence that the failed turn already had is no new answer.
    had = {
        piece["text"] for row in questions.values_list("turn__evidence", flat=True) for piece in row
    }
    return _newest(lessons.filter(pk__in=[q.version_id for q in cited if q.text not in had]))


def _newest(versions: QuerySet[Any]) -> datetime | None:
    return versions.aggregate(newest=Max("created_at"))["newest"]
