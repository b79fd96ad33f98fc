"""Packages and quiz files through the whole import."""

from courses.completion import record_opened
from tests.chat import Chat
from tests.conftest import enrol
from tests.formats.packages.samples import (
    SLOT,
    Backup,
    manifest,
    pdf,
    resource,
    tags,
    true_question,
    zipped,
)
from tests.formats.quizzes.exports import qti, simple_item
from transfer.imports.pipeline import import_course

ROAS = "ROAS dihitung dengan membagi pendapatan iklan dengan biaya iklan."
ONGKIR = "Ongkos kirim ke luar Jawa ditanggung oleh pembeli."


def backup(title="Metrik", section=1, kind="course"):
    made = Backup(kind).section(1, 1, name="Dasar").section(2, 2, name="Lanjut")
    made.add("page", 1, title, section=section, content=ROAS)
    made.add("quiz", 2, "Kuis", SLOT, section=section)
    bank = f"<question_category><questions>{true_question(1, 'A')}</questions></question_category>"
    made.files["questions.xml"] = f"<a>{bank}</a>"
    return made


def asking(course):
    chat = Chat(enrol(course.slug, course), course)
    return lambda question: chat.ask(question)["citations"][0]["lesson"]


def test_each_kind_of_package_is_cited(site, tmp_path):
    entry = tags(
        concept="Retargeting", definition="Beriklan lagi kepada pengunjung lama.", teacherentry=1
    )
    made = (
        backup()
        .add("resource", 3, "Pengiriman")
        .file(3, "mod_resource", "content", "a.pdf", pdf(ONGKIR))
    )
    made.add("glossary", 4, "Istilah", f"<entries><entry>{entry}</entry></entries>")
    cited = asking(import_course(made.save(tmp_path), "moodle").course)
    assert cited("gmn cara ngitung roas") == "page-1"
    assert cited("Siapa yang menanggung ongkos kirim?") == "resource-3"
    assert cited("Apa itu retargeting?") == "@glossary"

    listing = manifest(
        {"A": ["Metrik", "Kirim"]}, resource("Metrik", "a.html"), resource("Kirim", "b.html")
    )
    files = {"imsmanifest.xml": listing, "a.html": ROAS, "b.html": ONGKIR}
    course = import_course(zipped(tmp_path / "a.imscc", files), "canvas").course
    assert asking(course)("gmn cara ngitung roas") == course.lessons.get(title="Metrik").key

    files = {"Beriklan/m/metrik.md": ROAS, "Beriklan/m/kirim.md": ONGKIR}
    course = import_course(zipped(tmp_path / "a.zip", files), "folder").course
    assert (course.title, asking(course)("gmn cara ngitung roas")) == ("Beriklan", "m/metrik")


def test_progress_survives_moving_and_retitling(db, tmp_path):
    course = import_course(backup().save(tmp_path), "moodle").course
    lesson, quiz = course.lessons.get(), course.quizzes.get()
    record_opened(student := enrol("student", course), lesson)
    report = import_course(backup("Ukuran", section=2).save(tmp_path), "moodle")
    moved = course.lessons.get()
    assert (moved.pk, moved.title, moved.module.title) == (lesson.pk, "Ukuran", "Lanjut")
    assert (course.quizzes.get().pk, course.quizzes.get().module) == (quiz.pk, moved.module)
    assert (report.updated, moved.progress.get().user) == (["page-1"], student)


def test_a_part_or_a_damaged_item_leaves_the_rest_published(db, tmp_path):
    course = import_course(
        backup().add("page", 3, "Lain", content="a").save(tmp_path), "moodle"
    ).course
    part = Backup("activity").add("page", 4, "Baru", content="Isi.")
    assert import_course(part.save(tmp_path), "moodle").unpublished == []
    assert course.lessons.get(key="page-4").module.key == "section-1"
    damaged = backup().add("page", 3, "Lain", content="a").add("page", 4, "Baru", content="Isi.")
    damaged.files |= {"activities/page_1/page.xml": "<a", "activities/quiz_2/quiz.xml": "<a"}
    report = import_course(damaged.save(tmp_path), "moodle")
    assert (report.unpublished, len(report.left_out)) == ([], 2)
    assert course.quizzes.get(key="quiz-2").is_published


def test_quiz_files_of_every_format_in_a_folder_and_alone(db, tmp_path):
    (folder := tmp_path / "kursus" / "m").mkdir(parents=True)
    (folder / "a.md").write_text("Isi.")
    (folder / "satu.txt").write_text("Soal?\nA. a\nB. b\nANSWER: B")
    (folder / "dua.xml").write_text(qti(simple_item("A")))
    course = import_course(folder.parent, "kursus").course
    assert [each.key for each in course.quizzes.all()] == ["m/dua", "m/satu"]
    files = {"imsmanifest.xml": manifest({}, resource("q", "q.xml", kind="imsqti_xmlv1p2"))}
    zipped(tmp_path / "ujian.zip", files | {"q.xml": qti(simple_item("B"), title="Ujian")})
    assert import_course(tmp_path / "ujian.zip", "kursus").unpublished == []
    assert course.quizzes.filter(is_published=True).count() == 3
    assert import_course(folder / "dua.xml", "baru").course.quizzes.get().title == "Kuis iklan"
