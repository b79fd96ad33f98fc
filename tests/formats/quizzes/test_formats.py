"""Aiken, Moodle XML and QTI, and telling them apart. None of it needs a database."""

import re
from contextlib import suppress
from decimal import Decimal

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from content.questions import FULL, Answer, QuestionKind, number_answer, true_or_false
from formats.base.errors import LeftOutNote, UnreadableFile
from formats.quiz_reader import is_quiz_file, read_quiz_file
from formats.quizzes.quiz_file import QuizLocale, check_question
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
    simple_item,
)
from tests.formats.quizzes.gift import (
    contents,
    key,
    only,
    read,
    shown,
)
from tests.formats.quizzes.test_gift_samples import MOODLE_FILES

AIKEN = "Apa itu CPC?\nA. Biaya tayang\nB. Biaya klik\nANSWER: B\n"
TRUE = moodle_question("truefalse", moodle_answer(100, "true") + moodle_answer(0, "false"))


def refusal(source):
    with pytest.raises(UnreadableFile) as error:
        read(source)
    return str(error.value)


@pytest.mark.parametrize(
    "source",
    [
        AIKEN,
        AIKEN.replace("\n", "\r\n").encode("utf-16"),
        AIKEN.replace("\n", "\n\n"),
        "1. Apa itu CPC?\n  a) Biaya tayang\n  b)\xa0Biaya klik\nKunci jawaban : b.",
        "Apa itu CPC?\n(A) Biaya tayang\n(B) Biaya klik\nJawaban: B. Biaya klik",
    ],
)
def test_aiken_as_people_type_it(source):
    content = only(source)
    assert (content.kind, content.text) == (QuestionKind.SINGLE, "Apa itu CPC?")
    assert key(content) == {"Biaya tayang": 0, "Biaya klik": 100}


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("Satu?\nA. a\nB. b\n\n" + AIKEN, "Line 1: “Satu?”. Its choices are not followed"),
        (AIKEN + "\nDua?\nA. a\nB. b", "Line 6: “Dua?”. Its choices are not followed"),
        (AIKEN.replace("ANSWER: B", "ANSWER: C"), "“C” is not the letter"),
        (AIKEN.replace("ANSWER: B", "ANSWER: A. Biaya klik"), "is not the letter"),
        (AIKEN.replace("B.", "C."), "in the order A, B, C"),
        ("Soal?\nA. a\tC. c\nB. b\tD. d\nANSWER: A", "on its own line"),
        (AIKEN + "ANSWER: A", "Line 5"),
    ],
)
def test_a_doubtful_aiken_key_stops_the_file(source, cause):
    assert cause in refusal(source)


def test_aiken_with_a_heading_explanations_and_several_right_choices():
    second = "2. Mana yang <b>?\nA. x\nB. y\nC. Semua benar\nANSWER: A, B"
    quiz = read(f"// kkm: 80\nPilihlah jawaban.\n\n1. {AIKEN}Pembahasan: Per klik.\n{second}")
    first, last = (each.content for each in quiz.questions)
    stated = {"pass_mark": 80, "description": "Pilihlah jawaban.", "shuffles_choices": False}
    assert (quiz.settings, quiz.notes) == (stated, [])
    assert (first.text, first.feedback) == ("Apa itu CPC?", "Per klik.")
    assert (last.kind, shown(last.text)) == (QuestionKind.MULTIPLE, "Mana yang <b>?")
    assert key(last) == {"x": 50, "y": 50, "Semua benar": 0}


@pytest.mark.parametrize(
    ("name", "text", "is_quiz"),
    [
        ("a.txt", AIKEN, True),
        ("a.txt", "Benar? {T}\n\nSiapa? {=Ani ~Budi}", True),
        ("a.txt", moodle_xml(TRUE), True),
        ("a.xml", "\n<!-- ekspor -->" + qti(simple_item("A")), True),
        ("a.txt", "Iklan butuh biaya. " * 50 + "\n" + AIKEN, False),
        ("a.txt", 'Contoh kamus:\n\nharga = {"kopi": 5}\n\nif x { y = 1 }', False),
        ("a.txt", "Isi modul\nA. Pengantar\nB. Iklan", False),
        ("a.xml", "<sitemap/>", False),
    ],
)
def test_content_tells_a_quiz_from_a_lesson(tmp_path, name, text, is_quiz):
    (tmp_path / name).write_text(text)
    assert is_quiz_file(tmp_path / name) == is_quiz


@pytest.mark.parametrize(
    ("kind", "inner", "wanted", "answers"),
    [
        (
            "multichoice",
            moodle_answer(-25, "a") + moodle_answer(100, "b"),
            QuestionKind.SINGLE,
            (Answer("a", Decimal(-25)), Answer("b", FULL)),
        ),
        (
            "multichoice",
            "<single>false</single>" + moodle_answer(100, "a") + moodle_answer(-50, "b"),
            QuestionKind.MULTIPLE,
            (Answer("a", FULL), Answer("b", Decimal(-50))),
        ),
        (
            "truefalse",
            moodle_answer(100, "false", "<feedback><text>Ya</text></feedback>")
            + moodle_answer(0, "true"),
            QuestionKind.TRUE_FALSE,
            true_or_false(False, "Ya"),
        ),
        ("shortanswer", moodle_answer(100, "<b>*"), QuestionKind.SHORT, (Answer("<b>*", FULL),)),
        (
            "numerical",
            moodle_answer(100, "1.500", "<tolerance>0.1</tolerance>"),
            QuestionKind.NUMERIC,
            (number_answer(Decimal("1.5"), Decimal("0.1")),),
        ),
    ],
)
def test_moodle_xml_keys(kind, inner, wanted, answers):
    content = only(moodle_xml(moodle_question(kind, inner)))
    assert (content.kind, content.answers) == (wanted, answers)


@pytest.mark.parametrize(
    ("kind", "inner", "cause"),
    [
        ("essay", "", "essay"),
        ("cloze", "", "Cloze"),
        ("ddwtos", moodle_answer(100, "a"), "“ddwtos”"),
        ("multichoice", moodle_answer(0, "a") + moodle_answer(0, "b"), "No answer is marked"),
        ("multichoice", moodle_answer(100, '<img src="a">') + moodle_answer(0, "b"), "pictures"),
        ("truefalse", moodle_answer(100, "true") + moodle_answer(100, "false"), "true or false"),
        ("numerical", moodle_answer(100, "1,500"), "not a number"),
    ],
)
def test_what_moodle_xml_cannot_bring_is_named(kind, inner, cause):
    quiz = read(moodle_xml(TRUE, moodle_question(kind, inner, name="Sulit")))
    [note] = quiz.notes
    assert len(quiz.questions) == 1
    assert isinstance(note, LeftOutNote)
    assert re.match(f"Line 4: “Sulit”. Left out.*{cause}", note)


def test_points_keep_their_proportion():
    worth = (TRUE.replace("<name>", f"<defaultgrade>{e}</defaultgrade><name>") for e in (0.5, 1.5))
    assert [each.points for each in read(moodle_xml(*worth)).questions] == [1, 3]


def test_an_export_with_large_pictures_is_read_from_a_folder(tmp_path):
    heavy = TRUE.replace("</questiontext>", f"<file>{'A' * 3_000_000}</file></questiontext>")
    (tmp_path / "a.xml").write_text(moodle_xml(heavy))
    [entry] = read_quiz_file(tmp_path / "a.xml", QuizLocale("id", None)).questions
    assert entry.content.text == "Soal?"


SEVERAL = choices("a", "b", "c", size="Multiple")
RANGE = f"<and>{equal(4, test='vargte')}{equal(6, test='varlte')}</and>"


@pytest.mark.parametrize(
    ("response", "rules", "kind", "credits"),
    [
        (
            choices("a", "b"),
            rule(equal("a"), 0) + rule(equal("b"), 2),
            QuestionKind.SINGLE,
            [0, 100],
        ),
        (choices("a", "b"), rule(f"<not>{equal('a')}</not>"), QuestionKind.SINGLE, [0, 100]),
        (
            choices("a", "b"),
            rule(equal("a"), None) + rule(equal("b")),
            QuestionKind.SINGLE,
            [0, 100],
        ),
        (
            choices("a", "b"),
            rule(equal("a"), "SCORE.max") + rule("<other/>", 0),
            QuestionKind.SINGLE,
            [100, 0],
        ),
        (choices("False", "True"), rule(equal("False")), QuestionKind.TRUE_FALSE, [0, 100]),
        (
            SEVERAL,
            rule(f"<and>{equal('a')}<not>{equal('b')}</not>{equal('c')}</and>"),
            QuestionKind.MULTIPLE,
            [50, 0, 50],
        ),
        (
            SEVERAL,
            rule(equal("b"), 1, "Add") + rule(equal("c"), 1, "Subtract"),
            QuestionKind.MULTIPLE,
            [0, 100, -100],
        ),
        (
            BOX,
            rule(equal("x"), None) + rule(equal("y") + equal("z")),
            QuestionKind.SHORT,
            [0, 100, 100],
        ),
    ],
)
def test_a_qti_key_is_what_its_rules_reward(response, rules, kind, credits):
    content = only(qti(item(response, rules)))
    assert (content.kind, [each.credit for each in content.answers]) == (kind, credits)


def test_qti_numbers_stars_pairs_feedback_and_formulas():
    formula = 'Hitung <img class="equation_image" data-equation-content="x^2" src="/x">'
    pairs = "".join(choices("x", "y", "z", name=each, prompt=each) for each in "ab")
    said = rule("<other/>", None, feedback="umum") + rule(equal("a"), feedback="tepat")
    numeric, star, matching, choice = contents(
        qti(
            item(BOX, rule(f"<or>{equal(5)}{RANGE}</or>"), formula),
            item(BOX, rule(equal("a*b"))),
            item(pairs, rule(equal("y", "a"), 50, "Add") + rule(equal("x", "b"), 50, "Add")),
            item(choices("a", "b"), said, feedback=["umum", "tepat"]),
        )
    )
    assert (numeric.text, numeric.answers) == (
        "Hitung $x^2$",
        (number_answer(Decimal(5), Decimal(1)),),
    )
    assert key(star) == {"a\\*b": 100}
    assert [(e.text, e.match) for e in matching.answers] == [("a", "y"), ("b", "x"), ("", "z")]
    assert (choice.feedback, [each.feedback for each in choice.answers]) == ("umum", ["tepat", ""])


@pytest.mark.parametrize(
    ("response", "rules", "cause"),
    [
        (choices("a", "b"), "", "clearly"),
        (choices("a", "b"), rule(equal("c")), "clearly"),
        (choices("a", "b"), rule("<other/>"), "clearly"),
        (choices("a", "a"), rule(equal("a")), "clearly"),
        (SEVERAL, rule(f"<or>{equal('a')}{equal('b')}</or>"), "clearly"),
        (BOX, rule(equal(4, test="vargte")), "clearly"),
        (BOX, rule(f"<not>{RANGE}</not>" + equal(9, test="varlt")), "clearly"),
        (BOX, "", "essay"),
        (BOX + BOX, rule(equal("a")), "several gaps"),
        (choices("a", "b", size="Ordered"), rule(equal("a") + equal("b")), "ordering"),
    ],
)
def test_a_qti_key_is_never_guessed(response, rules, cause):
    quiz = read(qti(simple_item("Mudah"), item(response, rules)))
    assert [each.content.text for each in quiz.questions] == ["Mudah"]
    assert cause in quiz.notes[0]


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ('<!DOCTYPE quiz [<!ENTITY a "b">]><quiz>&a;</quiz>', "entities"),
        (moodle_xml(TRUE)[:-20], "cut short"),
        ("<quiz>" + "<a>" * 200, "too deeply nested"),
        ("<assessmentItem/>", "QTI 2"),
        ('<?xml version="1.0"?><html/>', "neither"),
        (moodle_xml(*[TRUE] * 201), "200 questions"),
    ],
    ids=range(6),
)
def test_bad_xml_is_refused_for_its_reason(source, cause):
    assert cause in refusal(source)


SOUND = [
    f"1. {AIKEN}Pembahasan: x\n\n2. {AIKEN}",
    moodle_xml(
        TRUE, moodle_question("numerical", moodle_answer(100, "5", "<tolerance>1</tolerance>"))
    ),
    qti(
        simple_item("A", points_possible=2), item(BOX, rule(RANGE)), item(SEVERAL, rule(equal("a")))
    ),
]
ODD = ["", "\n", "A. ", "ANSWER:", "-1", "0", "1e99", "NaN", "<", "<other/>", "1e-29", "\x00", "²"]


@settings(max_examples=300)
@given(st.sampled_from(SOUND), st.data())
def test_any_damage_gives_sound_questions_or_a_clear_error(source, data):
    pieces = re.findall(r"<\w+>[^<>]*</\w+>|\w+|\W", source) if data.draw(st.booleans()) else None
    pieces = pieces or re.findall(r"\w+|\W", source)
    for _change in range(data.draw(st.integers(1, 3))):
        place = data.draw(
            st.sampled_from([n for n, e in enumerate(pieces) if len(e) != 1 or e.isalnum()])
        )
        pieces[place] = data.draw(st.sampled_from(ODD + pieces))
    with suppress(UnreadableFile):
        for content in contents("".join(pieces)):
            check_question(content)


@pytest.mark.skipif(not MOODLE_FILES.is_dir(), reason="The sample files are not beside the project")
@pytest.mark.parametrize(
    ("name", "keys", "left_out"),
    [
        ("questions.aiken.txt", ["Martin Dougiamas", "True"], 0),
        ("multichoice.moodle.xml", ["![French flag](flag-france-5eac36f8.jpeg) French"], 0),
        ("shortanswer.moodle.xml", ["frog toad"], 0),
        ("match.moodle.xml", ["amphibian mammal amphibian insect"], 0),
        ("nested_categories.moodle.xml", ["true"] * 4, 1),
        ("canvas-cc.qti.xml", ["3", "false", "A B C"], 1),
        (
            "canvas-native.qti.xml",
            ["3", "false", "A B C", "Corolla Civic Lancer Model X, Escape, Impala", "33.33"],
            5,
        ),
    ],
)
def test_real_exports(name, keys, left_out):
    quiz = read((MOODLE_FILES / name).read_bytes())
    rows = (each.content.answers for each in quiz.questions)
    assert [" ".join(e.match or e.text for e in own if e.credit or e.match) for own in rows] == keys
    assert sum(isinstance(each, LeftOutNote) for each in quiz.notes) == left_out
