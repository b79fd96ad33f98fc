"""The three tiers of a reply, and messages that only sound like another kind."""

import pytest

from bench.__main__ import DEFAULT_DATA
from courses.models import School
from memory.models import Turn
from tests.courses.quizzes.samples import SINGLE, add_quiz
from transfer.imports.pipeline import import_course

CASES = DEFAULT_DATA / "cases"
NOTICE = """# Aturan kelas

## Tugas akhir

Tugas akhir dikumpulkan paling lambat 9 Maret. Biaya remedial adalah Rp80.000.

## Bukti bayar

Tangkapan layar dari pembeli bukan bukti bayar. Cek mutasi rekening sebelum mengirim paket.
"""


@pytest.fixture(autouse=True)
def school(site):
    return School.objects.create(pk=1, whatsapp_url="https://wa.me/620000")


@pytest.fixture
def notice(course, tmp_path):
    (tmp_path / "aturan.md").write_text(NOTICE)
    import_course(tmp_path / "aturan.md", course.slug)
    add_quiz(course.modules.first(), [SINGLE])


def test_a_sure_reply_is_the_section_and_nothing_else(chat):
    record = chat.ask("apa saja tahap funnel?")

    assert (record["source"], record["sure"]) == ("extract", True)
    assert record["answer_html"].count("<li>") == 3
    assert {each["lesson"] for each in record["citations"]} == {"01-iklan/02-funnel"}


def test_an_unsure_reply_names_its_section_and_links_two_more(chat):
    record = chat.ask("iklanku mahal, kliknya sedikit, salah di mana ya")

    assert (record["source"], record["sure"]) == ("extract", False)
    assert record["answer"].count("](</courses/uji/lessons/") == 3
    assert "[Metrik iklan" in record["answer"].splitlines()[0]


def test_what_the_course_lacks_gets_the_nearest_lessons_and_the_contact(chat):
    record = chat.ask("resep rendang padang yg enak gmn")

    assert (record["source"], record["sure"], record["citations"]) == ("not_found", True, [])
    assert all(each in record["answer"] for each in ("/courses/uji/lessons/", "wa.me/620000"))


@pytest.mark.parametrize(
    ("message", "given"),
    [
        ("kuis error gak bisa dibuka", "wa.me/620000"),
        ("aku bingung mulai dari mana", "/lessons/01-iklan/01-metrik/"),
        ("kak mau nanya dong soal tugas", "?"),
    ],
)
def test_a_call_for_help_or_an_opener_gets_no_stray_quote(chat, message, given):
    record = chat.ask(message)

    assert given in record["answer"]
    assert record["citations"] == []


@pytest.mark.parametrize(
    ("message", "quoted"),
    [
        ("Kapan tugas akhir dikumpulkan?", "9 Maret"),
        ("berapa biaya remedial?", "Rp80.000"),
        ("pembeli kirim ss bukti bayar, paket langsung dikirim aja?", "Cek mutasi"),
    ],
)
def test_a_lesson_answers_what_sounds_like_another_kind(chat, notice, message, quoted):
    assert quoted in chat.ask(message)["answer"]


def test_a_comparison_says_whose_each_price_is_and_steps_come_whole(chat, course, tmp_path):
    steps = ["Buka situs", "Isi data", "Unggah foto", "Terima kartu"]
    lessons = {
        "Kelas roti": "## Biaya\n\nBiayanya Rp475.000.",
        "Kursus menjahit": "## Biaya\n\nBiayanya Rp920.000.",
        "Membuat NPWP": "".join(f"## Langkah {n}\n\n{e}.\n\n" for n, e in enumerate(steps, 1)),
    }
    for title, text in lessons.items():
        (tmp_path / f"{title}.md").write_text(text)
        import_course(tmp_path / f"{title}.md", course.slug)

    compared = chat.ask("Berapa biaya kelas roti dan kursus menjahit?")["answer"]
    procedure = chat.ask("Apa saja langkah membuat NPWP?")["answer"]

    assert "Kelas roti › Biaya**\n\nBiayanya Rp475.000" in compared
    assert "Kursus menjahit › Biaya**\n\nBiayanya Rp920.000" in compared
    assert all(step in procedure for step in steps)


def test_every_kind_of_message_is_searched(chat):
    messages = ["nilai kuisku berapa", "aku jualan keripik", "ganti password di mana", "ini bot?"]
    for message in messages:
        chat.ask(message)

    assert len({turn.intent for turn in Turn.objects.all()}) == len(messages)
    assert {turn.tools[0]["name"] for turn in Turn.objects.all()} == {"search_modules"}


@pytest.mark.skipif(not CASES.is_dir(), reason="the public data sets are not beside the checkout")
@pytest.mark.parametrize(
    ("files", "wanted"),
    [
        (
            ["info.md"],
            {
                "Kapan tugas akhir dikumpulkan?": ["17 Juni"],
                "Berapa biaya ujian ulang?": ["Rp125.000"],
                "Apakah biaya kursus dikembalikan jika peserta mundur?": ["tujuh hari"],
                "Siapa yang dihubungi untuk info sesi?": ["Budi"],
            },
        ),
        (
            ["nomor.docx"],
            {"Apa saja langkah mendaftar NIB?": ["1. ", "2. ", "- KTP", "3. ", "4. "]},
        ),
        (
            ["kelas-kopi.md", "kelas-batik.md"],
            {"Lebih mahal mana, kelas sangrai kopi atau kelas batik?": ["1.200.000", "850.000"]},
        ),
        (["stok.pdf"], {"Berapa stok BRG-1288?": ["tidak menemukan"]}),
    ],
    ids=["notice", "steps", "comparison", "missing row"],
)
@pytest.mark.parametrize("is_alone", [False, True])
def test_faults_that_users_of_similar_products_met(chat, course, files, wanted, is_alone):
    if is_alone:
        course.lessons.all().delete()
    add_quiz(course.modules.first(), [SINGLE])
    for name in files:
        import_course(CASES / name, course.slug)

    for message, parts in wanted.items():
        answer = chat.ask(message)["answer"]
        assert all(part in answer for part in parts), answer
        assert "testimoni" not in answer
