"""Turn stored replies into likely questions, cards and templates. What editors did stays."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence

from django.db import transaction
from django.utils import translation
from django.utils.translation import gettext_lazy as _

from assistant.models import Preparation, PreparedLesson, PreparedReply, ReplyState
from assistant.preparation.jobs import Job, Section, sections_of
from assistant.preparation.output import Output
from budgets.models import FallbackTemplate
from courses.cards.drafts import store_drafts
from courses.models import Course, Lesson, LikelyQuestion, QuestionOrigin
from courses.search.indexer import index_lesson
from text.clean import fold_text
from transfer.tables.likely_questions import register_dismissed

_TITLES = {
    "search_modules": _("When a search of the course stops"),
    "mentoring_schedule": _("When a look at the schedule stops"),
}


@transaction.atomic
def store_lesson(course: Course, lesson_id: int) -> None:
    """Bring each heading whose sections have all been read up to date."""
    rows = Lesson.objects.filter(pk=lesson_id, published__isnull=False)
    if not (lesson := rows.order_by().select_for_update(no_key=True).first()):
        return
    record, _is_new = PreparedLesson.objects.get_or_create(lesson=lesson)
    sections = list(sections_of(course, rows))
    outputs = _outputs(course, [section.job for section in sections])
    by_heading: dict[str, list[Section]] = defaultdict(list, {old: [] for old in record.digests})
    for section in sections:
        by_heading[section.heading].append(section)
    before = record.digests.copy()
    for heading, own in by_heading.items():
        digests = [section.job.digest for section in own]
        if not outputs.keys() >= set(digests):
            continue
        usable = [digest for digest in digests if not outputs[digest].is_unusable]
        # Where nothing usable came, what an earlier reading gave is better than nothing.
        if usable != before.get(heading) and (usable or not own):
            written = [(section, outputs[section.job.digest]) for section in own]
            _replace(lesson, heading, written, set(record.dismissed))
            record.digests[heading] = usable
    is_whole = all(section.job.digest in outputs for section in sections)
    record.version_id = lesson.published_id if is_whole else None
    record.language = course.language
    record.save()
    if record.digests != before:
        index_lesson(lesson)


@transaction.atomic
def store_templates(course: Course, job: Job) -> None:
    output = _outputs(course, [job]).get(job.digest)
    unwritten = Preparation.objects.filter(course=course, has_drafted_templates=False)
    if output and output.templates and unwritten.update(has_drafted_templates=True):
        with translation.override(course.language):
            FallbackTemplate.objects.bulk_create(
                FallbackTemplate(
                    course=course,
                    title=str(_TITLES[tool]),
                    tool=tool,
                    language=course.language,
                    body=body,
                )
                for tool, body in output.templates.items()
            )


@transaction.atomic
def edit_questions(
    lesson: Lesson, heading: str, anchor: str, seen: Collection[int], texts: Collection[str]
) -> None:
    """Replace the questions that an editor saw. Those taken out are never written again."""
    lesson = Lesson.objects.order_by().select_for_update(no_key=True).get(pk=lesson.pk)
    shown = lesson.likely_questions.filter(pk__in=seen)
    old = set(shown.values_list("text", flat=True))
    record, _is_new = PreparedLesson.objects.get_or_create(lesson=lesson)
    record.dismissed = sorted({*record.dismissed, *map(fold_text, old.difference(texts))})
    record.save(update_fields=["dismissed"])
    shown.exclude(text__in=texts).delete()
    added = (text for text in texts if text not in old)
    _add(lesson, heading, anchor, added, QuestionOrigin.EDITOR)
    index_lesson(lesson)


def _dismissed(course: Course) -> dict[int, list[str]]:
    records = PreparedLesson.objects.filter(lesson__course=course)
    return dict(records.values_list("lesson", "dismissed"))


def _outputs(course: Course, jobs: Sequence[Job]) -> dict[str, Output]:
    """The parsed reply of each job that will not be called again."""
    by_digest = {job.digest: job for job in jobs}
    replies = PreparedReply.objects.filter(course=course, digest__in=by_digest)
    return {
        reply.digest: by_digest[reply.digest].parse(reply.text)
        if reply.state == ReplyState.STORED
        else Output(dropped=1)
        for reply in replies
        if reply.is_final
    }


def _replace(
    lesson: Lesson, heading: str, written: Sequence[tuple[Section, Output]], dismissed: set[str]
) -> None:
    lesson.likely_questions.filter(heading=heading, origin=QuestionOrigin.MODEL).delete()
    for section, output in written:
        texts = (text for text in output.questions if fold_text(text) not in dismissed)
        _add(lesson, heading, section.anchor, texts, QuestionOrigin.MODEL)
    store_drafts(lesson, heading, [card for _section, output in written for card in output.cards])


def _add(
    lesson: Lesson, heading: str, anchor: str, texts: Iterable[str], origin: QuestionOrigin
) -> None:
    questions = (
        LikelyQuestion(lesson=lesson, heading=heading, anchor=anchor, text=text, origin=origin)
        for text in texts
    )
    LikelyQuestion.objects.bulk_create(questions, ignore_conflicts=True)


register_dismissed(_dismissed)
