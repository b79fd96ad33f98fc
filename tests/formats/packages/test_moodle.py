"""Moodle backups."""

import json
from datetime import UTC, datetime

from content.questions import true_or_false
from tests.formats.packages.reader import asked, read, refusal
from tests.formats.packages.samples import FAR_AHEAD, Backup, pdf, png, tags, true_question, zipped

HIDDEN = {"visible": 0}


def chapters(*rows):
    own = (f'<chapter id="{n}">{tags(**row)}</chapter>' for n, row in enumerate(rows, 1))
    return f"<chapters>{''.join(own)}</chapters>"


def only_if(**rule):
    return {"availability": json.dumps({"op": "&", "c": [rule]})}


def test_sections_and_activities_come_in_their_order(tmp_path):
    backup = Backup().section(1, 2, name="Lanjut", sequence="3,9,2")
    backup.section(2, 1, summary="<p>Selamat datang di kelas yang baru ini.</p>")
    backup.section(3, 3, component="mod_subsection", itemid=9)
    backup.add("page", 2, "Akhir", content="Isi.").add("subsection", 9, "Bagian")
    rows = (
        {"pagenum": 2, "title": "Dua", "content": "b"},
        {"pagenum": 1, "title": "Satu", "content": "a"},
    )
    backup.add("book", 3, "Buku", chapters(*rows))
    backup.add("url", 4, "Video", section=3, externalurl="https://youtu.be/AAAAAAAAAAA")
    backup.add("label", 5, "Materi", section=2, intro="<h3>Materi</h3>")
    backup.add("label", 6, "Ingat", section=2, intro="Ingat bahwa iklan itu ada biayanya.")
    backup.add("forum", 7, "Diskusi")
    found = read(zipped(tmp_path / "a.mbz", backup.members()))
    [first, second] = found.outline.items()
    assert (found.title, first[1]) == ("Iklan Digital", [first[0], "Ingat"])
    assert second == ("Lanjut", ["Buku: Satu", "Buku: Dua", "Video", "Akhir"])
    assert found.lessons["Video"].body == "![Video](https://youtu.be/AAAAAAAAAAA)\n"
    assert "“Materi” was left out. It is only a heading" in found.notes
    assert "“Diskusi” was left out. Forums" in found.notes


def test_what_students_could_not_open_stays_shut(tmp_path):
    backup = Backup().section(1, 1).section(2, 2, visible=0)
    backup.add("page", 1, "Terbuka", content="a", module=only_if(type="date", d=">=", t=1000))
    backup.add("page", 2, "Sembunyi", content="a", module=HIDDEN)
    backup.add("page", 3, "Di dalam", content="a", section=2)
    backup.add("page", 4, "Kelompok", content="a", module=only_if(type="group", id=1))
    backup.add("page", 5, "Nanti", content="a", module=only_if(type="date", d=">=", t=FAR_AHEAD))
    lessons = read(backup.save(tmp_path)).lessons
    assert {e.title for e in lessons.values() if e.is_draft} == {"Sembunyi", "Di dalam", "Kelompok"}
    assert lessons["Nanti"].release_at == datetime(2090, 1, 1, tzinfo=UTC)
    assert lessons["Terbuka"].release_at is None


def test_links_pictures_and_files(tmp_path):
    text = (
        '<a href="$@BOOKVIEWBYID*2@$">buku</a> <a href="$@FORUMVIEWBYID*9@$">forum</a> '
        '<img src="@@PLUGINFILE@@/foto%20a.png?time=1"><img src="@@PLUGINFILE@@/hilang.png">'
        '<a href="@@PLUGINFILE@@/soal.gift">soal</a><script>alert(1)</script>'
    )
    backup = Backup().section(1, 1).add("page", 1, "Awal", content=text)
    backup.add("book", 2, "Buku", chapters({"title": "Satu", "content": "a"}))
    backup.add("resource", 3, "Modul").add("resource", 4, "Pindaian").add("resource", 5, "Kosong")
    backup.file(1, "mod_page", "content", "foto a.png", png())
    backup.file(1, "mod_page", "content", "soal.gift", "Benar? {T}")
    backup.file(3, "mod_resource", "content", "modul.pdf", pdf("ROAS membandingkan dua angka."))
    backup.file(4, "mod_resource", "content", "rusak.pdf", b"%PDF-1.4 terpotong")
    found = read(backup.save(tmp_path))
    page, document = found.lessons["Awal"], found.lessons["Modul"]
    assert page.body.startswith("[buku](book-2-1.md) forum ![](files/")
    assert "alert" not in page.body
    assert [found.files[name] for name in page.pictures] == [png()]
    assert ([each.name for each in page.attachments.values()], found.quizzes) == (
        ["soal-gift.txt"],
        {},
    )
    assert "ROAS membandingkan dua angka." in document.body
    assert document.original.endswith("/modul.pdf")
    assert found.lessons["Pindaian"].body.startswith("[rusak.pdf](files/")
    for said in (
        "“hilang.png”",
        "plain text now: “forum”",
        "only as a download",
        "“Kosong” was left",
    ):
        assert said in found.notes


def test_no_user_data_is_taken(tmp_path):
    entries = "".join(
        f"<entry>{tags(concept=term, definition=text, teacherentry=by_teacher, approved=1)}</entry>"
        for term, text, by_teacher in [
            ("CPC", "<p>Biaya <b>klik</b>.</p>", 1),
            ("X", "PRIBADI", 0),
            ("cpc", "Lain.", 1),
            ("-", "-", 1),
        ]
    )
    backup = Backup().section(1, 1).add("glossary", 1, "Istilah", f"<entries>{entries}</entries>")
    backup.add("assign", 2, "Tugas", "<submissions>PRIBADI</submissions>", intro="Buat iklan.")
    backup.add("wiki", 3, "Catatan", intro="PRIBADI").add("forum", 4, "Diskusi", intro="PRIBADI")
    backup.file(2, "assignsubmission_file", "submission_files", "tugas.txt", "PRIBADI")
    backup.files["users.xml"] = "<users>PRIBADI</users>"
    found = read(backup.save(tmp_path))
    assert found.files["glossary.csv"].endswith(b'"CPC","Biaya klik."\r\n')
    assert found.lessons["Tugas"].body == "Buat iklan.\n"
    assert b"PRIBADI" not in b"".join(found.files.values()) + found.notes.encode()


def entry(number, *versions):
    own = "".join(
        f"<question_versions>{tags(version=n, status=status)}"
        f"<questions>{true_question(f'{number}{n}', text)}</questions></question_versions>"
        for n, (text, status) in enumerate(versions, 1)
    )
    own = f"<question_version>{own}</question_version>"
    return f'<question_bank_entry id="{number}">{own}</question_bank_entry>'


def test_a_moodle_4_quiz_takes_the_right_versions_and_keeps_its_length(tmp_path):
    entries = entry(1, ("Lama", "ready"), ("Baru", "ready"), ("Konsep", "draft"))
    entries += entry(2, ("Tetap", "ready"), ("Ubah", "ready"))
    drawn = entry(3, ("Acak", "ready")) + entry(4, ("Cadangan", "ready"))
    deep = {"values": [7], "filteroptions": {"includesubcategories": True}}
    slots = [
        ("question_set_reference", {"filtercondition": json.dumps({"filter": {"category": deep}})}),
        ("question_reference", {"questionbankentryid": 1, "version": "$@NULL@$"}),
        ("question_reference", {"questionbankentryid": 2, "version": 1}),
        ("question_reference", {"questionbankentryid": 99}),
    ]
    inner = "".join(
        f"<question_instance>{tags(slot=n, maxmark=n)}"
        f"<{kind}>{tags(**values)}</{kind}></question_instance>"
        for n, (kind, values) in enumerate(slots, 1)
    )
    stated = {"timelimit": 600, "attempts_number": 2, "timeclose": 1000, "reviewrightanswer": 0}
    backup = Backup("activity")
    backup.add("quiz", 1, "Ujian", f"<question_instances>{inner}</question_instances>", **stated)
    backup.files["activities/quiz_1/grades.xml"] = f"<a>{tags(gradepass=8, grademax=10)}</a>"
    backup.files["questions.xml"] = (
        f'<a><question_category id="7"><name>Atas</name>{entries}</question_category>'
        f'<question_category id="8">{tags(name="Bank", parent=7)}{drawn}</question_category></a>'
    )
    found = read(backup.save(tmp_path))
    quiz, bank = found.quizzes["Ujian"], found.quizzes["Bank"]
    assert (asked(quiz), asked(bank)) == (["Acak", "Baru", "Tetap"], ["Cadangan"])
    assert [each.points for each in quiz.questions] == [1, 2, 3]
    assert quiz.questions[0].content.answers == true_or_false(True)
    wanted = {"time_limit": 10, "attempt_limit": 2, "pass_mark": 80, "review": "never"}
    assert wanted.items() <= quiz.settings.items()
    assert (bank.settings["is_published"], found.only_adds) == (False, True)
    for said in ("at random", "does not hold: 1", "closing date is past"):
        assert said in found.notes


def test_a_large_bank_becomes_several_quizzes(tmp_path):
    questions = "".join(true_question(n, f"Soal {n}") for n in range(201))
    backup = Backup()
    backup.files["questions.xml"] = (
        f'<a><question_category id="1"><name>Bank</name><questions>{questions}</questions>'
        "</question_category></a>"
    )
    sizes = {name: len(e.questions) for name, e in read(backup.save(tmp_path)).quizzes.items()}
    assert sizes == {"Bank (1/2)": 200, "Bank (2/2)": 1}


def test_a_backup_with_nothing_usable_says_why(tmp_path):
    cause = refusal(Backup().section(1, 1).add("scorm", 1, "Paket").save(tmp_path))
    assert "nothing that can be imported.\n“Paket” was left out. SCORM" in cause
