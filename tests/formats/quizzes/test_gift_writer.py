"""What is written as GIFT reads back the same."""

from datetime import UTC, datetime
from decimal import Decimal
from zoneinfo import ZoneInfo

from hypothesis import given, settings
from hypothesis import strategies as st

from content.questions import (
    FULL,
    Answer,
    GradeMethod,
    QuestionContent,
    QuestionKind,
    ReviewTime,
    Scoring,
    number_answer,
    question_problems,
    true_or_false,
)
from courses.models import Quiz
from formats.quizzes.gift.reader import read_gift
from formats.quizzes.gift.writer import write_quiz
from formats.quizzes.quiz_file import QuestionEntry, QuizFile, QuizLocale
from text.clean import clean

CONVENTIONS = QuizLocale("id", ZoneInfo("Europe/Amsterdam"))
PIECES = [
    *"aZ7 \n\t\xa0\u200b\u3000:#={}~\\n%*->→–\"'“/",
    *("->", "::", "####", "//", "%50%", "[html]", "[markdown]", "\\u{41}", "true", "<b>", "&lt;"),
    *("$CATEGORY: a", "\n\n", "{1:SA:", "e\u0301", "// points: 3"),
]
texts = st.lists(st.sampled_from(PIECES), max_size=5).map("".join).map(clean)
words = texts.map(lambda text: text if text.replace("\u200b", "").strip() else f"{text}x{text}")
credits = st.sampled_from(["0", "100", "50", "33.33333"]).map(Decimal)
numbers = st.decimals(-(10**6), 10**6, places=3) | st.integers(-999, 10**9).map(Decimal)


def keyed(row, credit=credits):
    """Several rows, of which one is fully right."""
    rows = st.tuples(st.lists(row(credit), min_size=1, max_size=3), row(st.just(FULL)))
    return rows.flatmap(lambda both: st.permutations([*both[0], both[1]])).map(tuple)


def choice(credit):
    return st.builds(Answer, words, credit, texts)


def numeric(credit):
    return st.builds(number_answer, numbers, numbers.map(abs), credit, texts)


pairs = st.lists(st.builds(Answer, words | st.just(""), match=words), min_size=2, max_size=4)
KEYS = {
    QuestionKind.SINGLE: keyed(choice, credits | st.just(Decimal(-25))),
    QuestionKind.MULTIPLE: keyed(choice, credits | credits.map(lambda each: -each)),
    QuestionKind.TRUE_FALSE: st.builds(true_or_false, st.booleans(), texts, texts),
    QuestionKind.SHORT: keyed(choice) | st.tuples(choice(st.just(FULL))),
    QuestionKind.NUMERIC: keyed(numeric),
    QuestionKind.MATCHING: pairs.map(tuple),
}
scorings = st.sampled_from(Scoring)
contents = st.one_of(
    st.builds(QuestionContent, st.just(kind), words, KEYS[kind], texts, scorings)
    for kind in QuestionKind
).filter(lambda content: not question_problems(content))
entries = st.builds(QuestionEntry, st.just(0), texts, contents, texts, st.integers(1, 100))
moments = st.datetimes(datetime(2001, 1, 1), datetime(2099, 1, 1), timezones=st.just(UTC)).map(  # noqa: DTZ001
    lambda at: at.replace(microsecond=0)
) | st.sampled_from(
    # The second 02:30 of a night, the start of a day, and the end of one.
    [
        datetime(2027, 10, 31, 1, 30, tzinfo=UTC),
        datetime(2027, 1, 1, 23, tzinfo=UTC),
        datetime(2027, 1, 1, 22, 59, 59, tzinfo=UTC),
    ]
)
stated = st.fixed_dictionaries(
    {},
    optional={
        **dict.fromkeys(["title", "description"], words),
        **dict.fromkeys(["is_published", "is_graded", "hints_first", "is_required"], st.booleans()),
        **dict.fromkeys(["shuffles_questions", "shuffles_choices"], st.booleans()),
        **dict.fromkeys(
            ["time_limit", "attempt_limit", "wait_minutes"], st.none() | st.integers(1, 100)
        ),
        **dict.fromkeys(["opens_at", "closes_at"], moments),
        **dict.fromkeys(["opens_day", "closes_day", "position"], st.integers(1, 300)),
        **dict.fromkeys(["pass_mark", "weight"], st.integers(0, 100)),
        "grade_method": st.sampled_from(GradeMethod),
        "review": st.sampled_from(ReviewTime),
    },
)
SOME_QUESTION = QuestionEntry(
    0, "", QuestionContent(QuestionKind.TRUE_FALSE, "Benar?", true_or_false(True))
)


def read_back(quiz):
    return read_gift(clean(write_quiz(quiz, CONVENTIONS)), CONVENTIONS)


@settings(max_examples=150)
@given(st.lists(entries, min_size=1, max_size=2))
def test_questions_read_back_the_same(questions):
    again = read_back(QuizFile({}, questions))
    assert (again.questions, again.settings, again.notes) == (questions, {}, [])


@given(stated)
def test_settings_read_back_the_same(values):
    again, blank = read_back(QuizFile(values, [SOME_QUESTION])).settings, Quiz()
    for name in values.keys() | again.keys():
        value = again.get(name, getattr(blank, name))
        value = value.astimezone(UTC) if isinstance(value, datetime) else value
        assert value == values.get(name, getattr(blank, name)), name


def test_an_ordinary_quiz_is_written_as_moodle_reads_it():
    rows = (Answer("Klik"), Answer("2 + 2 = 4", FULL, "Ya."))
    entry = QuestionEntry(
        0, "ROAS", QuestionContent(QuestionKind.SINGLE, "Apa?", rows, "Lihat."), "m/a", 2
    )
    assert write_quiz(QuizFile({"title": "Kuis: Iklan"}, [entry]), CONVENTIONS) == (
        "// title: Kuis: Iklan\n\n// scoring: pandu\n\n"
        "// lesson: m/a\n// points: 2\n::ROAS::[markdown]Apa? {\n"
        "  ~Klik\n  =2 + 2 \\= 4#Ya.\n  ####Lihat.\n}\n"
    )
