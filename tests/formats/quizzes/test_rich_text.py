"""Formulas, raised and struck text and pictures in questions, from each format."""

import base64
from datetime import UTC

import pytest

from courses.quizzes.markdown import render_choice, render_text
from formats.quiz_reader import read_quiz_file
from formats.quizzes.quiz_file import QuizLocale
from tests.courses.folders import picture, write
from tests.formats.packages import reader
from tests.formats.packages.samples import (
    SLOT,
    Backup,
    manifest,
    resource,
    tags,
    zipped,
)
from tests.formats.quizzes.exports import (
    choices,
    equal,
    item,
    moodle_answer,
    moodle_question,
    moodle_xml,
    qti,
    rule,
)
from tests.formats.quizzes.gift import only, read

RICH = (
    "Berapa <math><mfrac><mn>3</mn><mn>4</mn></mfrac></math> dari 2<sup>3</sup> "
    "H<sub>2</sub>O, bukan <del>lima</del>?"
)
ONE, TWO = picture((4, 2)), picture((2, 4))


def shown(quiz):
    """The content of the pictures that the question and its first choice show."""
    [entry] = quiz.questions
    texts = entry.content.text, entry.content.answers[0].text
    return [p.content for text in texts for name, p in quiz.pictures.items() if f"({name})" in text]


@pytest.mark.parametrize(
    "source",
    [
        f"{RICH} {{={RICH} ~b ####{RICH}}}",
        moodle_xml(
            moodle_question(
                "multichoice",
                moodle_answer(100, RICH)
                + moodle_answer(0, "b")
                + f"<generalfeedback><text><![CDATA[{RICH}]]></text></generalfeedback>",
                RICH,
            )
        ),
        qti(item(choices("ya", "b"), rule(equal("ya")), RICH, feedback=["general_fb"]))
        .replace('plain">ya<', f'html"><![CDATA[{RICH}]]><')
        .replace('plain">general_fb<', f'html"><![CDATA[{RICH}]]><'),
    ],
    ids=["gift", "moodle", "qti"],
)
def test_formulas_and_raised_and_struck_text_reach_the_page(source):
    content = only(source)
    pages = render_text(content.text), render_text(content.feedback)
    for page in (*pages, render_choice(content.answers[0].text)):
        assert "<mfrac><mrow><mn>3</mn></mrow><mrow><mn>4</mn></mrow></mfrac>" in page
        assert "2<sup>3</sup> H<sub>2</sub>O, bukan <s>lima</s>?" in page


def test_match_keeps_its_power():
    content = only("Cocokkan {=juta -> 10<sup>6</sup> =ribu -> 10<sup>3</sup>}")
    assert [pair.match for pair in content.answers] == ["10⁶", "10³"]


@pytest.mark.parametrize(
    ("source", "remark"),
    [
        ("Bahasa? {=C# ~Java}", "“C#”, the “#” starts feedback. To show it, write “\\#”"),
        ("Tagar? {=Pakai #kopi ~Tanpa}", "“Pakai #kopi”, the “#” starts feedback"),
        ("Apa guna tag <br> di HTML? {=Baris ~Tabel}", "write “&lt;br&gt;”"),
        ("// drfat: ya\nBenar? {T}", "“drfat” was read as “draft”"),
    ],
)
def test_what_gift_takes_for_syntax_is_reported(source, remark):
    [note] = read(source).notes
    assert remark in note


def test_the_advice_on_syntax_works():
    quiz = read("Apa guna &lt;br&gt;? {=C\\# ~Java #Bukan yang ini.}")
    [content], notes = [entry.content for entry in quiz.questions], quiz.notes
    assert "&lt;br&gt;" in render_text(content.text)
    assert (render_choice(content.answers[0].text), notes) == ("C#", [])


def embedded(content):
    return f'<file name="a b.png" path="/">{base64.b64encode(content).decode()}</file>'


@pytest.mark.parametrize(
    "source",
    [
        "[markdown]Ini? ![](img/a%20b.png) {=![](c.png) ~b}",
        'Ini? <img src\\="img/a b.png"> {=<img src\\="@@PLUGINFILE@@/c.png"> ~b}',
        moodle_xml(
            moodle_question(
                "multichoice",
                moodle_answer(100, '<img src="@@PLUGINFILE@@/a%20b.png">', embedded(TWO))
                + moodle_answer(0, "b"),
                '<img src="@@PLUGINFILE@@/a%20b.png">',
            ).replace("</questiontext>", f"{embedded(ONE)}</questiontext>")
        ),
        qti(
            item(
                choices("ya", "b"),
                rule(equal("ya")),
                f'<img src="data:image/png;base64,{base64.b64encode(ONE).decode()}">',
            )
        ).replace('<mattext texttype="text/plain">ya</mattext>', '<matimage uri="c.png"/>'),
    ],
    ids=["markdown", "html", "moodle", "qti"],
)
def test_pictures_come_with_a_quiz_file(tmp_path, source):
    write(tmp_path, {"kuis.txt": source, "img/a b.png": ONE, "c.png": TWO})
    quiz = read_quiz_file(tmp_path / "kuis.txt", QuizLocale("id", UTC))
    assert shown(quiz) == [ONE, TWO]
    assert not [note for note in quiz.notes if "pictures" in note]


@pytest.mark.parametrize(
    "address", ["../luar.png", "kuis.gift", "a%00.png", "https://a.test/a.png"]
)
def test_picture_that_is_outside_or_is_none_is_reported(tmp_path, address):
    write(tmp_path, {"luar.png": ONE, "m/kuis.gift": f"[markdown]Ini? ![]({address}) {{T}}"})
    quiz = read_quiz_file(tmp_path / "m/kuis.gift", QuizLocale("id", UTC))
    assert (quiz.pictures, len(quiz.notes)) == ({}, 1)


def test_pictures_come_from_a_moodle_backup(tmp_path):
    image = '<img src="@@PLUGINFILE@@/a.png">'
    answers = "".join(
        f'<answer id="{n}">{tags(answertext=text, answerformat=1, fraction=share)}</answer>'
        for n, text, share in [(5, image, 1), (6, "b", 0)]
    )
    backup = Backup("activity").add("quiz", 1, "Ujian", SLOT, intro=image)
    backup.files["questions.xml"] = (
        '<a><question_category id="7"><questions><question id="1">'
        f"{tags(questiontext=image, questiontextformat=1, qtype='multichoice')}"
        f"<plugin><answers>{answers}</answers></plugin></question></questions>"
        "</question_category></a>"
    )
    backup.file(9, "question", "questiontext", "a.png", ONE, item=1)
    backup.file(9, "question", "answer", "a.png", TWO, item=5)
    backup.file(1, "mod_quiz", "intro", "a.png", picture((3, 3)))
    quiz = reader.read(backup.save(tmp_path)).quizzes["Ujian"]
    assert (shown(quiz), len(quiz.pictures)) == ([ONE, TWO], 3)


def test_pictures_come_from_a_cartridge(tmp_path):
    text = 'Ini? <img src="$IMS-CC-FILEBASE$/a.png?canvas_download=1">'
    quiz = resource("Ujian", "q/a.xml", kind="imsqti_xmlv1p2/imscc_xmlv1p1/assessment")
    files = {
        "imsmanifest.xml": manifest({"A": ["Ujian"]}, quiz, resource("p", "web_resources/a.png")),
        "q/a.xml": qti(item(choices("ya", "b"), rule(equal("ya")), text)),
        "web_resources/a.png": ONE,
    }
    found = reader.read(zipped(tmp_path / "a.imscc", files))
    assert shown(found.quizzes["Ujian"]) == [ONE]
    assert "a.png" not in found.notes
