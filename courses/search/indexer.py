"""Keep the index equal to the published lessons: words at once, vectors afterwards."""

from collections.abc import Callable, Sequence
from itertools import groupby

from django.conf import settings
from django.db import connection, transaction
from django.db.models import Q, QuerySet

from content.markup.document import Document, Piece
from content.markup.headings import sections_under
from content.markup.passages import group_passages
from courses.models import Lesson, LikelyQuestion, Passage, Posting, Sentence, Word
from courses.search.fields import count_terms
from courses.search.typos import spellings_in
from text.encoding.cores import on_all_cores
from text.encoding.encoders import embedder, vector_literal
from text.spelling import normalise
from text.terms import terms
from text.word_order import to_written_order

# Raise it when cutting or stemming changes; the sweep then cuts every lesson again.
INDEX_FORMAT = 6
BATCH = 64


def index_lesson(lesson: Lesson) -> None:
    """Replace a lesson's passages. Sentences that didn't change keep their vectors."""
    old = Sentence.objects.filter(passage__lesson=lesson).select_related("passage")
    known = {_embedded_text(row.passage.headings, row.text): row for row in old}
    lesson.passages.all().delete()
    if version := lesson.published:
        parts = [
            (section.headings_from(version.title), pieces)
            for section in Document(version.body).sections
            for pieces in group_passages(section.pieces)
        ]
        _store_passages(lesson, parts, known)
        _store_words(lesson, f"{version.title} {version.body}")
    lesson.index_format = INDEX_FORMAT
    lesson.save(update_fields=["index_format"])


def reindex_outdated() -> None:
    outdated = Lesson.pages.filter(published__isnull=False).exclude(index_format=INDEX_FORMAT)
    for pk in outdated.values_list("pk", flat=True):
        with transaction.atomic():
            if lesson := outdated.filter(pk=pk).order_by().select_for_update(no_key=True).first():
                index_lesson(lesson)


def pending_sentences(lessons: QuerySet[Lesson]) -> QuerySet[Sentence]:
    """Sentences with no vector from the present model."""
    return Sentence.objects.filter(_of_another_model(), passage__lesson__in=lessons)


def pending_questions(lessons: QuerySet[Lesson]) -> QuerySet[LikelyQuestion]:
    return LikelyQuestion.objects.filter(_of_another_model(), lesson__in=lessons)


def embed_pending(lessons: QuerySet[Lesson], advance: Callable[[int], object] = int) -> None:
    """Embed what has no current vector. Two runs at once skip each other's batches."""
    sentences = pending_sentences(lessons).select_related("passage").defer("embedding", "sketch")
    for ids in _batches(sentences):
        advance(_embed_sentences(sentences.filter(pk__in=ids)))
    questions = pending_questions(lessons).only("text")
    for ids in _batches(questions):
        advance(_embed_questions(questions.filter(pk__in=ids)))


def refresh_statistics() -> None:
    """Analyse the index's tables, which the planner thinks nearly empty after a large import.

    Vacuuming lets searches read their indexes alone, but can't be done inside a transaction.
    """
    models = Lesson, Passage, Sentence, Posting, Word, LikelyQuestion
    tables = ", ".join(m._meta.db_table for m in (*models, Passage.likely_questions.through))
    command = "ANALYZE (" if connection.in_atomic_block else "VACUUM (ANALYZE, TRUNCATE false,"
    with connection.cursor() as cursor:
        cursor.execute(f"{command} SKIP_LOCKED) {tables}")


def _of_another_model() -> Q:
    """A filter for rows of another embedding model. Unlike `!=`, two ranges can use the index."""
    model = settings.PANDU_EMBEDDING_MODEL
    return Q(embedding_model__lt=model) | Q(embedding_model__gt=model)


def _batches(rows: QuerySet[Sentence] | QuerySet[LikelyQuestion]) -> list[list[int]]:
    ids = list(rows.order_by("pk").values_list("pk", flat=True))
    return [ids[start : start + BATCH] for start in range(0, len(ids), BATCH)]


def _embed_sentences(rows: QuerySet[Sentence]) -> int:
    model = embedder()
    with transaction.atomic(), connection.cursor() as cursor:
        batch = list(rows.select_for_update(of=["self"], skip_locked=True))
        vectors = model.sentences(_embedded_text(e.passage.headings, e.text) for e in batch)
        cursor.executemany(
            f"UPDATE {Sentence._meta.db_table} SET embedding = new.vector,"
            " sketch = binary_quantize(new.vector), embedding_model = %s"
            " FROM (SELECT %s::vector) AS new (vector) WHERE id = %s",
            [(model.name, vector_literal(v), e.pk) for e, v in zip(batch, vectors, strict=True)],
        )
    return len(batch)


def _embed_questions(rows: QuerySet[LikelyQuestion]) -> int:
    """Embed likely questions in the same way as the student's question that they must match."""
    model = embedder()
    with transaction.atomic():
        batch = list(rows.select_for_update(of=["self"], skip_locked=True))
        vectors = on_all_cores(model.question, [to_written_order(normalise(e.text)) for e in batch])
        for question, vector in zip(batch, vectors, strict=True):
            question.embedding, question.embedding_model = vector, model.name
        LikelyQuestion.objects.bulk_update(batch, ["embedding", "embedding_model"])
    return len(batch)


def _embedded_text(headings: Sequence[str], text: str) -> str:
    # Many sentences, such as list items, only have a subject together with their heading.
    text = text.replace("`", "")
    return f"{headings[-1]}: {text}" if len(headings) > 1 else text


def _store_passages(
    lesson: Lesson, parts: list[tuple[list[str], list[Piece]]], known: dict[str, Sentence]
) -> None:
    passages, sentences, postings = [], [], []
    questions = _likely_questions(lesson, parts)
    for (headings, pieces), asked in zip(parts, questions, strict=True):
        counts, length = count_terms(headings, pieces, asked.values())
        passage = Passage(
            course_id=lesson.course_id,
            lesson=lesson,
            version=lesson.published,
            headings=headings,
            term_count=length,
        )
        passages.append(passage)
        postings += [(passage, term, count) for term, count in counts.items()]
        for piece in pieces:
            sentence = Sentence(
                passage=passage,
                course_id=lesson.course_id,
                version=lesson.published,
                terms=" ".join(dict.fromkeys(terms(piece.text))),
                position=piece.position,
                lead_in=piece.lead_in,
                kind=piece.kind,
                text=piece.text,
                marker=piece.marker,
                anchor=piece.anchor,
                is_signpost=piece.is_signpost,
                location=piece.location,
                depth=piece.depth,
                opens_paragraph=piece.opens_paragraph,
                markdown=piece.markdown,
            )
            if same := known.get(_embedded_text(headings, piece.text)):
                sentence.embedding, sentence.embedding_model = same.embedding, same.embedding_model
                sentence.sketch = same.sketch
            sentences.append(sentence)
    Passage.objects.bulk_create(passages, batch_size=1000)
    Sentence.objects.bulk_create(sentences, batch_size=1000)
    link = Passage.likely_questions.through
    pairs = ((p.pk, pk) for p, asked in zip(passages, questions, strict=True) for pk in asked)
    link.objects.bulk_create((link(passage_id=p, likelyquestion_id=q) for p, q in pairs), 1000)
    copy = f"COPY {Posting._meta.db_table} (course_id, passage_id, term, count) FROM STDIN"
    with connection.cursor() as cursor, cursor.copy(copy) as rows:
        for passage, term, count in postings:
            rows.write_row((lesson.course_id, passage.pk, term, count))


def _likely_questions(
    lesson: Lesson, parts: list[tuple[list[str], list[Piece]]]
) -> list[dict[int, str]]:
    """Each passage's likely questions, by id. One whose heading is not found goes to all."""
    paths = [headings for headings, _pieces in parts]
    anchors = {piece.anchor: place for place, part in enumerate(parts) for piece in part[1]}
    found: list[dict[int, str]] = [{} for _path in paths]
    rows = lesson.likely_questions.order_by("heading").values_list(
        "heading", "anchor", "pk", "text"
    )
    for heading, group in groupby(rows, lambda row: row[0]):
        named = sections_under(heading, paths) or range(len(paths))
        for _heading, anchor, pk, text in group:
            for place in [anchors[anchor]] if anchors.get(anchor, -1) in named else named:
                found[place][pk] = text
    return found


def _store_words(lesson: Lesson, text: str) -> None:
    # In one order, so that two editors who add the same words can't deadlock.
    found = dict(sorted(spellings_in(text).items()))
    with connection.cursor() as cursor:
        cursor.execute(
            f"INSERT INTO {Word._meta.db_table} (course_id, text, written)"
            " SELECT %s, * FROM unnest(%s::text[], %s::text[]) ON CONFLICT DO NOTHING",
            [lesson.course_id, list(found), list(found.values())],
        )
