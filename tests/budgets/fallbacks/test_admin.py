"""Templates in the admin."""

from uuid import uuid4

import pytest
from django.contrib.auth.models import Group
from pytest_django.asserts import assertContains, assertNotContains

from budgets.fallbacks.selection import published_templates
from budgets.models import FallbackTemplate, TemplateUse
from courses.models import OPS_GROUP, Course
from tests.budgets.fallbacks.samples import make_template
from tests.courses.admin.conftest import sign_in
from tests.courses.admin.forms import Form, edit, page_of

LIST = "/admin/budgets/fallbacktemplate/"
LATE = "Saya ketinggalan materi, harus bagaimana?"


@pytest.fixture
def course(db, static_files):
    return Course.objects.create(slug="kopi", title="Kursus Kopi")


@pytest.fixture
def editor(course):
    return sign_in("editor", course)


@pytest.fixture
def outsider(course):
    return sign_in("outsider", Course.objects.create(slug="lain", title="Kursus Lain"))


@pytest.fixture
def ops(course):
    client = sign_in("ops")
    client.user.groups.add(Group.objects.get_or_create(name=OPS_GROUP)[0])
    return client


def served(course):
    return [each.wording.body for each in published_templates(course)]


def test_draft_publish_restore_and_unpublish(editor, course):
    module = course.modules.create(key="a", title="Dasar Seduh")
    Form(editor, f"{LIST}add/").save(title="Sapa", course=course.pk, body="Satu.")
    template = FallbackTemplate.objects.get()
    assert served(course) == []

    edit(editor, template).save(on_save="publish")
    edit(editor, template).save(body="Dua.", module=module.pk, language="en", on_save="draft")
    assert [each.wording.module for each in published_templates(course)] == [None]
    assert [each.state for each in editor.get(LIST).context["cl"].result_list] == ["edited"]
    edit(editor, template).save(on_save="publish")
    assert served(course) == ["Dua."]

    history = editor.get(page_of(template, "history"))
    for shown in ["Version 2", "Example editor", "Dasar Seduh", "English"]:
        assertContains(history, shown)
    Form(editor, f"{LIST}{template.pk}/restore/1/").save()
    template.refresh_from_db()
    assert (template.body, template.module, served(course)) == ("Satu.", None, ["Dua."])

    edit(editor, template).save(on_save="hide")
    assert served(course) == []


def test_a_misspelt_placeholder_is_named_and_the_text_is_kept(editor, course):
    template = make_template(course)
    form = edit(editor, template).refused(body="Halo {{ studen_name }} {% now %} 100%")
    errors = " ".join(form.texts(".errorlist"))
    assert "{{ studen_name }} is not a placeholder. Did you mean {{ student_name }}?" in errors
    assert "“{% now %}” can’t be used" in errors
    assert form.values["body"] == ["Halo {{ studen_name }} {% now %} 100%"]
    assert served(course) == ["Jawaban tim."]


def test_saving_unchanged_text_from_a_browser_changes_nothing(editor, course):
    template = make_template(course, "Satu.\n\nDua.", questions="A?\nB?")
    edit(editor, template).save()
    assert (template.versions.count(), template.drafts.count()) == (1, 0)


def test_two_editors_cannot_overwrite_each_other(editor, course):
    template = make_template(course)
    mine, theirs = edit(editor, template), edit(sign_in("colleague", course), template)
    theirs.save(body="Punya rekan.")

    refused = mine.refused(body="Punya saya.")

    assertContains(refused.response, "Example colleague changed this")
    assert served(course) == ["Punya rekan."]
    refused.save(_overwrite=refused.soup.select_one("[name=_overwrite]")["value"])
    assert served(course) == ["Punya saya."]


def test_editors_have_their_courses_and_ops_the_site(editor, outsider, ops, course):
    own, site = make_template(course, "Milik kursus."), make_template(None, "Milik situs.")
    module = course.modules.create(key="a", title="Dasar Seduh")
    for client, visible in [(editor, [own]), (ops, [site]), (outsider, [])]:
        assert list(client.get(LIST).context["cl"].queryset) == visible
        for row in {own, site} - set(visible):
            assert client.post(page_of(row), {"body": "X"})["Location"] == "/admin/"
            assert client.get(f"{LIST}{row.pk}/restore/1/").status_code == 404
            client.post(LIST, {"action": "unpublish", "_selected_action": row.pk})
    assert len(served(course)) == 2

    text = {"title": "Baru", "body": "Baru."}
    Form(editor, f"{LIST}add/").refused(course="", **text)
    Form(ops, f"{LIST}add/").refused(course=course.pk, **text)
    other = Course.objects.get(slug="lain").pk
    Form(outsider, f"{LIST}add/").refused(course=other, module=module.pk, **text)
    Form(ops, f"{LIST}add/").save(**text)
    edit(editor, own).save(course="")
    assert FallbackTemplate.objects.filter(course=None).count() == 2
    assertContains(ops.get(page_of(site)), "The whole site")


def test_a_module_must_be_of_the_chosen_course(course):
    module = course.modules.create(key="a", title="Dasar Seduh")
    form = Form(sign_in("owner", is_superuser=True), f"{LIST}add/")
    refused = form.refused(title="A", body="A", module=module.pk)
    assertContains(refused.response, "This module belongs to “Kursus Kopi”")


def test_the_add_page_starts_from_its_address(editor, course):
    address = f"{LIST}add/?course={course.pk}&tool=my_progress&questions=A%3F&questions=B%00"
    Form(editor, address).save(body="Isi.")
    row = FallbackTemplate.objects.values_list("title", "course", "tool", "questions").get()
    assert row == ("A?", course.pk, "my_progress", "A?\nB")
    assert editor.get(f"{LIST}add/?course=x&module=%00&tool=y").status_code == 200


def test_the_list_counts_uses_and_ratings_and_acts_in_bulk(editor, course):
    template = make_template(course, published=False)
    for is_helpful in [True, False, False, None]:
        template.uses.create(turn_id=uuid4(), is_helpful=is_helpful)
    assert Form(editor, LIST).texts("td:is(.field-used, .field-up, .field-down)") == ["4", "1", "2"]

    for action, left in [("publish", 1), ("unpublish", 0), ("delete_selected", 0)]:
        editor.post(LIST, {"action": action, "_selected_action": template.pk, "post": "yes"})
        assert len(served(course)) == left
    assert not FallbackTemplate.objects.exists()


def test_the_preview_is_a_reply_with_examples_or_with_nothing(editor):
    def preview(text, query=""):
        return editor.post(f"{LIST}preview/{query}", {"text": text}).json()

    html = preview("<script>x</script> **{{ student_name }}** {{ evidence }}")["html"]
    assert "&lt;script&gt;x&lt;/script&gt; <strong>Example Student</strong>" in html
    assert 'class="mark"' in html
    assert "belum dijadwalkan" in preview("{{ next_session }}", "?language=id&bare")["html"]
    assert "Did you mean {{ evidence }}?" in preview("{{ evidense }}")["error"]


def test_the_trial_says_which_template_answers_and_why(editor, course):
    make_template(course, "Tenang, {{ student_name }}.", title="Tertinggal", questions=LATE)
    make_template(course, title="Pencarian")
    make_template(course, title="Rancangan", questions="Bisa refund?", published=False)
    site = make_template(None, title="Umum", questions=LATE)
    make_template(None, title="Rahasia", questions="Bisa refund?", published=False)

    def trial(question, **fields):
        return editor.get(f"{LIST}try/", {"question": question, "course": course.pk, **fields})

    page = trial("sy ketinggalan materi hrs gmn")
    for shown in [f"like its sample “{LATE}”", "Tenang, Siswa Contoh.", "narrower scope"]:
        assertContains(page, shown)
    assertNotContains(page, page_of(site))
    page = trial("Bisa refund?")
    result = page.context["rehearsal"]
    assert (result.chosen, result.unpublished) == (None, 1)
    assertContains(page, "questions=Bisa%20refund%3F")
    for fields, title in [
        ({"with_drafts": "on"}, "Rancangan"),
        ({"troubled_tool": "search_modules"}, "Pencarian"),
    ]:
        page = trial("Bisa refund?", **fields)
        assert page.context["rehearsal"].chosen.candidate.template.title == title
        assertNotContains(page, "Rahasia")
    assert not TemplateUse.objects.exists()


def test_the_trial_keeps_to_one_s_own_courses(outsider, ops, course):
    make_template(course, title="Tertinggal", questions=LATE)
    make_template(None, title="Umum", questions=LATE)
    for client in (outsider, ops):
        page = client.get(f"{LIST}try/", {"question": LATE, "course": course.pk})
        assertNotContains(page, "Tertinggal")
    result = ops.get(f"{LIST}try/", {"question": LATE}).context["rehearsal"]
    assert result.chosen.candidate.template.title == "Umum"
    assert ops.get(f"{LIST}try/", {"question": "\x00"}).context["rehearsal"] is None
