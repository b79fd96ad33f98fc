"""Store a glossary. Entries are matched by their term, in any letter case."""

from django.db import transaction

from courses.models import Course, GlossaryEntry
from courses.notices import publish_glossary
from formats.base.values import plain
from formats.tables.glossary import Term
from transfer.imports.edits import EditMerger, is_as_imported
from transfer.imports.targets import wait_for_other_imports
from transfer.tables.outcome import ReportLine, RowAction


@transaction.atomic
def store_glossary(course: Course, terms: list[Term], edits: EditMerger) -> list[ReportLine]:
    wait_for_other_imports(course.slug)
    stored = {plain(entry.term): entry for entry in course.glossary.select_for_update()}
    lines, entries = [], []
    for term in terms:
        entry = stored.get(plain(term.term)) or GlossaryEntry(course=course)
        lines.append(_apply(term, entry, edits))
        entries.append(entry)
    GlossaryEntry.objects.bulk_create(
        entries,
        update_conflicts=True,
        unique_fields=["pk"],
        update_fields=["term", "definition", "imported"],
    )
    if any(line.action != RowAction.UNCHANGED for line in lines):
        publish_glossary(course)
    return lines


def remove_other_terms(course: Course, terms: list[Term], edits: EditMerger) -> int:
    """Delete what came from the course folder and has left it, unless it was edited since."""
    present = {plain(term.term) for term in terms}
    gone = [
        entry.pk
        for entry in course.glossary.exclude(imported={})
        if plain(entry.term) not in present
        and edits.may_remove(entry)
        and (edits.overwrite or _is_unedited(entry))
    ]
    if gone:
        course.glossary.filter(pk__in=gone).delete()
        publish_glossary(course)
    return len(gone)


def _apply(term: Term, entry: GlossaryEntry, edits: EditMerger) -> ReportLine:
    before = entry.term, entry.definition
    edits.merge(entry, term.term, {"term": term.term, "definition": term.definition})
    if entry.pk is None:
        return ReportLine(RowAction.NEW, entry.term, entry.definition)
    if (entry.term, entry.definition) == before:
        return ReportLine(RowAction.UNCHANGED, entry.term, entry.definition)
    return ReportLine(RowAction.CHANGED, entry.term, entry.definition, ": ".join(before))


def _is_unedited(entry: GlossaryEntry) -> bool:
    return all(is_as_imported(entry, name, getattr(entry, name)) for name in ("term", "definition"))
