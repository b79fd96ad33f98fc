import io
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.core.management import call_command
from django.db import connection
from django.test.utils import CaptureQueriesContext

from courses.completion import record_read
from courses.models import Course, Lesson
from formats.base.errors import ImportRefused
from formats.base.progress import Progress, Stage
from tests.courses.folders import picture, write
from tests.transfer.folders import files_in
from transfer.imports import pipeline, report_text
from transfer.imports.pipeline import ImportOptions, run_import

FILES = {
    "m/a.md": "Satu. ![](x.png) [Data](data.zip)",
    "m/b.md": "Dua.",
    "m/c.md": "Tiga.",
    "m/x.png": picture(),
    "m/data.zip": "data",
    "m/kuis.gift": "Satu.{T}\n\nDua.{F}",
    "glossary.csv": "term,definition\nCPC,Biaya.",
    "fallbacks/a.md": "---\ntool: search_modules\n---\nCoba lagi.",
}


def command(path, *flags):
    output = io.StringIO()
    call_command("import_course", path, *flags, slug="kecil", verbosity=0, stdout=output)
    return output.getvalue()


def test_preview_prints_the_report_and_stores_nothing(db, tmp_path, storage):
    write(tmp_path, {**FILES, "m/rusak.md": bytes(range(256))})
    preview = command(tmp_path, "--preview")
    assert (Course.objects.count(), files_in(storage)) == (0, {})
    for line in (
        "Left out:\n  m/rusak.md was skipped. This is not text",
        "3 lessons created",
        "Questions: 2 (2 new, 0 changed, 0 removed).",
        *(f"{each}: 1 (1 new" for each in ("Pictures", "Attachments", "Quizzes", "Glossary terms")),
        "Fallback templates: 1 (1 new",
    ):
        assert line in preview
    assert preview == command(tmp_path) + "This is a preview. Nothing was changed.\n"


def test_preview_of_a_second_import_tells_each_lesson_apart(load, tmp_path):
    load(FILES)
    Lesson.objects.filter(key="m/a").update(body="Suntingan.\n")
    write(
        tmp_path, {"m/b.md": "Dua lagi.", "m/c.md": None, "m/d.md": "Empat.", "glossary.csv": None}
    )
    preview = command(tmp_path, "--preview")
    for lines in (
        "Unpublished: m/c",
        "Kept as edited: m/a · A\n    - Suntingan.\n    + Satu.",
        "Changed: m/b · B\n    - Dua.\n    + Dua lagi.",
        "New: m/d",
        "Glossary terms: 0 (0 new, 0 changed, 1 removed).",
    ):
        assert lines in preview
    assert Lesson.objects.get(key="m/b").published.body == "Dua.\n"


def test_differences_too_long_to_show_are_cut_and_say_so(load, monkeypatch):
    monkeypatch.setattr(report_text, "SHOWN_CHARACTERS", 100)
    load({"a.md": "Satu."})
    [lesson] = report_text.report_as_json(load({"a.md": "<!-- baris -->\n" * 50}))["lessons"]
    assert lesson["is_cut"]
    assert 0 < len(lesson["differences"][0]["lines"]) < 10


def test_failure_takes_back_its_own_files_only(load, storage):
    load(FILES)
    before = files_in(storage)
    more = {
        "m/b.md": "![](x.png) ![](y.png) [a](y.zip)",
        "m/y.png": picture((8, 8)),
        "m/y.zip": "y",
    }
    with pytest.raises(ImportRefused, match=r"glossary\.csv"):
        load({**more, "glossary.csv": "term,definition\nCPC,"})
    assert len(before) == 2
    assert files_in(storage) == before


def test_wrong_table_stops_a_large_import_before_its_sentences(db, tmp_path, monkeypatch):
    class Stages(Progress):
        def begin(self, stage, total=0):
            assert stage != Stage.SENTENCES

    monkeypatch.setattr(pipeline, "MANY_SENTENCES", 0)
    write(tmp_path, {**FILES, "glossary.csv": "term,definition\nCPC,"})
    with pytest.raises(ImportRefused, match=r"glossary\.csv"):
        run_import(ImportOptions("kecil"), tmp_path, Stages())


def test_unchanged_lessons_are_not_written_again(load):
    load(FILES)
    with CaptureQueriesContext(connection) as queries:
        assert len(load({}).unchanged) == 3
    assert not [each for each in queries if each["sql"].startswith('UPDATE "courses_lesson" ')]


def test_student_reads_finishes_and_asks_while_an_import_holds_its_locks(
    course, student, chat, tmp_path
):
    lessons = list(course.lessons.all())
    write(tmp_path, {f"{each.key}.md": "Teks yang baru." for each in lessons})
    seen = []

    def study():
        with connection.cursor() as cursor:
            cursor.execute("SET lock_timeout = '2s'")
        try:
            record_read(student, lessons[0])
            seen.append(chat.ask("Apa itu ROAS?")["answer"])
        finally:
            connection.close()

    def meanwhile(report):
        with ThreadPoolExecutor() as other:
            other.submit(study).result()

    report = run_import(ImportOptions("uji"), tmp_path, Progress(), meanwhile)
    connection.close()
    connection.close_pool()  # one of its connections still has the timeout

    assert len(report.updated) == len(lessons)
    assert "pendapatan" in seen[0]
    assert student.lesson_progress.get().finished_at
