"""Writing an assignment in the admin."""

import json

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from courses.attachments import set_attachments
from courses.models import Assignment
from tests.courses.admin.forms import Form, edit, page_of

ROWS = [{"name": "Suhu", "description": "", "levels": [["2,5", "Tepat"], ["", ""], ["0", "Asal"]]}]


@pytest.fixture
def assignment(editor, module):
    Form(editor, reverse("admin:courses_assignment_add")).save(
        title="Seduh kopi",
        module=module.pk,
        body="Seduh secangkir.",
        on_save="publish",
        rubric=json.dumps(ROWS),
        mentor_notes="Kuncinya\r\nzebracorn",
        due_day=7,
        new_files=[SimpleUploadedFile("resep.md", b"Resep"), SimpleUploadedFile("a.pdf", b"A")],
    )
    return Assignment.objects.get()


def test_an_assignment_is_written_changed_and_archived(assignment, editor, colleague, student):
    assert (assignment.key, assignment.due_day) == ("dasar/seduh-kopi.assignment", 7)
    assert assignment.criteria[0]["levels"] == [["0", "Asal"], ["2.5", "Tepat"]]
    page = student.get(assignment.get_absolute_url()).content.decode()
    assert "Seduh secangkir" in page
    assert "zebracorn" not in page
    pdf, recipe = assignment.attachments.all()
    assert str(recipe) == "resep-md.txt"
    assert b"".join(student.get(recipe.get_absolute_url()).streaming_content) == b"Resep"
    as_lesson = editor.get(reverse("admin:courses_lesson_change", args=[assignment.pk]))
    assert as_lesson.url == page_of(assignment)

    stale = edit(colleague, assignment)
    Assignment.objects.update(imported={"text": "x"})
    edit(editor, assignment).save(
        rubric="[]", removed_files=[recipe.pk], new_files=SimpleUploadedFile("a.pdf", b"Baru")
    )
    assert "Tepat" in stale.refused(weight=2).texts(".conflict")[0]
    assignment.refresh_from_db()
    set_attachments(assignment, {})
    assert list(assignment.attachments.values_list("pk", "size")) == [(pdf.pk, 4)]
    assert (assignment.criteria, assignment.weight) == ([], 1)

    student.user.submissions.create(assignment=assignment)
    editor.post(page_of(assignment, "delete"), {"post": "yes"})
    assert Assignment.objects.filter(is_archived=True, published=None).exists()


def test_bad_values_come_back_as_typed(assignment, editor):
    form = edit(editor, assignment)
    wordy = json.dumps([ROWS[0] | {"levels": [["sepuluh", "Tepat"]]}])
    nameless = json.dumps([ROWS[0] | {"name": ""}])
    for name, value in [
        *(("rubric", e) for e in (wordy, nameless, "{", "[1]", '[{"name": 1}]', "7")),
        ("cutoff_day", "6"),
        ("pass_mark", "101"),
    ]:
        refused = form.refused(**{name: value})
        assert list(refused.response.context["adminform"].form.errors) == [name]
        assert refused.values[name] == [value]
