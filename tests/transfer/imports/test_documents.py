"""Documents in a course folder, read by the reader's own process."""

import os
import threading
from contextlib import closing

import psutil
import pytest
from django.utils import translation

from courses.models import Attachment, Lesson
from formats.base.errors import ImportRefused, UnreadableFile
from formats.documents import sandbox
from tests.courses.folders import front, write
from tests.formats.documents import samples
from tests.formats.documents import test_meaning as meaning
from tests.formats.documents.samples import CAPTIONS, VIDEO, pdf
from tests.paths import DATA
from transfer.exports.writer import build_bundle, write_folder
from transfer.imports.folder import read_folder
from transfer.imports.pipeline import import_course

SAMPLES = DATA / "files"
STOCK = "Stok pengaman adalah cadangan barang untuk menghadapi lonjakan pesanan."


def lessons_of(path):
    folder = read_folder(path, "Asia/Jakarta")
    return {each.key: each for module in folder.modules for each in module.lessons}, folder.notes


def test_a_licence_in_a_folder_is_no_lesson(tmp_path):
    for name in ("LICENSE.txt", "stok.txt"):
        (tmp_path / name).write_text(STOCK)

    lessons, [note] = lessons_of(tmp_path)

    assert list(lessons) == ["stok"]
    assert "LICENSE.txt" in note


def test_folder_sorts_its_files_into_lessons_and_attachments(tmp_path):
    links = "[a](data.csv) [b](bab.txt) [c](kuis.gift) [d](../.env) [e](../../luar.csv)"
    files = {
        "m/awal.md": front("attachments: [lampiran.txt]", links),
        **dict.fromkeys(["m/data.csv", "m/lampiran.txt", "m/bab.txt", ".env", "lagu.mp3"], "Isi."),
        "m/bab.html": "<p>Isi.",
        "m/kuis.gift": "Benar?{T}",
        "m/foto.srt": CAPTIONS,
        "m/foto.srt.yml": f"title: Foto produk\norder: 1\nvideo: {VIDEO}",
        "m/rusak.docx": samples.handout()[:-99],
        "m/unduhan": pdf(STOCK),
        "../luar.csv": "Isi.",
    }
    lessons, notes = lessons_of(write(tmp_path / "kursus", files))
    assert {key: list(each.attachments) for key, each in lessons.items()} == {
        "m/foto": ["m/foto.srt"],
        "m/awal": ["m/lampiran.txt", "m/data.csv"],
        "m/bab": ["m/bab.html"],
        "m/bab.txt": ["m/bab.txt"],
        "m/unduhan": ["m/unduhan"],
    }
    assert lessons["m/foto"].title == "Foto produk"
    assert lessons["m/foto"].body.startswith(f"![]({VIDEO})")
    assert [each.split(" was skipped")[0] for each in notes] == ["m/rusak.docx", "lagu.mp3"]


@pytest.mark.parametrize(("name", "mend"), [("a.ics", "schedule.ics"), ("a.csv", "glossary.csv")])
def test_table_or_calendar_under_another_name_says_how_it_is_read(tmp_path, name, mend):
    with pytest.raises(ImportRefused, match=mend):
        lessons_of(write(tmp_path, {name: "Isi."}) / name)


def test_course_made_of_a_quiz_file_is_not_named_after_its_format(tmp_path):
    file = write(tmp_path, {"harga.gift.txt": "Benar?{T}"}) / "harga.gift.txt"
    assert read_folder(file, "Asia/Jakarta").guess_title("x") == "Harga"


def test_one_unreadable_document_is_refused_in_the_importer_s_language(tmp_path):
    with translation.override("id"), pytest.raises(ImportRefused, match="kata sandi"):
        lessons_of(write(tmp_path, {"a.pdf": pdf("Isi.", encrypt="x")}) / "a.pdf")


@pytest.mark.parametrize(
    ("limit", "cause"), [("MAX_SECONDS", "5 minutes"), ("MAX_MEMORY_BYTES", "memory")]
)
def test_reader_is_stopped_at_a_limit_from_any_thread(tmp_path, monkeypatch, limit, cause):
    # Nobody writes to the pipe, so reading it never ends.
    os.mkfifo(tmp_path / "a.pdf")
    monkeypatch.setattr(sandbox, limit, 0)
    before, errors = set(psutil.Process().children()), []

    def read():
        with translation.override("en"), pytest.raises(UnreadableFile) as refusal:
            own.read(tmp_path / "a.pdf")
        errors.append(str(refusal.value))

    with closing(sandbox.SandboxedReader()) as own:
        (thread := threading.Thread(target=read)).start()
        thread.join()
        assert cause in errors[0]
        assert set(psutil.Process().children()) <= before
        monkeypatch.undo()
        assert own.read(write(tmp_path, {"b.txt": "Isi."}) / "b.txt").bodies == ["Isi."]


def test_real_documents_import_or_are_refused_for_their_reason():
    if not SAMPLES.exists():
        pytest.skip("The real documents are not part of the repository.")
    lessons, notes = lessons_of(SAMPLES / "office")
    places = {key: each.body.count("<!-- ") for key, each in lessons.items() if "<!--" in each.body}
    assert places == {
        **{"google-docs": 1, "multi-page": 5, "two-column": 3},
        **{"powerpoint-image": 1, "powerpoint-sample": 3},
    }
    assert "password-protected.pdf was skipped. It is encrypted" in " ".join(notes)
    assert "scanned.pdf was skipped. It has no text layer" in " ".join(notes)
    assert sum("was skipped" in each for each in notes) == 2


def test_question_about_each_kind_cites_its_place(course, chat, tmp_path):
    files = {
        "stok.pdf": pdf("Gudang harus kering.", STOCK),
        "harga.docx": samples.handout(),
        "kemasan.pptx": samples.slides(),
        "kemasan.pptx.yml": "speaker_notes: true",
        "ongkir.xlsx": samples.workbook(),
        "foto.srt": CAPTIONS,
        "live.vtt": "WEBVTT\n\n02:03.000 --> 02:09.000\nSiaran langsung paling ramai pukul 20.",
        "izin.html": "<h2>NIB</h2><p>Nomor induk berusaha diurus gratis lewat situs OSS.",
        "pajak.txt": "Tarif pajak final UMKM adalah setengah persen dari omzet.",
    }
    import_course(write(tmp_path, files), "uji")
    expected = {
        "Apa itu stok pengaman?": ("stok", "", "page 2"),
        "Kapan titik impas tercapai?": ("harga", "A. Titik Impas", None),
        "Berapa lama aluminium foil menjaga aroma kopi?": ("kemasan", "Bahan kemasan", "slide 3"),
        "Berapa ongkos kirim ke Makassar?": ("ongkir", "", None),
        "Reflektor dipakai untuk apa?": ("foto", "", "minute 1:05"),
        "Pukul berapa siaran langsung paling ramai?": ("live", "", "minute 2:03"),
        "Di mana nomor induk berusaha diurus?": ("izin", "", None),
        "Berapa tarif pajak final UMKM?": ("pajak", "", None),
    }
    cited = {question: chat.ask(question)["citations"][0] for question in expected}
    assert {
        question: (each["lesson"], each["heading"], each["location"] and each["location"]["label"])
        for question, each in cited.items()
    } == expected
    assert "/foto/?t=65#s-" in cited["Reflektor dipakai untuk apa?"]["url"]

    import_course(write(tmp_path, {"stok.pdf": pdf(STOCK)}) / "stok.pdf", "uji")
    old = next(t for t in chat.turns() if "stok" in t["message"])["citations"][0]
    assert (old["state"], old["location"]["number"]) == ("earlier", 2)


def test_what_documents_became_survives_an_export(course, tmp_path):
    files = {
        "catatan.docx": meaning.noted_word("footnote"),
        "coret.xlsx": meaning.rich_cell(),
        "rumus.docx": samples.handout(),
        "tarif.html": meaning.html_table(meaning.PRICES, meaning.MERGES),
        "kode.ipynb": meaning.ipynb({"source": "x = 1"}),
    }
    first = import_course(write(tmp_path / "in", files), "uji").course
    write_folder(build_bundle(first), tmp_path / "out")

    stored = {lesson.key: (lesson.title, lesson.body) for lesson in first.lessons.all()}
    again = read_folder(tmp_path / "out", "UTC").lessons
    assert stored.keys() >= {name.partition(".")[0] for name in files}
    assert {lesson.key: (lesson.title, lesson.body) for lesson in again} == stored


def test_original_is_a_download_for_readers_and_outlives_a_bad_file(
    course, student, outsider, client, tmp_path
):
    page = "<p>Isi. <script>alert(1)</script>"
    import_course(write(tmp_path, {"a.md": "Isi.", "bab é.html": page}), "uji")
    import_course(write(tmp_path, {"bab é.html": b"\xd0\xcf\x11\xe0"}), "uji")
    url = Attachment.objects.get(is_original=True).get_absolute_url()

    client.force_login(outsider)
    assert client.get(url).status_code == 404
    client.force_login(student)
    assert url in client.get("/courses/uji/lessons/bab é/").text
    response = client.get(url)
    assert response.getvalue().decode() == page
    assert response["Content-Disposition"].startswith("attachment")
    assert response["Content-Type"] == "application/octet-stream"
    Lesson.objects.update(release_day=300)
    assert client.get(url).status_code == 404


def test_original_with_hidden_content_is_offered_only_if_it_is_named(course, tmp_path):
    files = {
        "awal.md": "[a](a.docx) [b](b.pptx) [c](c.xlsx)",
        "a.docx": samples.handout(),
        "b.pptx": samples.slides(),
        "c.xlsx": samples.workbook(),
        "d.pptx": samples.slides(),
        "d.pptx.yml": "original: d.pptx",
    }

    import_course(write(tmp_path, files), "uji")

    assert list(Attachment.objects.values_list("name", "is_original")) == [("d.pptx", True)]
    assert course.lessons.filter(key__in="abcd").count() == 4


def test_parts_of_a_book_stay_if_it_is_unreadable_and_go_if_it_shrinks(course, tmp_path):
    def published(files, path=""):
        import_course(write(tmp_path, files) / path, "uji")
        lessons = course.lessons.filter(key__startswith="buku", published__isnull=False)
        return list(lessons.values_list("title", flat=True))

    # Rules make a long text that has nothing to index.
    book = f"<p>Isi.</p>{('<p>' + '.' * 900) * 120}" * 2
    assert published({"a.md": "Isi.", "buku.html": book}) == ["Buku (1/2)", "Buku (2/2)"]
    assert published({"buku.html": ""}) == ["Buku (1/2)", "Buku (2/2)"]
    assert published({"buku.html": "Tipis."}, "buku.html") == ["Buku"]
