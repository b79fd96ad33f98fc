"""What a lesson says reaches the student and the model whole, and nothing stands in for it."""

import pytest

from tests.chat import Chat
from tests.courses.quizzes.samples import SINGLE, add_quiz
from tests.courses.search.test_extraction import FILLER
from tests.courses.search.test_search import lessons_of

TERMS = """# Ketentuan kelas menjahit

Pertemuan pertama diadakan 4 Agustus. Untuk pertanyaan jadwal, hubungi Ibu Ratna.

## Pembayaran

Peserta yang berhenti sebelum pertemuan kedua mendapat kembali separuh uang kursus.

## Penilaian

Proyek kemeja diserahkan paling lambat 28 September. Ujian susulan dikenai biaya Rp45.000.
"""
EXPORT = f"""# Ekspor

## Mengirim barang ke luar negeri

{FILLER}

1. Cari pembeli lewat pameran.
2. Lengkapi dokumen.

Bea cukai meminta dua berkas.

- Faktur dagang
- Daftar kemasan

{FILLER[:330]}

3. Pesan peti kemas.
4. Laporkan muatan.

{FILLER}
"""
HALAL = """# Mengurus sertifikat halal

Sertifikat halal wajib untuk produk makanan.

## Pendaftaran

1. Buat akun.
2. Siapkan berkas:
   - Denah dapur
3. Tunggu sidang fatwa.
"""


@pytest.fixture
def ask(student, course):
    """Ask in a new conversation each time."""
    return lambda message: Chat(student, course).ask(message)


def assert_told(ask, request, wanted):
    """Each text is in the quoted reply, and then in the first prompt that a model gets."""
    for message, texts in wanted.items():
        answer = ask(message)["answer"]
        assert all(text in answer for text in texts), answer
    provider = request.getfixturevalue("provider")
    for message, texts in wanted.items():
        provider.requests.clear()
        provider.says("Begitu menurut materinya [1].")
        record = ask(message)
        assert all(text in str(provider.requests[0]) for text in texts), message
        assert record["source"] == "model"


def test_a_quiz_or_a_fixed_reply_never_displaces_a_lesson(ask, course, tmp_path, request):
    lessons_of(course, tmp_path, ketentuan=TERMS)
    add_quiz(course.modules.first(), [SINGLE])

    both = ask("kapan deadline kuis dan proyek kemeja")["answer"]

    assert "/quizzes/" in both
    assert "28 September" in both
    wanted = {
        "deadline proyek kemeja kapan ya": ["28 September"],
        "ujian susulan bayar brp": ["Rp45.000"],
        "uang kursus bisa kembali kalau berhenti?": ["separuh"],
        "mau tanya jadwal hubungi siapa": ["Ratna"],
    }
    assert_told(ask, request, wanted)


def test_a_procedure_has_every_step_and_the_lists_inside(ask, course, tmp_path, request):
    lessons_of(course, tmp_path, ekspor=EXPORT, halal=HALAL)

    wanted = {
        "langkah kirim barang ke luar negeri": ["Cari pembeli", "Daftar kemasan", "Laporkan"],
        "tahapan ngurus sertifikat halal dong": ["Buat akun", "Denah dapur", "sidang fatwa"],
    }
    assert_told(ask, request, wanted)


def test_a_comparison_gets_every_side(ask, course, tmp_path, request):
    lessons_of(
        course,
        tmp_path,
        roti="# Kelas roti manis\n\nKelas roti berlangsung empat minggu. Biayanya Rp700.000.",
        sablon="# Kelas sablon\n\nKelas sablon berlangsung dua minggu. Biayanya Rp950.000.",
        rajut="# Kelas rajut\n\nKelas rajut berlangsung tiga minggu. Biayanya Rp300.000.",
        oven="# Perbaikan oven\n\nMatikan gas sebelum membuka pemantik.",
        pagi="# Program pagi\n\nBarista dasar diajarkan lima pekan, seharga Rp1.100.000.",
    )

    assert "950.000" not in ask("biaya kelas roti manis berapa")["answer"]
    assert "pemantik" not in ask("mana yang lebih baik, kelas roti atau kelas rajut")["answer"]
    wanted = {
        "bandingkan biaya kelas roti manis dan kelas rajut": ["700.000", "300.000"],
        "mana yg paling murah, roti, sablon atau rajut": ["700.000", "950.000", "300.000"],
        "selisih harga kelas sablon dan barista brp": ["950.000", "1.100.000"],
    }
    assert_told(ask, request, wanted)


def test_no_other_row_is_cited_for_a_code_that_the_course_lacks(ask, course, tmp_path, request):
    rows = "\n".join(f"| SKU-{1000 + 7 * n} | Ember {n} liter | {n + 3} |" for n in range(12))
    lessons_of(course, tmp_path, stok=f"# Stok\n\n| Kode | Barang | Stok |\n|---|---|---|\n{rows}")

    assert "SKU-1014" in ask("stok sku1014 berapa")["citations"][0]["quote"]
    quoted = ask("stok ember SKU-1288 berapa")
    provider = request.getfixturevalue("provider")
    provider.says("Stoknya 3 [1].")
    written = ask("stok ember SKU-1288 berapa")

    for record in (quoted, written):
        assert (record["source"], record["citations"]) == ("not_found", [])
    assert "SKU-10" not in str(provider.requests)
