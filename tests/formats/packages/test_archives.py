"""Zipped course folders, and archives that must be refused."""

import gzip
import io
import tarfile
import zipfile
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from formats.base.errors import ImportRefused
from formats.base.progress import Progress
from formats.packages import archives
from formats.packages.source import open_import_source
from tests.formats.packages.reader import read, refusal
from tests.formats.packages.samples import tarred, zipped
from transfer.imports.registry import makes_module

COURSE = {"01-dasar/01-kafé.md": "Isi satu.", "02-iklan/01-cpc.md": "Isi dua."}


def inside(prefix, files=COURSE):
    return {prefix + name: content for name, content in files.items()}


def keys(found):
    return [each.key for each in found.lessons.values()]


@pytest.mark.parametrize("pack", [zipped, tarred])
@pytest.mark.parametrize(
    "files",
    [
        COURSE,
        inside("./"),
        inside("Kursus/"),
        inside("Kursus/Kursus/"),
        {name.replace("/", "\\"): text for name, text in inside("Kursus/").items()},
        {name.replace("é", "e\u0301"): text for name, text in inside("Kursus/").items()}
        | {"__MACOSX/Kursus/._a.md": "\0", ".DS_Store": "\0"},
    ],
)
def test_a_course_folder_is_the_same_however_it_was_packed(tmp_path, pack, files):
    found = read(pack(tmp_path / "kursus.zip", files))
    assert (found.title, found.notes) == ("Kursus", "")
    assert keys(found) == ["01-dasar/01-kafé", "02-iklan/01-cpc"]


@pytest.mark.parametrize("encoding", ["utf-8", "cp437"])
def test_names_that_do_not_state_their_encoding(tmp_path, encoding):
    name = "é".encode(encoding)
    path = zipped(tmp_path / "a.zip", {f"kaf{'@' * len(name)}.md": "Isi."})
    path.write_bytes(path.read_bytes().replace(b"kaf" + b"@" * len(name), b"kaf" + name))
    assert keys(read(path)) == ["kafé"]


def test_a_lone_module_is_not_taken_for_the_wrapping_folder(tmp_path):
    assert keys(read(zipped(tmp_path / "a.zip", {"01-dasar/a.md": "Isi."}))) == ["01-dasar/a"]
    assert keys(read(zipped(tmp_path / "a.zip", {"dasar/a.md": "Isi."}), {"dasar"})) == ["dasar/a"]


def test_a_zip_of_quizzes_only_adds_and_a_package_may_be_zipped_twice(tmp_path):
    inner = zipped(tmp_path / "a.zip", {"kuis.gift": "// title: Ujian\nBenar? {T}"})
    found = read(zipped(tmp_path / "b.zip", {"a.zip": inner.read_bytes()}))
    assert (list(found.quizzes), found.only_adds) == (["Ujian"], True)


def test_paths_and_links_stay_inside(tmp_path):
    (secret := tmp_path / "rahasia.md").write_text("Rahasia.")
    path = tmp_path / "a.tgz"
    with tarfile.open(path, "w:gz") as archive:
        for name in ("a.md", "../b.md", str(tmp_path / "c.md"), "C:\\d.md"):
            member = tarfile.TarInfo(name)
            member.size = 4
            archive.addfile(member, io.BytesIO(b"Isi."))
        for name, kind in (("e.md", tarfile.SYMTYPE), ("f.md", tarfile.LNKTYPE)):
            member = tarfile.TarInfo(name)
            member.type, member.linkname = kind, str(secret)
            archive.addfile(member)
    found = read(path)
    assert list(found.files) == ["a.md"]
    assert found.notes.count("not an ordinary file inside") == 5
    assert set(tmp_path.iterdir()) == {secret, path}


def test_a_link_in_a_zip_is_skipped(tmp_path):
    link = zipfile.ZipInfo("b.md")
    link.external_attr = 0o120777 << 16
    assert keys(read(zipped(tmp_path / "a.zip", {"a.md": "Isi.", link: "a.md"}))) == ["a"]


def test_folders_and_documents_are_left_as_they_are(tmp_path):
    word = zipped(tmp_path / "a.zip", {"[Content_Types].xml": "", "word/document.xml": ""})
    (cut := tmp_path / "b.docx").write_bytes(word.read_bytes()[:40])
    for path in (tmp_path, word, cut, tmp_path / "none.zip"):
        with open_import_source(path, (), Progress(), makes_module) as package:
            assert package.path == path


def test_the_temporary_folder_goes_and_is_never_named(tmp_path):
    path = zipped(tmp_path / "a.zip", {"foto.png": ""})
    with open_import_source(path, (), Progress(), makes_module) as package:
        assert package.path.is_dir()
    assert not package.path.parent.exists()
    assert refusal(path).startswith("a.zip holds no")


@pytest.mark.parametrize("pack", [zipped, tarred])
@pytest.mark.parametrize(
    ("limit", "value", "cause"),
    [
        ("MAX_BYTES", 10, "larger than"),
        ("MAX_UNPACKED_BYTES", 10, "unpacks to more than"),
        ("MAX_MEMBERS", 1, "more than 1 files"),
        ("MAX_DEPTH", 1, "folders deep"),
        ("MAX_SECONDS", -1, "takes longer than"),
    ],
)
def test_limits(tmp_path, monkeypatch, pack, limit, value, cause):
    monkeypatch.setattr(archives, limit, value)
    assert cause in refusal(pack(tmp_path / "a.zip", COURSE))


def test_a_bomb_is_refused_by_its_header(tmp_path):
    member = tarfile.TarInfo("a.md")
    member.size = 300 * archives.MB
    (path := tmp_path / "a.mbz").write_bytes(gzip.compress(member.tobuf()))
    assert "unpacks to more than 256 MB" in refusal(path)
    member.type = tarfile.XHDTYPE
    path.write_bytes(gzip.compress(member.tobuf()))
    assert "too long" in refusal(path)


def test_bad_archives_are_refused_for_their_reason(tmp_path):
    plain = zipped(tmp_path / "a.zip", COURSE).read_bytes()
    flags = plain.index(b"PK\x01\x02") + 8
    old = zipped(tmp_path / "a.zip", {"moodle.xml": "<MOODLE_BACKUP/>"}).read_bytes()
    for content, cause in [
        (b"", "is empty"),
        (b"<html>Masuk dulu</html>", "not a ZIP"),
        (b"Rar!\x1a\x07", "RAR"),
        (plain[:-30], "cut short"),
        (tarred(tmp_path / "a.tgz", COURSE).read_bytes()[:-9], "cut short"),
        (plain[:flags] + b"\x01" + plain[flags + 1 :], "encrypted"),
        (gzip.compress(b"Isi."), "not an archive"),
        (zipped(tmp_path / "a.zip", {}).read_bytes(), "nothing that can be imported"),
        (old, "Moodle 1.9"),
    ]:
        (tmp_path / "b.mbz").write_bytes(content)
        assert cause in refusal(tmp_path / "b.mbz")


@given(st.booleans(), st.lists(st.tuples(st.integers(0, 2000), st.binary(max_size=3)), max_size=3))
def test_any_damage_gives_a_folder_or_a_clear_error(tmp_path_factory, is_zip, changes):
    path = tmp_path_factory.getbasetemp() / "damaged.zip"
    packed = (zipped if is_zip else tarred)(path, COURSE).read_bytes()
    content = bytearray(packed if is_zip else gzip.decompress(packed))
    for place, replacement in changes:
        content[place % len(content) : place % len(content) + 2] = replacement
    path.write_bytes(content if is_zip else gzip.compress(content))
    with suppress(ImportRefused), open_import_source(path, (), Progress(), makes_module) as package:
        assert package.path.is_dir()
