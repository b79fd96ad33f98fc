"""Reading a course folder, which needs no database."""

import os
from contextlib import suppress
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given
from hypothesis import strategies as st

from formats.base import tree
from formats.base.decode import MAX_FILE_BYTES
from formats.base.errors import ImportRefused
from formats.base.settings import split_front_matter
from tests.courses.folders import front, picture, write
from tests.paths import DATA
from text.clean import clean
from transfer.imports.folder import read_folder

pytestmark = pytest.mark.quick

REAL_COURSES = DATA / "courses"
TEXT = "---\ntitle: Kafé\n---\nKopi “susu” – enak.\n\n| A |\n|---|\n| 1 |\n"


@pytest.fixture
def read(tmp_path):
    return lambda files: read_folder(write(tmp_path / "kursus", files), "Asia/Jakarta")


def lessons(folder):
    return [lesson for module in folder.modules for lesson in module.lessons]


def keys(folder):
    return [lesson.key for lesson in lessons(folder)]


def test_names_sort_naturally_with_top_files_first(read):
    folder = read(dict.fromkeys(["10-c/a.md", "2-b/10.md", "2-b/9.MD", "z.markdown"], "Isi."))
    assert keys(folder) == ["z", "2-b/9", "2-b/10", "10-c/a"]


def test_stated_order_comes_before_names(read):
    folder = read({"a.md": "Isi.", "b.md": front("order: 10"), "c.md": front("order: 0")})
    assert keys(folder) == ["c", "b", "a"]


def test_lessons_numbered_straight_through_order_their_modules(read):
    folder = read({"a/x.md": front("sidebar_position: 2"), "b/x.md": front("sidebar_position: 1")})
    assert keys(folder) == ["b/x", "a/x"]


def test_module_takes_its_title_and_order_from_module_yml_or_its_name(read):
    stated = "title: Penutup\norder: 1"
    folder = read({"01-dasar_iklan/a.md": "Isi.", "z/sub/a.md": "Isi.", "z/module.yml": stated})
    assert [each.title for each in folder.modules] == ["Penutup", "Dasar iklan"]


@pytest.mark.parametrize(
    ("text", "title", "body"),
    [
        ("# Judul *satu*\n\nIsi.", "Judul satu", "Isi.\n"),
        ("Judul\n=====\nIsi.", "Judul", "Isi.\n"),
        (front("title: Judul", "# Judul\nIsi."), "Judul", "Isi.\n"),
        (front("title: 1.10", "# Lain"), "1.10", "# Lain\n"),
        (front("title: No"), "No", "Isi.\n"),
        (front("title: Tips #1 jualan"), "Tips #1 jualan", "Isi.\n"),
        (front("judul: #1 di Jum'at  # catatan"), "#1 di Jum'at", "Isi.\n"),
        (front("title: Bab 1: Pengantar"), "Bab 1: Pengantar", "Isi.\n"),
        (front("title: [Bonus] Iklan"), "[Bonus] Iklan", "Isi.\n"),
        ("## Bagian", "Riset pasar", "## Bagian\n"),
        ("---\n\nIsi.", "Riset pasar", "---\n\nIsi.\n"),
    ],
)
def test_title_comes_from_front_matter_or_heading_or_name(read, text, title, body):
    [lesson] = lessons(read({"01-riset-pasar.md": text}))
    assert (lesson.title, lesson.body) == (title, body)


@pytest.mark.parametrize(
    ("stated", "moment"),
    [
        ("2027-05-15", "2027-05-15T00:00:00+08:00"),
        ("2027-05-15 14.30", "2027-05-15T14:30:00+08:00"),
        ("2027-5-15 9:30 WIB", "2027-05-15T09:30:00+07:00"),
        ("2027-05-15T14:30:00Z", "2027-05-15T14:30:00+00:00"),
        ("2027-05-15T14:30:15.250Z", "2027-05-15T14:30:15+00:00"),
        ("2027-05-15 14:30-05:00", "2027-05-15T14:30:00-05:00"),
        ("2027-05-15 14:30:00 -0500", "2027-05-15T14:30:00-05:00"),
        ("2027-05-15 14:30 +0545", "2027-05-15T14:30:00+05:45"),
        ("2999-01-01", "2999-01-01T00:00:00+08:00"),
        ("1999-01-01", "1999-01-01T00:00:00+08:00"),
        ("3 Mei 2027", "2027-05-03T00:00:00+08:00"),
        ("15/05/2027 #nanti", "2027-05-15T00:00:00+08:00"),
        ("Senin, 3 Mei 2027 pukul 14.30 WIB", "2027-05-03T14:30:00+07:00"),
    ],
)
def test_release_is_in_the_zone_of_the_course_unless_it_names_one(read, stated, moment):
    folder = read({"course.yml": "timezone: WITA", "a.md": front(f"release: {stated}")})
    assert lessons(folder)[0].release_at.isoformat() == moment


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("a.md", front("order: 1\ntitle: [Iklan"), "a.md, line 3: broken YAML"),
        ("a.md", "---\ntitle: Iklan\n\nIsi.", "a.md: the front matter has no closing"),
        ("a.md", front("order: pertama"), "“order” should be a number, not “pertama”"),
        ("a.md", front("draft: mungkin"), "“draft” should be true or false"),
        ("a.md", front("draft: true\nDraft: false"), "“Draft” is set twice"),
        ("a.md", front("release: 01/02/2027"), "“release” should be a date.*two ways"),
        ("a.md", front("release: 2027-02-30"), "“release” should be a date like"),
        ("a.md", front("title: [a, b]"), "“title” should be text"),
        ("a.md", front("x: " + "[" * 5000), "too long or too deep"),
        ("a.md", front("x: " + "y" * 50_000), "too long or too deep"),
        ("a.md", front("x: &x [*x]"), "broken YAML"),
        ("course.yml", "- title", "course.yml: expected lines like"),
        ("course.yml", "language: jawa", "“language” should be id or en"),
        ("course.yml", "timezone: Bandung", "“timezone” should be a time zone"),
        ("course.yml", b"\x01\x02" * 99, "course.yml: This is not text"),
        ("m/module.yml", "order: x", "m/module.yml: “order”"),
        ("m/b.markdown", "Isi.", "Two files are both the lesson m/b"),
        ("d/" * 9 + "a.md", "Isi.", "more than 8 folders deep"),
        ("d" * 200 + "/" + "a" * 60 + ".md", "Isi.", "longer than 255 characters"),
    ],
    ids=lambda value: ascii(value)[:30],
)
def test_broken_folder_is_refused_with_the_cause(read, name, text, message):
    with pytest.raises(ImportRefused, match=message):
        read({"m/b.md": "Isi.", name: text})


def test_settings_are_read_in_any_case_and_with_no_break_spaces(read):
    folder = read({"a.md": "Isi.", "Course.YML": "Title:\xa0Kopi\nlanguage: en-US"})
    assert (folder.settings, folder.notes) == ({"title": "Kopi", "language": "en"}, [])


def test_misspelt_setting_is_reported(read):
    notes = read({"a.md": front("titel: x")}).notes
    assert notes == ["a.md: “titel” is ignored. Did you mean “title”?"]


@pytest.mark.parametrize("stated", ["draf: ya", "drfat: true", "hidden: true", "published: false"])
def test_lesson_meant_as_a_draft_is_one(read, stated):
    assert lessons(read({"a.md": front(stated)}))[0].is_draft


@pytest.mark.parametrize("name", ["rilis", "Tanggal Rilis", "release_date", "relase", "rillis"])
def test_lesson_meant_for_later_is_not_open_now(read, name):
    folder = read({"a.md": front(f"{name}: 2030-05-03")})
    assert lessons(folder)[0].release_at.year == 2030
    assert len(folder.notes) == (name in ("relase", "rillis"))


@pytest.mark.parametrize(
    "stated",
    ["judul: Kopi\nbahasa: Indonesia.\nzona waktu: WITA", "title: Kopi\nlang: id\ntime zone: WITA"],
)
def test_settings_may_be_indonesian_or_spaced(read, stated):
    folder = read({"a.md": "Isi.", "course.yml": stated})
    assert folder.settings == {"title": "Kopi", "language": "id", "timezone": "Asia/Makassar"}


def test_each_unknown_setting_is_named_once(read):
    files = dict.fromkeys(["m/a.md", "m/b.md"], front("related: x\ndate: x"))
    [note] = read(files | {"course.yml": "harga: 5", "m/module.yml": "warna: merah"}).notes
    assert note.endswith(
        "“harga” (course.yml), “warna” (m/module.yml), “related” (m/a.md +1), “date” (m/a.md +1)"
    )


@pytest.mark.parametrize(
    ("files", "order", "is_guessed"),
    [
        ({"a": front("weight: 2"), "b": front("nav_order: 1")}, "b a", False),
        ({"a": "# Bab 10", "b": "# Bab 2: Harga", "c": "# Bab 1"}, "c b a", True),
        ({"a": "# B.1. Tiga", "b": "# A.10. Dua", "c": "# A.9. Satu"}, "c b a", True),
        ({"a": "# 10 cara", "b": "# 5 kiat"}, "a b", False),
        ({"1-a": "# Bab 2", "2-b": "# Bab 1"}, "1-a 2-b", False),
        ({"README": "[B](b.md) [A](./a.md)", "a": "x", "b": "x"}, "README b a", True),
        ({"README": "[B](2.md) [A](1.md)", "1": "x", "2": "x"}, "README 1 2", True),
        (
            {"SUMMARY": "- [Z](z/)\n- [B](m/2.md)\n- [A](m/1.md)", "z/README": "x"}
            | {"m/1": "x", "m/2": "x"},
            "SUMMARY z/README m/2 m/1",
            True,
        ),
        ({"CREDITS": "x", "dasar/a": "x", "setup/a": "x"}, "setup/a dasar/a CREDITS", True),
        ({"LICENSE": "x", "penutup": "x", "riset": "x"}, "riset penutup LICENSE", True),
        ({"1-a/x": "x", "2-setup/x": "x"}, "1-a/x 2-setup/x", False),
    ],
)
def test_order_follows_what_the_files_say_and_a_guess_is_reported(read, files, order, is_guessed):
    folder = read({f"{key}.md": text for key, text in files.items()})
    assert (keys(folder), bool(folder.notes)) == (order.split(), is_guessed)


def test_module_takes_its_place_and_title_from_docusaurus(read):
    folder = read(
        {"a/x.md": "x", "b/x.md": "x", "b/_category_.json": '{"label":"Awal","position":1}'}
    )
    assert ([module.title for module in folder.modules], folder.notes) == (["Awal", "A"], [])


@pytest.mark.parametrize(("page", "title"), [("a.md", "Jualan kopi"), ("README.md", "Kedai")])
def test_folder_named_for_a_language_gives_no_title(tmp_path, page, title):
    path = write(tmp_path / "jualan-kopi" / "docs" / "en", {page: "# Kedai\nIsi."})
    assert read_folder(path, "Asia/Jakarta").guess_title("kopi") == title


@pytest.mark.parametrize(
    ("credits", "title"), [("# Belajar Kopi\nIsi.", "Belajar Kopi"), ("# Sumber\nIsi.", "Kopi")]
)
def test_folder_whose_name_ends_in_a_language_is_titled_by_its_files(tmp_path, credits, title):
    path = write(tmp_path / "kopi-id", {"SOURCE.md": credits, "a.md": "# Kedai\nIsi."})
    assert read_folder(path, "Asia/Jakarta").guess_title("x") == title


def test_yaml_aliases_are_never_expanded(read):
    levels = [f"a{n + 1}: &a{n + 1} [{f'*a{n}, ' * 9}]" for n in range(30)]
    with pytest.raises(ImportRefused, match="“title” should be text"):
        read({"a.md": front("\n".join(["a0: &a0 x", *levels, "title: *a30"]))})


def test_folder_without_lessons_is_refused(read):
    with pytest.raises(ImportRefused, match=r"no lesson.*a\.mp3 was skipped"):
        read({"a.mp3": "Isi."})


def test_folder_with_too_many_files_is_refused(read, monkeypatch):
    monkeypatch.setattr(tree, "MAX_FILES", 2)
    with pytest.raises(ImportRefused, match="more than 2 files"):
        read(dict.fromkeys(["a.md", "b.md", "c.md"], "Isi."))


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"x" * (MAX_FILE_BYTES + 1), "larger than 2 MB"),
        (b"x" * 1_000_001, "longer than 1,000,000 characters"),
        (bytes(range(256)), "not text"),
        (b"\r\n", "empty"),
    ],
    ids=["large", "too long for the admin", "binary", "empty"],
)
def test_unreadable_lesson_is_skipped_and_reported(read, content, cause):
    folder = read({"a.md": "Isi.", "b.md": content})
    assert (keys(folder), folder.unreadable_keys) == (["a"], {"b"})
    assert cause in folder.notes[0]


def test_litter_is_ignored_silently(read):
    folder = read(dict.fromkeys(["a.md", "._a.md", "__MACOSX/a.md", ".git/a.md", "~$a.md"], "Isi."))
    assert (keys(folder), folder.notes) == (["a"], [])


def test_nothing_outside_the_folder_is_read(read, tmp_path):
    write(tmp_path, {"luar/x.md": "Rahasia.", "luar/x.png": picture(), "kursus/a.md": ""})
    for name, target in {"b.md": "../luar/x.md", "m": "../luar", "loop.md": "loop.md"}.items():
        (tmp_path / "kursus" / name).symlink_to(target)
    os.mkfifo(tmp_path / "kursus" / "pipe.md")
    folder = read({"a.md": f"![](../luar/x.png) ![](m/x.png) ![]({tmp_path}/luar/x.png)"})
    assert keys(folder) == ["a"]
    assert list(lessons(folder)[0].pictures.values()) == [None] * 3
    assert sum("not an ordinary file" in note for note in folder.notes) == 4


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_text_reads_the_same_however_it_was_saved(read, encoding, line_end):
    [lesson] = lessons(read({"a.md": TEXT.replace("\n", line_end).encode(encoding)}))
    assert (lesson.title, lesson.body) == ("Kafé", TEXT.split("---\n", 2)[2])


@pytest.mark.parametrize(
    ("text", "cleaned"),
    [("a\r\0\nb", "a\nb"), ("a\vb\x85c", "a\nb\nc"), ("\x1b[32me\u0301\x1b\ud800", "é")],
    ids=ascii,
)
def test_cleaning_neither_joins_words_nor_doubles_lines(text, cleaned):
    assert clean(text) == cleaned


YAML = ["title: ", "order: ", "release: ", "draft: ", "2027-05-15", " 25:00", "+99", "\n", "? "]
YAML += ["&a ", "*a", "!!set ", "<<: ", '"\\ud800"', '"\\U99999999"', "٣", *"[]{}\"'-|>#%1\t "]


@given(st.lists(st.sampled_from(YAML), max_size=12).map("".join))
def test_any_front_matter_is_read_or_refused(source):
    with suppress(ImportRefused):
        stated, body = split_front_matter("a.md", clean(front(source)))
        assert body.endswith("Isi.\n")
        stated.text("title").encode()
        stated.number("order")
        stated.flag("draft")
        stated.moment("release", ZoneInfo("Asia/Jakarta"))


@pytest.mark.parametrize("name", ["marketing", "ml-en", "ml-id", "python-id"])
def test_real_course_reads_with_no_lesson_lost(name):
    if not (path := REAL_COURSES / name).exists():
        pytest.skip("The real courses are not part of the repository.")
    assert len(lessons(read_folder(path, "Asia/Jakarta"))) == len(list(path.rglob("*.md")))


@pytest.mark.parametrize("release", ["day 8", "Hari 8", "hari ke-8"])
def test_release_may_be_a_day_of_the_cohort(read, release):
    [lesson] = lessons(read({"a.md": front(f"release: {release}")}))
    assert (lesson.release_day, lesson.release_at) == (8, None)


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        ({"a.md": front("release: day 0")}, "a day from 1 to"),
        ({"@glossary.md": "Isi."}, "reserved"),
        ({"m/a.md": "Isi.", "m/module.yml": "requires: {a: b}"}, "a list of names"),
    ],
)
def test_impossible_day_key_or_prerequisite_is_refused(read, files, cause):
    with pytest.raises(ImportRefused, match=cause):
        read(files)
