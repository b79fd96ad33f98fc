"""The GIFT reader, which needs no database."""

from datetime import datetime
from decimal import Decimal
from zoneinfo import ZoneInfo

import pytest

from content.questions import (
    FULL,
    Answer,
    QuestionContent,
    QuestionKind,
    Scoring,
    number_answer,
    true_or_false,
)
from formats.base.errors import UnreadableFile
from tests.formats.quizzes.gift import (
    contents,
    key,
    only,
    read,
    shown,
)

WIB = ZoneInfo("Asia/Jakarta")


def refusal(source):
    with pytest.raises(UnreadableFile) as error:
        read(source)
    return str(error.value)


@pytest.mark.parametrize(
    ("answers", "kind", "credits"),
    [
        ("~a =b ~%25%c", QuestionKind.SINGLE, {"a": 0, "b": 100, "c": 25}),
        ("a =b ~%-50%c", QuestionKind.SINGLE, {"a": 0, "b": 100, "c": -50}),
        ("~%50%a ~%50%b ~%-100%c ~d", QuestionKind.MULTIPLE, {"a": 50, "b": 50, "c": -100, "d": 0}),
        ("=%50%a =%50,0%b ~c", QuestionKind.MULTIPLE, {"a": 50, "b": 50, "c": 0}),
        ("~%100%a ~b", QuestionKind.MULTIPLE, {"a": 100, "b": 0}),
        ("=50% ~25%", QuestionKind.SINGLE, {"50%": 100, "25%": 0}),
        ("=a -> b ~c", QuestionKind.SINGLE, {"a -> b": 100, "c": 0}),
        ("T", QuestionKind.TRUE_FALSE, {"true": 100, "false": 0}),
        (" false ", QuestionKind.TRUE_FALSE, {"true": 0, "false": 100}),
        ("Benar", QuestionKind.TRUE_FALSE, {"true": 100, "false": 0}),
        ("=True", QuestionKind.SHORT, {"True": 100}),
        ("Jakarta", QuestionKind.SHORT, {"Jakarta": 100}),
        ("=iklan* =%50%a\\*b", QuestionKind.SHORT, {"iklan*": 100, "a\\*b": 50}),
        ("=$this->nama", QuestionKind.SHORT, {"$this->nama": 100}),
        ("=a#x -> y =b", QuestionKind.SHORT, {"a": 100, "b": 100}),
        ("=a#x → y =b#x → z", QuestionKind.SHORT, {"a": 100, "b": 100}),
    ],
)
def test_the_answers_decide_the_kind(answers, kind, credits):
    content = only(f"Soal? {{{answers}}}")
    assert (content.kind, content.text, key(content)) == (kind, "Soal?", credits)


@pytest.mark.parametrize(
    ("answer", "value", "tolerance"),
    [
        ("1822", "1822", "0"),
        ("3.14:0.005", "3.14", "0.005"),
        ("-5..-1", "-3", "2"),
        ("1…2", "1.5", "0.5"),
        ("−2,5 ± 0,1", "-2.5", "0.1"),
        ("0,125", "0.125", "0"),
        ("1.500.000", "1500000", "0"),
        ("1,500.25", "1500.25", "0"),
        ("1.5E3:1.0E-5", "1500", "0.00001"),
    ],
)
def test_numbers(answer, value, tolerance):
    assert only(f"Berapa? {{#{answer}}}").answers == (
        number_answer(Decimal(value), Decimal(tolerance)),
    )


def test_a_numeric_question_has_several_answers_and_feedback_for_any_other():
    right, close, other = only("Kapan? {#=1822:0#Ya =%50%1822:2#Hampir ~#Bukan}").answers
    assert (right.credit, right.feedback) == (100, "Ya")
    assert (close.credit, close.tolerance, close.feedback) == (50, 2, "Hampir")
    assert (other.credit, other.tolerance, other.feedback) == (0, 10**19, "Bukan")


@pytest.mark.parametrize("arrow", ["->", " --> ", " → ", " –> "])
def test_matching_with_a_decoy(arrow):
    content = only("Cocokkan. {=Microsoft>C# =Apple>Swift =>Go}".replace(">", arrow))
    pairs = [(each.text, each.match) for each in content.answers]
    assert pairs == [("Microsoft", "C#"), ("Apple", "Swift"), ("", "Go")]


def test_true_or_false_gives_the_feedback_for_a_wrong_answer_first():
    expected = QuestionContent(
        QuestionKind.TRUE_FALSE,
        "Bumi datar.",
        true_or_false(False, "Ya", "Bukan"),
        "Bulat",
        Scoring.GIFT,
    )
    assert only("Bumi datar.{F#Bukan#Ya####Bulat}") == expected


def test_title_comments_category_and_missing_word():
    source = "$CATEGORY: a/b\n\n// {x}\n::Soal\\: {1}::Ibu kota {\n// =x\n=Bandung ~Bogor} itu."
    [entry] = read(source).questions
    assert (entry.line, entry.name, entry.content.text) == (4, "Soal: {1}", "Ibu kota _____ itu.")
    assert key(entry.content) == {"Bandung": 100, "Bogor": 0}


@pytest.mark.parametrize(
    ("source", "seen"),
    [
        (r"d \= \{'a'\: 1\} \~ \# C\:\\new\nbaris", "d = {'a': 1} ~ # C:\\new\nbaris"),
        ("2*3*4 dan __init__", "2*3*4 dan __init__"),
        ("*a\nb*", "*a\nb*"),
        ("Apa guna <title> dan <br>?", "Apa guna <title> dan <br>?"),
        ("x &lt; y & z", "x < y & z"),
        ("[1, 2] adalah list", "[1, 2] adalah list"),
        ("1. Apa itu\n2. CTA", "1. Apa itu\n2. CTA"),
        ("List<T> <b>tebal</b>\nya", "List<T> <strong_open>tebal<tag_close>\nya"),
        ("[plain]<b>a</b> &lt;\n  b", "<b>a</b> &lt;\n\xa0\xa0b"),
        ("[html]<p>a\n*b*<script>x()</script></p>", "a *b*"),
        ("[markdown]`a` *b*", "<code_inline> <em_open>b<tag_close>"),
        (r"Hitung \(x_1^2\) dan $$y$$", "Hitung <math_inline> dan <math_inline>"),
        ("1945.", "1945."),
        ("a.1" * 50 + "*", "a.1" * 50 + "*"),
        ("Harga $5 dan $10", "Harga $5 dan $10"),
    ],
)
def test_text_looks_as_its_format_says(source, seen):
    assert shown(only(source + "{T}").text) == seen


def test_answers_have_their_questions_format_unless_they_name_one():
    assert list(key(only("[markdown]Mana? {=*a* ~[plain]*b*}"))) == ["*a*", "\\*b\\*"]


QUESTIONS = ["::A::Kafé “Senja” buka? {\n=ya#Benar\n~tidak\n}", "Dua {=tiga} empat.", "Lima? {#5}"]
CLEAN = "// title: Kafé\n" + "\n\n".join(QUESTIONS) + "\n"


@pytest.mark.parametrize(
    "saved",
    [
        CLEAN.encode("utf-8-sig"),
        CLEAN.encode("utf-16"),
        f"\ufeff{CLEAN}".encode("utf-16-be"),
        CLEAN.encode("cp1252"),
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        CLEAN.replace("\n", " \t\n"),
        CLEAN.replace("\n", "\n\n"),
        CLEAN.replace("\n\n", "\n"),
        CLEAN.replace(" ", "\xa0"),
        CLEAN.replace(" {\n", "\n\n{\n"),
        CLEAN.replace("::A::", "::A::\n\n"),
        CLEAN.replace("{#5}", "{#5} // lima").replace("Dua", "D\x00ua"),
        CLEAN.replace("title: Kafé", "Judul : “Kafé”"),
    ],
    ids=range(14),
)
def test_a_file_as_people_save_it_reads_like_a_clean_one(saved):
    assert contents(saved) == [only(each) for each in QUESTIONS]
    assert (read(saved).settings, read(saved).notes) == ({"title": "Kafé"}, [])


@pytest.mark.parametrize(
    ("source", "remark"),
    [
        ("Ceritakan. {}", "essay"),
        ("Ceritakan. {####Bebas}", "essay"),
        ("Bacalah dahulu.", "description"),
        ("Isi {1:SHORTANSWER:=a} dan {1:SA:=b}", "Cloze"),
        ('Mana? {=<img src\\="a.png"> ~<img src\\="b.png">}', "depends on pictures"),
    ],
)
def test_an_unsupported_question_is_left_out_and_reported(source, remark):
    quiz = read(f"Satu.{{T}}\n\n::Kedua::{source}\n\nTiga.{{F}}")
    assert [each.content.text for each in quiz.questions] == ["Satu.", "Tiga."]
    [note] = quiz.notes
    assert note.startswith("Line 3: “Kedua”")
    assert remark in note


@pytest.mark.parametrize(
    ("source", "remark"),
    [
        ("Berapa? {#80.000}", "For thousands, write 80000"),
        ("Mana? {=a =b ~c}", "any one of them earns full marks"),
        ('[html]Apa ini? <img src\\="a.png">{=a}', "pictures, sound or video are not imported"),
        ("Cocokkan {=a -> 1#Bagus =b -> 2}", "A pair has no feedback"),
        ("// pass mrk: 80\nSoal.{T}", "Did you mean “pass mark”?"),
        ("Satu.{T}\n\n// attempts: 2\nDua.{T}", "above the first question"),
        ("$CATEGORY: a\nSatu.{T}\n$CATEGORY: b\nDua.{T}", "went into one quiz"),
    ],
)
def test_what_may_not_mean_what_its_author_thinks_is_reported(source, remark):
    [note] = read(source).notes
    assert remark in note


def test_an_equals_sign_inside_a_line_does_not_make_another_right_answer():
    quiz = read("Berapa? {\n=4#Karena 2 + 2 = 4\n~x=5\n}")
    assert quiz.questions[0].content.answers == (
        Answer("4", FULL, "Karena 2 + 2 = 4"),
        Answer("x=5"),
    )
    assert "read as text" in quiz.notes[0]
    assert key(only("Siapa? {\n=a =b\n=c\n}")) == {"a": 100, "b": 100, "c": 100}


def test_an_equals_sign_in_the_feedback_of_a_lone_number_is_text():
    assert only("Berapa? {#4#Karena 2 + 2 = 4}").answers[0].feedback == "Karena 2 + 2 = 4"


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("Soal {=a ~b", "never closed"),
        ("Soal =a ~b}", "closes nothing"),
        ("Soal } =a {", "closes nothing"),
        ("A {=x} dan\nB {=y}", "more than one pair"),
        ("Isi {=x}\ndan {=y}", "more than one pair"),
        ("Soal {~a ~b}", "No answer is marked as right"),
        ("Soal {=a ~}", "An answer has no text"),
        ("Soal {=a ~a}", "twice"),
        ("Soal {~%150%a ~b}", "between -100 and 100"),
        ("Soal {=a -> 1 =b}", "“b” has no “->”"),
        ("Soal {=a -> 1 =a -> 2}", "twice"),
        ("Soal {#tujuh}", "“tujuh” is not a number"),
        ("Soal {#NaN}", "not a number"),
        ("Soal {#1e99}", "not a number"),
        ("Soal {#1,500}", "Write 1500 or 1.500"),
        ("Soal {#}", "No answer"),
        ("{T}", "no text"),
        ("Soal {" + "~a" * 21 + "}", "20 answers"),
        ("a" * 10_001 + "{T}", "10000 characters"),
        ("[html]" + "<div>" * 500 + "a{T}", "too deeply nested"),
        ("// points: 0\nSoal.{T}", "from 1 to 100"),
    ],
    ids=lambda value: value[:24],
)
def test_a_broken_question_is_named_by_line_and_cause(source, cause):
    [message] = refusal(f"Satu.{{T}}\n\n{source}\n\nTiga.{{F}}").splitlines()
    assert message.startswith("Line 3: ")
    assert cause in message


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("", "no question"),
        ("Ceritakan.{}", "essay"),
        ("Soal.{T}\n\n" * 201, "200 questions"),
        ("Soal.{T}" + "\n" * 10_001, "10000 lines"),
        ("Soal.{T}" + " " * 500_000, "500000 characters"),
        ("Soal.{~a}\n\n" * 12, "Further faults: 2"),
        ("a" * (2 * 1024 * 1024 + 1), "2 MB"),
        (bytes(range(256)) * 4, "not text"),
        ("{\\rtf1 Soal.\\{T\\}}", "rich text"),
    ],
    ids=range(9),
)
def test_a_file_that_makes_no_quiz_is_refused(source, cause):
    assert cause in refusal(source)


@pytest.mark.parametrize(
    ("line", "stated"),
    [
        ("title: Kuis #1: dasar", {"title": "Kuis #1: dasar"}),
        ("Pass_Mark: 80%", {"pass_mark": 80}),
        ("batas waktu: 1,5 jam", {"time_limit": 90}),
        ("time limit: 5", {"time_limit": 5}),
        ("attempts: unlimited", {"attempt_limit": None}),
        ("jeda percobaan: 2 jam", {"wait_minutes": 120}),
        ("Metode nilai: rata-rata", {"grade_method": "mean"}),
        ("Bobot: 0", {"weight": 0}),
        ("must pass: no", {"is_required": False}),
        ("latihan: ya", {"is_graded": False}),
        ("draft: true", {"is_published": False}),
        ("review: after close", {"review": "after_close"}),
        ("shuffle: questions", {"shuffles_questions": True, "shuffles_choices": False}),
        ("opens: day 8", {"opens_day": 8, "opens_at": None}),
        ("opens: 3 Mei 2027", {"opens_day": None, "opens_at": datetime(2027, 5, 3, tzinfo=WIB)}),
        (
            "tutup: 15 Mei 2027 14.30 WITA",
            {"closes_day": None, "closes_at": datetime(2027, 5, 15, 13, 30, tzinfo=WIB)},
        ),
        (
            "closes: 2027-05-15",
            {"closes_day": None, "closes_at": datetime(2027, 5, 15, 23, 59, 59, tzinfo=WIB)},
        ),
        ("question: 44  name: Soal", {}),
    ],
)
def test_settings_stand_in_comments(line, stated):
    quiz = read(f"// {line}\n\nSoal.{{T}}")
    assert (quiz.settings, quiz.notes) == (stated, [])


@pytest.mark.parametrize(
    "line", ["pass mark: 101", "opens: besok", "closes: day 0", "time limit: 1:30", "graded: yes"]
)
def test_a_wrong_or_contradicting_setting_is_refused(line):
    assert refusal(f"// practice: yes\n// {line}\nSoal.{{T}}").startswith(f"Line 2: “{line}”")


def test_a_lesson_and_points_belong_to_one_question():
    source = "// lesson: a\n\nA.{T}\n// points: 3\nB.{T}\n\nC.{T}\n// lesson: c\n\nD.{T}"
    stated = [(each.lesson, each.points) for each in read(source).questions]
    assert stated == [("a", 1), ("", 3), ("c", 1), ("", 1)]
