"""The GIFT reader on generated questions, and on Moodle's own files."""

import re
from contextlib import suppress
from decimal import Decimal

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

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
from tests.paths import DATA

MOODLE_FILES = DATA / "files" / "quiz"
PIECES = [*"{}=~#%:\\\n 1a,", "::", "->", "..", "####", "//", "\n\n", "[html]", "<b>", "// opens:"]

words = st.text("abé7:#={}~\\/.,*_%", min_size=1, max_size=6).map("x{}".format)
lines = st.lists(words, min_size=1, max_size=3).map(" ".join)
texts = st.lists(lines, min_size=1, max_size=2).map("\n".join)
feedback = st.just("") | texts
numbers = st.decimals(0, 10**6, places=2)


def escaped(text):
    return re.sub(r"[:#={}~\\]", r"\\\g<0>", text).replace("\n", "\\n")


@st.composite
def written(draw):
    """A question, and how Moodle would export it."""
    kind, text, general = draw(st.sampled_from(QuestionKind)), draw(texts), draw(feedback)
    items = draw(st.lists(lines, min_size=2, max_size=4, unique=True))
    credits = [FULL, *(Decimal(draw(st.integers(0, 99))) for _ in items[1:])]
    answers = [Answer(item, c, draw(feedback)) for item, c in zip(items, credits, strict=True)]
    if kind == QuestionKind.TRUE_FALSE:
        is_true, right, wrong = draw(st.booleans()), draw(feedback), draw(feedback)
        answers = true_or_false(is_true, right, wrong)
        rows = [f"{str(is_true).upper()}#{escaped(wrong)}#{escaped(right)}"]
    elif kind == QuestionKind.MATCHING:
        answers = [Answer(a, match=b) for a, b in zip(items, items[::-1], strict=True)]
        rows = [f"={escaped(a.text)} -> {escaped(a.match)}" for a in answers]
    elif kind == QuestionKind.NUMERIC:
        answers = [
            number_answer(draw(numbers), draw(numbers), a.credit, a.feedback) for a in answers
        ]
        rows = [
            "#",
            *(f"=%{a.credit}%{a.text}:{a.tolerance}#{escaped(a.feedback)}" for a in answers),
        ]
    else:
        marks = {
            QuestionKind.SINGLE: "=~~~",
            QuestionKind.MULTIPLE: "~~~~",
            QuestionKind.SHORT: "====",
        }[kind]
        rows = [
            f"{mark}%{a.credit}%{escaped(a.text)}#{escaped(a.feedback)}"
            for mark, a in zip(marks, answers, strict=False)
        ]
    body = draw(st.sampled_from([" ", "\n\t"])).join([*rows, f"####{escaped(general)}"])
    source = f"::{escaped(draw(lines))}::[markdown]{escaped(text)}{{{body}}}"
    return QuestionContent(kind, text, tuple(answers), general, Scoring.GIFT), source


@settings(max_examples=60)
@given(st.lists(written(), min_size=1, max_size=3), st.sampled_from(["\n", "\n\n", "\r\n\r\n"]))
def test_what_is_written_is_read_back(questions, gap):
    assert contents(gap.join(source for _, source in questions)) == [each for each, _ in questions]


@given(st.lists(st.text("ab1 *_`$<>[]()!&;|+-.=#:~", max_size=8), min_size=1, max_size=2))
def test_plain_text_is_never_taken_for_markup(rows):
    text = "\n".join(" ".join(row.split()) or "a" for row in rows).replace("$$", "$")
    assert shown(only(f"[plain]{escaped(text)}{{T}}").text) == text


@settings(max_examples=300)
@given(st.lists(st.sampled_from(PIECES), max_size=12).map("".join), st.sampled_from(["", "#"]))
def test_any_text_gives_questions_or_a_cause(text, start):
    for source in (text, f"Soal {{{start}{text}}}"):
        with suppress(UnreadableFile):
            assert read(source).questions


@pytest.mark.skipif(not MOODLE_FILES.is_dir(), reason="Moodle's sample files are absent")
class TestMoodlesOwnFiles:
    def read(self, name):
        return read((MOODLE_FILES / f"{name}.gift.txt").read_bytes(), "en")

    def test_examples(self):
        quiz = self.read("examples")
        letters = dict(zip(QuestionKind, "cmtsnp", strict=True))
        kinds = "".join(letters[each.content.kind] for each in quiz.questions)
        assert kinds == "cctsn" + "ccccssttppnnnnnsccsstccsmmcc" + "cctsnp" + "ccsn"
        assert quiz.notes == []
        escapes = {shown(text): credit for text, credit in key(quiz.questions[32].content).items()}
        assert escapes == {**dict.fromkeys("~=#{}", 0), "\\": 100}
        assert quiz.questions[16].content.answers == quiz.questions[17].content.answers

    def test_an_export_with_a_category(self):
        pairs, choice, short, statement = (e.content for e in self.read("in_category").questions)
        assert [bool(each.text) for each in pairs.answers] == [True] * 4 + [False]
        assert list(key(choice).values()) == [0, 100, 0, 0]
        assert "](http://" in choice.text
        assert (short.kind, list(key(short).values())) == (QuestionKind.SHORT, [100])
        assert statement.answers == true_or_false(True)
        assert "<" not in statement.text

    def test_windows_1252_with_essays(self):
        quiz = self.read("windows-1252")
        [entry] = quiz.questions
        assert len(entry.content.answers) == 3
        assert "ö" in entry.content.answers[0].text
        assert [each.split(":")[0] for each in quiz.notes if "essay" in each] == [
            "Line 6",
            "Line 10",
        ]
