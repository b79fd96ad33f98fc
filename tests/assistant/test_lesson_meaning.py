"""What a lesson says is what the student is told, from its file to the reply."""

import pytest

from assistant.replies.citations import without_marks
from assistant.replies.html import render_reply
from courses.models import Lesson, Role, Sentence
from courses.search.indexer import INDEX_FORMAT
from courses.search.material import material_of
from courses.search.page_search import search_pages
from courses.tasks import sweep_index
from tests.chat import Chat
from tests.conftest import enrol
from tests.content.test_meaning import nested_list

FILES = {
    "m/bita.md": "# Satuan ~~usang~~ data\n\nSatu megabita sama dengan 10<sup>6</sup> bita.",
    "m/kue.md": "# Adonan[^1]\n\nAdonan bolu memakai $2\\frac{1}{2}$ gelas tepung ~~ketan~~.\n\n"
    "[^1]: Untuk satu loyang.",
    "m/dalam.md": nested_list(21),
}


def test_a_stored_lesson_gets_its_meaning_and_its_old_citation_still_opens(
    site, load, client, settings
):
    settings.PANDU_MODEL = ""
    report = load(FILES)
    course = report.course
    student = enrol("sari", course, Role.STUDENT)
    chat = Chat(student, course)
    assert {lesson.title for lesson in course.lessons.all()} == {"Satuan data", "Adonan"}
    assert any("dalam.md" in note and "20" in note for note in report.notes)

    # As the last release left it.
    Sentence.objects.filter(text__contains="10⁶").update(text="Satu megabita sama dengan 106 bita.")
    Lesson.objects.update(index_format=INDEX_FORMAT - 1)
    assert "106" in chat.ask("Satu megabita berapa bita?")["answer"]
    stale = material_of(student, course).version
    sweep_index()

    assert material_of(student, course).version != stale
    assert "10⁶" in Chat(student, course).ask("Satu megabita berapa bita?")["answer"]
    [old] = chat.turns()[0]["citations"]
    address, anchor = old["url"].split("#")
    client.force_login(student)
    assert f'<span id="{anchor}">Satu megabita' in client.get(address).text

    turn = Chat(student, course).ask("Adonan bolu memakai berapa gelas tepung?")
    assert "<mfrac>" in turn["answer_html"]
    assert any("2½ gelas" in citation["quote"] for citation in turn["citations"])
    hits = search_pages(course, student, "tepung ketan usang")
    assert hits
    assert not [word for word in ("ketan", "usang") if word in f"{turn['citations']} {hits}"]


@pytest.mark.quick
@pytest.mark.parametrize(
    "reply",
    [
        r"Fungsinya \[ f(x) \] saja.",
        "\\begin{align}\na &= (b) [1] \\\\\nc &= 2\n\\end{align}",
        "| Rumus | Arti |\n|-|-|\n| $P(A|B)$ | peluang |",
    ],
)
def test_a_formula_that_a_model_wrote_is_drawn_whole(reply):
    assert without_marks(reply) == reply
    assert render_reply(reply, {}).count("<math") == 1
