"""An editor who changes a quiz through the admin's own forms."""

from dataclasses import asdict, replace

from content.questions import FULL, Answer
from courses.quizzes.admin.answer_rows import AnswerRow, rows_of
from tests.courses.admin.forms import Form, edit, page_of
from tests.courses.quizzes.samples import SINGLE


def keyed(right, texts=("CPC", "CPM", "CTR")):
    return replace(SINGLE, answers=tuple(Answer(text, FULL * (text == right)) for text in texts))


def question_fields(content):
    rows = rows_of(content, "id").filled
    columns = {f"rows-{name}": [getattr(row, name) for row in rows] for name in asdict(AnswerRow())}
    return {"text": content.text, "kind": content.kind, **columns}


def save(form, **changes):
    """Send a form, and confirm the new marking for as long as it asks."""
    for _ in range(3):
        response = form.send(**changes)
        if response.status_code == 302:
            return
        form = Form(form.client, form.url, response)
    raise AssertionError(form.texts(".errorlist, .errornote"))


def correct(office, question, content, **changes):
    save(edit(office, question), **question_fields(content), **changes)


def change(office, row, **changes):
    save(edit(office, row), **changes)


def act(office, row, action, query=""):
    url = f"/admin/courses/{row._meta.model_name}/{query}"
    form = {"action": action, "_selected_action": [row.pk], "post": "yes"}
    assert office.post(url, form).status_code == 302


def remark_page(office, quiz):
    return Form(office, page_of(quiz, "remark"))
