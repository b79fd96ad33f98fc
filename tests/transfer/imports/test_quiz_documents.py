"""A quiz written for paper, with its key at the end, is never a lesson."""

import io
from datetime import UTC

import docx
import pytest

from formats.base.errors import UnreadableFile
from formats.quiz_reader import read_quiz_file
from formats.quizzes.quiz_file import QuizLocale
from tests.courses.folders import picture, write
from transfer.imports.folder import read_folder

pytestmark = pytest.mark.quick

ASKED = (
    "1. Apa itu CPC?\nA. Per klik\nB. Per tayang\n\n2. Apa itu CPM?\nA. Per klik\nB. Per seribu\n\n"
)
KEY = "KUNCI JAWABAN\n1. A\n2. B\n"
RIGHT = {"Apa itu CPC?": ["Per klik"], "Apa itu CPM?": ["Per seribu"]}


def read(root, files):
    folder = read_folder(write(root, {"a.md": "[Soal](kuis.docx)", **files}), "Asia/Jakarta")
    assert [(lesson.key, lesson.attachments) for lesson in folder.lessons] == [("a", {})]
    return folder


def quiz_in(folder):
    [file] = folder.other_files
    return read_quiz_file(file, QuizLocale("id", UTC), folder.tree)


def right(quiz):
    contents = (entry.content for entry in quiz.questions)
    return {e.text.split("\n")[0]: [a.text for a in e.answers if a.credit] for e in contents}


def word(text, is_listed=False):
    document = docx.Document()
    for line in filter(None, text.split("\n")):
        if is_listed and line.endswith("?"):
            document.add_paragraph(line[3:], "List Number")
            document.add_picture(io.BytesIO(picture((200, 100))))
        else:
            document.add_paragraph().add_run(line).bold = line in ("KUNCI JAWABAN", "B. Per seribu")
    document.save(content := io.BytesIO())
    return content.getvalue()


@pytest.mark.parametrize("name", ["kuis.txt", "kuis.md"])
@pytest.mark.parametrize(
    "key",
    [
        KEY,
        "Kunci: 1.a, 2.b",
        "Answer key\n\n1) A   2) B",
        "Kunci Jawaban Bab 2\nNo\tJawaban\n2\tB\n1\tA",
        "Kunci jawaban dan pembahasan:\n1. A. Dibayar tiap klik.\n2. B\nPembahasan: M itu seribu.",
    ],
)
def test_key_at_the_end_is_read(tmp_path, name, key):
    assert right(quiz_in(read(tmp_path, {name: f"Pilih satu.\n\n{ASKED}{key}"}))) == RIGHT


def test_word_files_are_quizzes_with_their_pictures_and_settings_or_are_skipped(tmp_path):
    files = {"kuis.docx": word(ASKED + KEY, is_listed=True), "kuis.docx.yml": "draf: ya"}
    files |= {"m/typed.docx": word(ASKED + KEY), "rusak.docx": word(ASKED + KEY + "3. C")}
    folder = read(tmp_path, files)
    quizzes = {
        folder.tree.name_of(file): read_quiz_file(file, QuizLocale("id", UTC), folder.tree)
        for file in folder.other_files
    }
    assert {name: right(quiz) for name, quiz in quizzes.items()} == dict.fromkeys(
        ["kuis.gift", "m/typed.gift"], RIGHT
    )
    listed = quizzes["kuis.gift"]
    assert (len(listed.pictures), listed.settings["is_published"]) == (1, False)
    assert any(note.startswith("rusak.docx was skipped") for note in folder.notes)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (ASKED + "Kunci jawaban\n1. A", "no letter"),
        (ASKED + KEY + "2. A", "twice"),
        (ASKED + "Kunci jawaban\n1. A\n2. E", "not the letter"),
        (
            "1. Apa itu CPC?\n2. Apa itu CPM?\nKunci jawaban\n1. A cost\n2. Per seribu",
            "like “1. B”",
        ),
    ],
)
def test_key_that_cannot_be_read_stops_the_quiz_and_makes_no_lesson(tmp_path, text, cause):
    with pytest.raises(UnreadableFile, match=cause):
        quiz_in(read(tmp_path, {"kuis.txt": text}))


def test_lesson_that_closes_with_exercises_stays_one_with_a_note(tmp_path):
    text = "Iklan dibayar menurut klik atau tayangan.\n\n" * 60 + ASKED + KEY
    folder = read_folder(write(tmp_path, {"a.md": text}), "Asia/Jakarta")
    assert (len(folder.lessons), "answer key" in folder.notes[0]) == (1, True)
