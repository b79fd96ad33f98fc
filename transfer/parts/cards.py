"""A course folder's practice-cards.csv."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import replace

from django.utils.translation import gettext as _

from content.cards import find_proof
from content.markup.document import Document
from courses.models import CardState, Lesson, PracticeCard
from formats.base.decode import read_bytes
from formats.base.errors import LeftOutNote
from formats.tables.cards import CardRow, read_cards
from text.clean import fold_text
from transfer.imports.edits import EditMerger, is_as_imported, mark_imported
from transfer.imports.registry import PartContext, register_part
from transfer.parts.tables import is_table, pick_table, report_errors, report_notes
from transfer.quizzes.lesson_names import LessonNames
from transfer.tables.outcome import in_row

_FIELDS = ("question", "answer", "proof", "state")
_STEMS = [
    joint.join(words) for words in (("practice", "cards"), ("kartu", "latihan")) for joint in "-_ "
]

# What a row may share with the stored card that it is, the surest first. A card keeps its reviews.
_IDENTITIES: list[Callable[[PracticeCard], object]] = [
    lambda card: (card.question, card.proof),
    lambda card: fold_text(card.question),
    lambda card: card.imported.get("question"),
    lambda card: (card.answer, card.proof),
]


def _store(context: PartContext) -> None:
    course, edits, file = context.course, context.edits, pick_table(context)
    name = file.name if file else ""
    with report_errors(context, name):
        rows, notes = read_cards(read_bytes(file)) if file else ([], [])
        keys, names = dict(course.lessons.values_list("key", "pk")), LessonNames(course)
        by_lesson = defaultdict(list)
        stored: defaultdict[int, dict[int, PracticeCard]] = defaultdict(dict)
        for row in rows:
            by_lesson[keys.get(row.lesson) or names.find(row.lesson, "") or 0].append(row)
        notes += map(_unknown_lesson, unknown := by_lesson.pop(0, []))
        cards = PracticeCard.objects.filter(lesson__course=course)
        for card in cards.order_by("pk").select_for_update(of=["self"], no_key=True):
            stored[card.lesson_id][card.pk] = card
        merged = []
        for lesson in course.lessons.filter(pk__in=by_lesson).select_related("published"):
            proven = list(_with_proofs(lesson, by_lesson[lesson.pk], notes))
            merged += [_merge(*pair, edits) for pair in _pairs(lesson, proven, stored[lesson.pk])]
        PracticeCard.objects.bulk_create(
            merged,
            batch_size=1000,
            update_conflicts=True,
            unique_fields=["pk"],
            update_fields=[*_FIELDS, "is_edited", "imported"],
        )
        # A lesson's name may only be mistyped.
        if context.is_whole and not unknown:
            others = (card for group in stored.values() for card in group.values())
            cards.filter(pk__in=[card.pk for card in others if _is_gone(card, edits)]).delete()
        report_notes(context, name, notes)


def _unknown_lesson(row: CardRow) -> LeftOutNote:
    cause = _("“%(name)s” does not name exactly one lesson. Rows skipped: %(count)d.")
    return LeftOutNote(in_row(row.number, cause % {"name": row.lesson[:120], "count": 1}))


def _with_proofs(lesson: Lesson, rows: list[CardRow], notes: list[str]) -> Iterator[CardRow]:
    """Spell each proof as the lesson does. A part of a sentence could revive an outdated card."""
    sections = Document((lesson.published or lesson).body).sections
    sentences = [piece.text for section in sections for piece in section.pieces]
    for row in {row.content: row for row in rows}.values():
        proof = find_proof(row.content.proof, sentences, whole=True)
        if proof is None and row.state != CardState.REJECTED:
            cause = _("The proof is not a whole sentence of %(lesson)s, so the card is outdated.")
            notes.append(in_row(row.number, cause % {"lesson": lesson.key}))
        yield replace(row, content=replace(row.content, proof=proof or row.content.proof))


def _pairs(
    lesson: Lesson, rows: list[CardRow], stored: dict[int, PracticeCard]
) -> list[tuple[CardRow, PracticeCard]]:
    """Give each row its card. Those that are found are taken out of `stored`."""
    cards = {row: PracticeCard(lesson=lesson, **vars(row.content)) for row in rows}
    for card in cards.values():
        mark_imported(card, ["question"])
    for identity in _IDENTITIES:
        known = {identity(card): card for card in reversed(stored.values())}
        for row, card in cards.items():
            if card.pk is None and (same := known.pop(identity(card), None)):
                cards[row] = stored.pop(same.pk)
    return list(cards.items())


def _merge(row: CardRow, card: PracticeCard, edits: EditMerger) -> PracticeCard:
    if card.pk and card.state == CardState.DRAFT and not card.is_edited:
        mark_imported(card, _FIELDS)
    wording = card.question, card.answer, card.proof
    values = vars(row.content) | ({"state": row.state} if row.state else {})
    edits.merge(card, row.content.question[:60], values)
    # What a file says is an editor's work, which preparing the course must not replace.
    card.is_edited |= card.pk is None or wording != (card.question, card.answer, card.proof)
    return card


def _is_gone(card: PracticeCard, edits: EditMerger) -> bool:
    """Whether a card that the table lacks came from it, and wasn't changed in the admin since."""
    names = (name for name in _FIELDS if name in card.imported)
    is_unedited = all(is_as_imported(card, name, getattr(card, name)) for name in names)
    return (
        "question" in card.imported and edits.may_remove(card) and (edits.overwrite or is_unedited)
    )


register_part(lambda path: is_table(path, *_STEMS), _store)
