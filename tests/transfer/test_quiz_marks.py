"""An imported quiz marks as it did, on its page, and again after an export and an import."""

from decimal import Decimal

import pytest

from courses.models import Enrolment, Quiz
from formats.quizzes.quiz_file import SETTINGS
from tests.courses.folders import write
from tests.courses.quizzes.samples import Taker
from tests.formats.packages.samples import SLOT, Backup, tags, true_question, zipped
from tests.formats.packages.test_cartridge import canvas_quiz
from tests.formats.quizzes.exports import (
    BOX,
    choices,
    equal,
    item,
    moodle_answer,
    moodle_question,
    moodle_xml,
    qti,
    rule,
)
from transfer.exports.quizzes import export_quiz
from transfer.imports.pipeline import import_course

EXPORTED = "// title: Kuis\n// position: 1\n\n[markdown]"


def imported(tmp_path, files, slug="kecil", language="id"):
    folder = write(tmp_path / slug, {"course.yml": f"language: {language}", **files})
    return import_course(folder, slug).course.quizzes.get()


def copy_of(quiz, tmp_path):
    files = {"m/kuis.gift": export_quiz(quiz).decode()}
    return imported(tmp_path, files, "salinan", quiz.course.language)


@pytest.mark.parametrize("weight", [0, 3])
def test_a_weight_set_in_the_admin_outlasts_an_import_and_an_export(db, tmp_path, weight):
    quiz = imported(tmp_path, {"m/kuis.gift": "Benar? {T}"})
    Quiz.objects.update(weight=weight)
    import_course(tmp_path / "kecil", "kecil")
    quiz.refresh_from_db()
    assert (quiz.weight, copy_of(quiz, tmp_path).weight) == (weight, weight)


def test_every_field_that_an_editor_sets_has_a_place_in_a_quiz_file():
    editable = {field.name for field in Quiz._meta.fields if field.editable}
    assert editable - set(SETTINGS) == {"id", "module", "position", "title", "is_published"}


def shares_and_score(student, quiz, *answers):
    """Answer the questions in their order. Returns each one's points, and the score."""
    Enrolment.objects.get_or_create(user=student, course=quiz.course)
    taker = Taker(student)
    taker.start(quiz)
    contents = [question.content for question in quiz.questions.all()]
    review = taker.submit(dict(zip(contents, answers, strict=True))).context["review"]
    return [float(question.earned) for question in review.questions], review.score


def moodle(kind, text, rows, more=""):
    answers = "".join(moodle_answer(*row) for row in rows)
    return moodle_question(kind, more + answers, text)


def several(text, *credits):
    return moodle("multichoice", text, zip(credits, "abcd", strict=True), "<single>false</single>")


def canvas_several(text, right):
    tests = (equal(name) if name in right else f"<not>{equal(name)}</not>" for name in "abcd")
    rules, response = rule(f"<and>{''.join(tests)}</and>"), choices(*"abcd", size="Multiple")
    return item(response, rules, text, question_type="multiple_answers_question")


GIFT = """A {~%50%a ~%50%b ~c ~d}

B {~%50%a ~%50%b ~c ~d}

C {~%50%a ~%50%b ~%50%c ~%-100%d}

D {=a ~%-25%b}

E {#=%0%10:0 =10:2}

F {=%50%*a* =a}

G {=di rumah =%0%dirumah}

H {=10³}

I {~%33.3%a ~%33.3%b ~%33.3%c ~%-100%d}

Berapa juta? {#5}
"""
MOODLE = moodle_xml(
    several("A", 50, 50, 0, 0),
    several("B", 50, 50, 50, -100),
    several("C", *["33.33333"] * 3, -100),
    moodle("multichoice", "D", [(100, "a"), (-50, "b")]),
    moodle("numerical", "E", [(50, "10", tags(tolerance=2)), (100, "10")]),
    moodle("shortanswer", "F", [(100, "di rumah")]),
    moodle("shortanswer", "G", [(100, "True"), (50, "true")], tags(usecase=1)),
    moodle("shortanswer", "H", [(100, "Bali")]),
)
RANGE = equal(8, test="vargte") + equal(12, test="varlte")
ADDED = rule(equal("a"), 3, "Add") + rule(equal("b"), 1, "Add") + rule(equal("c"), 2, "Subtract")
QTI = qti(
    canvas_several("A", "abc"),
    canvas_several("B", "a"),
    item(choices(*"abc", size="Multiple"), ADDED, "C"),
    item(choices(*"ab"), rule(equal("a"), 4) + rule(equal("b"), -1), "D"),
    item(BOX, rule(equal(10), 0) + rule(RANGE), "E"),
)


@pytest.mark.parametrize(
    ("name", "source", "answers", "shares", "score"),
    [
        (
            "kuis.gift",
            GIFT,
            ["a c", "a b c", "a b", "b", "10", "a", "dirumah", "103", "a b c", "5 juta"],
            [0.5, 1, 1, -0.25, 0, 0.5, 0, 0, 1, 1],
            "47.5",
        ),
        (
            "kuis.xml",
            MOODLE,
            ["a c", "a b", "a b c", "b", "10", "dirumah", "true", "BALI"],
            [0.5, 1, 1, -0.5, 0.5, 0, 0.5, 1],
            "50",
        ),
        ("kuis.xml", QTI, ["a b c d", "a b", "a c", "b", "10"], [0.67, 0, 0.25, -0.25, 0], "13.33"),
        ("kuis.gift", "A {=a ~%-100%b}", ["b"], [-1], "0"),
        ("kuis.gift", EXPORTED + "A {~%100%a ~%100%b ~c ~d}", ["a b c"], [0.5], "50"),
    ],
    ids=["gift", "moodle", "qti", "only-a-penalty", "export-without-scoring"],
)
def test_marks_are_those_of_the_source(student, tmp_path, name, source, answers, shares, score):
    quiz = imported(tmp_path, {f"m/{name}": source})
    assert quiz.review == "when_done"
    Quiz.objects.filter(pk=quiz.pk).update(review="at_once")
    quiz.refresh_from_db()
    for version in (quiz, copy_of(quiz, tmp_path)):
        assert shares_and_score(student, version, *answers) == (shares, Decimal(score))


@pytest.mark.parametrize(("language", "score"), [("id", 100), ("en", 50)])
def test_a_number_is_read_in_the_courses_language(student, tmp_path, language, score):
    quiz = imported(tmp_path, {"m/kuis.gift": "Berapa? {#=1500 =%50%1.5}"}, language=language)
    assert shares_and_score(student, quiz, "1.500")[1] == score


def backup(tmp_path, grades=None, **stated):
    package = Backup().section(1, 1).add("quiz", 1, "Ujian", SLOT, **stated)
    package.files["activities/quiz_1/grades.xml"] = f"<a>{tags(**grades or {})}</a>"
    package.files["questions.xml"] = (
        f'<a><question_category id="1"><questions>{true_question(1, "Soal")}</questions>'
        "</question_category></a>"
    )
    return package.save(tmp_path)


def cartridge(tmp_path, **stated):
    return zipped(tmp_path / "a.imscc", canvas_quiz(**stated))


@pytest.mark.parametrize(
    ("package", "stated", "wanted", "notes"),
    [
        (backup, {}, ("highest", None, False, "when_done"), ["no pass mark"]),
        (
            backup,
            {"grademethod": 2, "delay1": 1800, "delay2": 1800, "reviewrightanswer": 0x1110},
            ("mean", 30, False, "at_once"),
            [],
        ),
        (
            backup,
            {"grademethod": 3, "delay1": 60, "delay2": 600, "preferredbehaviour": "interactive"},
            ("first", 1, False, "when_done"),
            ["waits between attempts", "several tries"],
        ),
        (
            backup,
            {"grademethod": 4, "reviewrightanswer": 0, "grades": {"gradepass": 2, "grademax": 3}},
            ("last", None, True, "never"),
            ["rounded down to 66"],
        ),
        (cartridge, {"scoring_policy": "keep_average"}, ("mean", None, False, "when_done"), []),
        (
            cartridge,
            {"scoring_policy": "keep_latest", "show_correct_answers": "true"},
            ("last", None, False, "at_once"),
            [],
        ),
    ],
)
def test_a_packages_settings_are_kept_or_reported(db, tmp_path, package, stated, wanted, notes):
    report = import_course(package(tmp_path, **stated), "kecil")
    quiz = report.course.quizzes.get(title="Ujian")
    for stored in (quiz, copy_of(quiz, tmp_path)):
        assert (
            stored.grade_method,
            stored.wait_minutes,
            stored.is_required,
            stored.review,
        ) == wanted
        assert stored.pass_mark > 0
    assert [note for note in notes if note not in "\n".join(report.notes)] == []
