"""What stays together in evidence."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from content.markup.document import Document
from content.markup.passages import LONGEST_PASSAGE, group_passages
from courses.publication import publish, unpublish
from courses.search.blocks import blocks_of
from courses.search.extraction import pack_blocks
from courses.search.indexer import embed_pending
from courses.search.pipeline import find_evidence
from courses.search.results import Coverage, Quote, SearchRequest, size_of
from transfer.imports.pipeline import import_course

FILLER = " ".join(f"Catatan sampingan ke-{n} membahas cuaca di kota lain." for n in range(25))
PARAGRAPHS = [
    "Satu kalimat. Dua kalimat.",
    "Kalimat yang panjang sekali. " * 30,
    "Ikuti langkah ini:\n\n1. Buka.\n2. Isi.\n   - Nama\n   - Alamat\n3. Kirim.",
    "Ketik perintah berikut:\n\n```sh\nls -l\n```",
    "| A | B |\n|---|---|\n| 1 | 2 |\n| 3 | 4 |",
]
sections = st.lists(st.sampled_from(PARAGRAPHS), min_size=1, max_size=12).map(
    lambda paragraphs: Document("\n\n".join(paragraphs)).sections[0].pieces
)


def quotes_of(pieces):
    return [
        Quote(1, "a", 1, ("A",), p.position, p.lead_in, p.kind, p.text, p.marker, "", depth=p.depth)
        for p in pieces
    ]


def assert_whole(texts):
    """Each command has its lead-in, and each list all of its items."""
    assert texts.count("ls -l") == texts.count("Ketik perintah berikut:")
    assert len({texts.count(each) for each in ("Ikuti langkah ini:", "Nama", "Kirim.")}) == 1


@pytest.fixture
def ask(course, student, tmp_path):
    def ask(question, lesson=""):
        if lesson:
            (tmp_path / "baru.md").write_text(lesson)
            import_course(tmp_path / "baru.md", course.slug)
        return find_evidence(course, student, SearchRequest(question))

    return ask


def reply_of(evidence):
    return " ".join(quote.text for each in evidence.excerpts for quote in each.quotes)


@given(sections)
def test_a_long_section_is_cut_between_its_blocks(pieces):
    passages = list(group_passages(pieces))

    assert [piece for each in passages for piece in each] == list(pieces)
    for passage in passages:
        assert_whole([piece.text for piece in passage])
        assert sum(len(piece.text) for piece in passage) < 1.5 * LONGEST_PASSAGE


@given(sections, st.integers(0, 1500), st.randoms())
def test_evidence_fits_its_room_in_reading_order_and_splits_no_block(pieces, room, random):
    quotes = quotes_of(pieces)
    blocks = blocks_of(quotes, {quote.place: quote for quote in quotes})

    kept = pack_blocks((), random.sample(blocks, len(blocks)), room)

    assert size_of(kept) <= room
    assert [each.position for each in kept] == sorted({each.position for each in kept})
    assert_whole([each.text for each in kept])


def test_a_procedure_comes_whole_out_of_a_long_section(ask):
    steps = "\n".join(f"1. Kerjakan bagian {n} dari formulir." for n in range(1, 9))
    lesson = f"## Izin\n\n{FILLER}\n\nLangkah mendaftarkan izin usaha:\n\n{steps}"

    evidence = ask("bagaimana cara mendaftarkan izin usaha", lesson)

    for quotes in (evidence.brief, evidence.excerpts[0].quotes):
        assert [each.marker for each in quotes if each.depth] == [f"{n}." for n in range(1, 9)]


def test_a_question_about_a_heading_gets_its_subsections(ask):
    weeks = {"satu": "riset", "dua": "foto", "tiga": "siaran", "empat": "evaluasi"}
    parts = "\n\n".join(f"### Pekan {week}\n\nKerjakan {task}." for week, task in weeks.items())

    evidence = ask("rencana sebulan isinya apa saja", f"# Mulai\n\n## Rencana sebulan\n\n{parts}")

    assert all(task in reply_of(evidence) for task in weeks.values())


def test_a_clear_answer_comes_alone_and_its_sentence_is_cited(ask):
    evidence = ask("Apa itu CPM?")

    assert evidence.is_sure
    assert {each.headings[-1] for each in evidence.brief} == {"CPC dan CPM"}
    assert evidence.excerpts[0].cited[0].text.startswith("CPM adalah")


def test_a_likely_question_finds_its_section_and_is_never_evidence(ask, course):
    asked = "duitku balik modal tidak ya"
    lesson = course.lessons.get(key="01-iklan/01-metrik")
    assert not ask(asked).is_sure

    lesson.likely_questions.create(heading="ROAS", text=asked)
    lesson.body += "\n"
    lesson.save()
    publish(lesson)
    embed_pending(course.lessons.all())

    found = ask(asked)
    assert found.is_sure
    assert "membagi pendapatan" in reply_of(found)
    assert all("duit" not in each.text for each in found.quotes)
    unpublish(lesson)
    assert ask(asked).coverage < Coverage.SURE
    assert all(each.lesson_id != lesson.pk for each in ask(asked).quotes)
