"""Quiz files in a course folder, and by upload."""

import pytest

from content.questions import QuestionKind
from courses.completion import record_read
from courses.models import Attempt, Course, Enrolment, Module, Question, Quiz, User
from courses.quizzes import attempts
from formats.base.errors import ImportRefused
from formats.folder.assignments import has_ending
from formats.quizzes.gift.writer import write_quiz
from pandu.demo.seed import COURSE_FOLDER
from tests.courses.folders import write
from tests.formats.quizzes.gift import read_quiz
from tests.formats.quizzes.test_gift_writer import CONVENTIONS
from tests.transfer.uploads import import_quiz
from transfer.exports.quizzes import quiz_file_of
from transfer.imports.pipeline import import_course

FILE = "01-dasar/kuis.gift"
ONE, TWO, THREE = "::A::Satu.{T}\n\n", "::B::Dua? {=a ~b}\n\n", "Tiga? {#3}\n\n"


@pytest.fixture
def load(db, tmp_path):
    """Change some files of a folder, import it or one of its files, and return the report."""
    write(tmp_path, {"course.yml": "language: id", "01-dasar/01-awal.md": "# Awal\n\nIsi."})

    def load(files, only="", **options):
        return "\n".join(import_course(write(tmp_path, files) / only, "kecil", **options).notes)

    return load


@pytest.fixture
def module(load):
    load({})
    return the(Module)


def the(model, **filters):
    course = "quiz__course__slug" if model is Question else "course__slug"
    return model.objects.get(**{course: "kecil"}, **filters)


def texts():
    return [each.text for each in the(Quiz).questions.all()]


def enrol():
    user = User.objects.create_user("siswa@kecil.example.com")
    Enrolment.objects.create(user=user, course=Course.objects.get(slug="kecil"))
    return user


def add_by_hand(quiz):
    question = Question(quiz=quiz, key="tangan", position=99)
    question.content = read_quiz(b"Tangan.{T}", quiz.course).questions[0].content
    question.save()


def test_a_plain_moodle_file_is_a_published_graded_quiz(load):
    report = load({FILE: ONE + "Ceritakan.{}\n\n" + TWO})
    quiz = the(Quiz)
    assert (quiz.key, quiz.title, quiz.module.key) == ("01-dasar/kuis", "Kuis: Dasar", "01-dasar")
    assert quiz.is_published
    assert quiz.is_graded
    assert texts() == ["Satu.", "Dua?"]
    assert f"{FILE}: Line 3: “Ceritakan.{{}}”. Left out: essay" in report


def test_importing_twice_changes_nothing(load):
    load({FILE: "// closes: 2027-05-15\n// review: never\n" + ONE + ONE + THREE + THREE})
    before = list(the(Quiz).questions.values())
    assert load({}) == ""
    assert list(the(Quiz).questions.values()) == before
    assert len(before) == 4


def test_a_changed_file_updates_in_place_and_leaves_attempts_alone(load):
    load({FILE: "// time limit: 5\n" + ONE + TWO})
    first = the(Question, name="A").pk
    attempt = attempts.start_attempt(enrol(), the(Quiz))
    attempts.record_responses(attempt.pk, {"1": ["0"]}, finish=True)
    before = Attempt.objects.values().get(pk=attempt.pk)
    report = load({FILE: "// pass mark: 90\n" + THREE + "::A::Baru.{F}"})
    assert "1 new and 1 changed; 1 removed" in report
    assert texts() == ["Tiga?", "Baru."]
    assert the(Question, name="A").pk == first
    assert (the(Quiz).pass_mark, the(Quiz).time_limit) == (90, None)
    assert Attempt.objects.values().get(pk=attempt.pk) == before
    assert before["score"] == 50


def test_edits_in_the_admin_are_kept_and_reported_unless_overwritten(load):
    load({FILE: ONE + TWO})
    quiz = the(Quiz)
    Quiz.objects.filter(pk=quiz.pk).update(pass_mark=50)
    quiz.questions.filter(name="A").update(text="Disunting.", position=5)
    add_by_hand(quiz)
    report = load({FILE: ONE + "::B::Baru? {=a ~b}\n\n" + THREE})
    assert (the(Quiz).pass_mark, texts()) == (50, ["Baru?", "Disunting.", "Tangan.", "Tiga?"])
    for kept in ("kept “pass_mark”", "“A”: kept “question”", "kept “order”", "“Tangan.”: kept"):
        assert kept in report
    load({}, overwrite=True)
    assert (the(Quiz).pass_mark, texts()) == (70, ["Satu.", "Baru?", "Tiga?", "Tangan."])


def test_an_edited_question_outlives_its_removal_from_the_file(load):
    load({FILE: ONE + TWO})
    the(Quiz).questions.filter(name="B").update(points=3)
    assert "“B”: kept" in load({FILE: ONE})
    assert texts() == ["Satu.", "Dua?"]
    load({}, overwrite=True)
    assert texts() == ["Satu."]


def test_a_quiz_is_unpublished_while_its_file_is_gone_and_holds_nobody_up(load):
    load({FILE: ONE})
    student = enrol()
    record_read(student, the(Module).lessons.get())
    assert student.module_progress.get().finished_at is None
    assert "unpublished" in load({FILE: None})
    assert not the(Quiz).is_published
    assert student.module_progress.get().finished_at
    load({FILE: ONE})
    assert the(Quiz).is_published


@pytest.mark.parametrize(
    ("broken", "cause"),
    [
        (TWO + "Soal {=a", "Line 3"),
        ("", "no question"),
        ("// title: Baru\n// opens: day 9\n// closes: day 8\n" + TWO, "close before it opens"),
    ],
)
def test_a_broken_quiz_is_skipped_and_its_earlier_version_stays(load, broken, cause):
    load({FILE: ONE})
    report = load({FILE: broken, "01-dasar/02-lanjut.md": "Isi."})
    assert f"{FILE} was skipped" in report
    assert cause in report
    assert (the(Quiz).title, the(Quiz).is_published, texts()) == ("Kuis: Dasar", True, ["Satu."])
    assert the(Module).lessons.count() == 2
    with pytest.raises(ImportRefused, match=cause):
        load({}, only=FILE)


def test_a_folder_with_only_a_quiz_is_a_module_in_its_place(load):
    settings = "title: Ujian Tengah\nrequires: 01-dasar"
    load({"02-ujian/Soal.GIFT.txt": ONE, "02-ujian/module.yml": settings, "03-akhir/a.md": "Isi."})
    quiz = the(Quiz, key="02-ujian/Soal")
    assert (quiz.module.title, quiz.module.position) == ("Ujian Tengah", 2)
    assert quiz.module.prerequisites.get().key == "01-dasar"


def test_importing_one_file_touches_only_that_quiz(load):
    load({FILE: ONE, "01-dasar/lain.gift": ONE})
    load({FILE: ONE + TWO, "01-dasar/lain.gift": None}, only=FILE)
    assert the(Quiz, key="01-dasar/kuis").questions.count() == 2
    assert the(Quiz, key="01-dasar/lain").is_published
    assert the(Module).lessons.get().published


def test_one_file_can_start_a_course(load):
    load({"tes-awal.gift": ONE}, only="tes-awal.gift")
    assert (the(Quiz).key, the(Quiz).title, texts()) == ("tes-awal", "Tes awal", ["Satu."])


def test_two_files_with_one_key_are_refused(load):
    with pytest.raises(ImportRefused, match="both the quiz 01-dasar/kuis"):
        load({FILE: ONE, f"{FILE}.txt": TWO})


def test_a_lesson_is_named_by_file_key_or_title(load):
    names = ["01-awal", "02-lain/01-awal.md", "awal", "hilang"]
    quiz = "".join(f"// lesson: {name}\n{ONE}" for name in names)
    report = load({FILE: quiz, "02-lain/01-awal.md": "# Lain\n\nIsi."})
    linked = list(the(Quiz).questions.values_list("lesson__key", flat=True))
    assert linked == ["01-dasar/01-awal", "02-lain/01-awal", "01-dasar/01-awal", None]
    assert "Line 11: “hilang” does not name exactly one lesson" in report


def test_uploading_again_updates_the_quiz_and_keeps_edits(module):
    [line] = import_quiz(module, "Tes 1.txt", (ONE + TWO).encode("utf-16"))
    assert "Quiz “Tes 1” (graded, published). Questions: 2" in line
    module.quizzes.update(time_limit=5)
    add_by_hand(the(Quiz))
    import_quiz(module, "Tes 1.gift", f"// attempts: 2\n{THREE}{ONE}".encode())
    assert texts() == ["Tiga?", "Satu.", "Tangan."]
    assert (the(Quiz).time_limit, the(Quiz).attempt_limit) == (5, 2)


@pytest.mark.parametrize("source", ["Soal {~a ~b}", "// review: after close\n" + ONE])
def test_a_refused_upload_saves_nothing(module, source):
    with pytest.raises(ImportRefused, match=r"kuis\.gift: "):
        import_quiz(module, "kuis.gift", source.encode())
    assert not module.quizzes.exists()


def test_a_matching_question_that_is_only_too_easy_is_imported_with_a_warning(module):
    report = import_quiz(module, "kuis.gift", b"Cocokkan {=a -> 1 =b -> 1}")
    assert texts() == ["Cocokkan"]
    assert "different matches" in report[1]


def test_each_demo_module_has_a_quiz_and_a_practice_quiz_on_its_own_lessons():
    entries = []
    for folder in (each.parent for each in COURSE_FOLDER.glob("*/module.yml")):
        for name, is_graded in [("kuis", True), ("latihan", False)]:
            quiz = read_quiz((folder / f"{name}.gift").read_bytes(), Course(language="id"))
            assert quiz.notes == []
            assert quiz.settings.get("is_graded", True) == is_graded
            lessons = {f.stem for f in folder.glob("*.md") if not has_ending(f.stem)}
            assert {each.lesson for each in quiz.questions} == lessons
            entries += quiz.questions
    assert {each.content.kind for each in entries} == set(QuestionKind)
    assert len({each.content.text for each in entries}) == len(entries)


def test_a_stored_quiz_comes_back_with_its_place_and_its_lessons(db, tmp_path):
    (tmp_path / "m").mkdir()
    for name in ("awal.md", "m/awal.md"):
        (tmp_path / name).write_text("Isi pelajaran.")
    (tmp_path / "m/a.gift").write_text(
        "// position: 9\n// hints first: no\n// lesson: /awal\nA {T}"
    )
    (tmp_path / "m/b.gift").write_text("// draft: yes\n// lesson: awal\nB {F}")
    course = import_course(tmp_path, "kursus").course
    before = {each.key: quiz_file_of(each) for each in course.quizzes.all()}
    assert before["m/a"].settings == {"title": "A", "position": 2, "hints_first": False}
    assert [before[key].questions[0].lesson for key in ("m/a", "m/b")] == ["/awal", "m/awal"]
    for key, quiz in before.items():
        (tmp_path / f"{key}.gift").write_text(write_quiz(quiz, CONVENTIONS))
    copy = import_course(tmp_path, "salinan").course
    assert {each.key: quiz_file_of(each) for each in copy.quizzes.all()} == before
