"""Store a table of verified answers. Entries are matched by their question, in any letter case."""

from django.db import transaction

from courses.faq.pages import publish_faq
from courses.faq.reading import Pair
from courses.importing.edits import Edits, is_as_imported
from courses.importing.targets import wait_for_other_imports
from courses.models import Course, VerifiedAnswer
from courses.tables.storing.outcome import Action, Line
from courses.tables.values import plain

_FIELDS = ("question", "answer", "wordings")


@transaction.atomic
def store_faq(course: Course, pairs: list[Pair], edits: Edits | None = None) -> list[Line]:
    """Without `edits` it is an editor's own change, which a course folder's import then keeps."""
    wait_for_other_imports(course.slug)
    Course.objects.select_for_update(no_key=True).values("pk").get(pk=course.pk)
    stored = {plain(each.question): each for each in course.verified_answers.select_for_update()}
    entries = [stored.get(plain(each.question)) or VerifiedAnswer(course=course) for each in pairs]
    lines = [_apply(pair, entry, edits) for pair, entry in zip(pairs, entries, strict=True)]
    VerifiedAnswer.objects.bulk_create(
        entries, update_conflicts=True, unique_fields=["pk"], update_fields=[*_FIELDS, "imported"]
    )
    publish_faq(course)
    return lines


def remove_other_answers(course: Course, pairs: list[Pair], edits: Edits) -> int:
    """Delete what came from the course folder and has left it, unless it was edited since."""
    present = {plain(each.question) for each in pairs}
    gone = [
        entry.pk
        for entry in course.verified_answers.exclude(imported={})
        if plain(entry.question) not in present and (edits.overwrite or _is_unedited(entry))
    ]
    course.verified_answers.filter(pk__in=gone).delete()
    return len(gone)


def _apply(pair: Pair, entry: VerifiedAnswer, edits: Edits | None) -> Line:
    before = {name: getattr(entry, name) for name in _FIELDS}
    wanted = {name: getattr(pair, name) for name in _FIELDS}
    # A file that gives no wordings has no quarrel with those that were added on the site.
    if not pair.wordings and entry.pk and not is_as_imported(entry, "wordings", entry.wordings):
        del wanted["wordings"]
    if edits:
        edits.merge(entry, pair.question, wanted)
    else:
        for name, value in wanted.items():
            setattr(entry, name, value)
    if entry.pk is None:
        return Line(Action.NEW, entry.question, entry.answer)
    if all(getattr(entry, name) == value for name, value in before.items()):
        return Line(Action.UNCHANGED, entry.question, entry.answer)
    return Line(Action.CHANGED, entry.question, entry.answer, before["answer"])


def _is_unedited(entry: VerifiedAnswer) -> bool:
    return all(is_as_imported(entry, name, getattr(entry, name)) for name in _FIELDS)
