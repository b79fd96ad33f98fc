import pytest
from django.contrib import admin
from django.contrib.contenttypes.models import ContentType
from django.utils.translation import trans_real
from pytest_django.asserts import assertContains, assertNotContains

from courses.admin.navigation import MENU
from courses.models import Course, Enrolment, Lesson, Role
from tests.courses.admin.conftest import sign_in
from tests.courses.admin.forms import Form, edit, every_page, page_of
from tests.courses.admin.samples import fill_admin

LESSONS = "/admin/courses/lesson/"
TITLES = ["Kursus Kopi", "Dasar Seduh", "Suhu Air"]


def pages_of(client):
    return list(every_page(client.get("/admin/").wsgi_request))


def test_no_page_names_another_course(lesson, student, outsider):
    student.user.email = "enrolled@example.com"  # a sample roster has the usual address
    student.user.save()
    fill_admin()
    other = Course.objects.get(slug="lain")
    other.lessons.create(module=other.modules.create(title="Modul"), key="a", title="A")
    for url in pages_of(outsider):
        page = outsider.get(url, follow=True)
        for text in [*TITLES, student.user.email]:
            assertNotContains(page, text, msg_prefix=url)


def test_no_autocomplete_offers_another_course(lesson, student, outsider, editor):
    def offered(client):
        fields = [
            {"app_label": opts.app_label, "model_name": opts.model_name, "field_name": field.name}
            for opts in (model._meta for model in admin.site._registry)
            for field in opts.fields
            if field.is_relation
        ]
        answers = [client.get("/admin/autocomplete/", each) for each in fields]
        return " ".join(each.text for each in answers if each.status_code == 200)

    assert "Dasar Seduh" in offered(editor)
    found = offered(outsider)
    assert [text for text in [*TITLES, student.user.email] if text in found] == []


def test_direct_addresses_of_another_course_show_nothing(lesson, outsider):
    draft = lesson.drafts.create(title="Suhu Air", body="Draf.")
    rows = [lesson, lesson.module, lesson.course]
    urls = [page_of(row, view) for row in rows for view in ["change", "history", "delete"]]
    urls += [f"/admin/r/{ContentType.objects.get_for_model(row).pk}/{row.pk}/" for row in rows]
    urls += [page_of(lesson.course, "order"), f"{LESSONS}?course__id__exact={lesson.course_id}"]
    urls += [f"{LESSONS}{lesson.pk}/restore/{each}/" for each in ["1", f"draft/{draft.pk}"]]
    for url in urls:
        page = outsider.get(url)
        assert page.get("Location", "/admin/") == "/admin/", url
        assert not [title for title in TITLES if title in page.text], url
    preview = outsider.post("/admin/markdown/preview/", {"lesson": lesson.pk, "text": "A"})
    assert preview.status_code == 404


def test_bulk_action_leaves_another_course_alone(lesson, outsider):
    outsider.post(LESSONS, {"action": "unpublish", "_selected_action": lesson.pk})
    assert Lesson.objects.get().published


@pytest.mark.parametrize("role", [Role.STUDENT, Role.MENTOR])
def test_students_and_mentors_are_sent_away(course, role):
    client = sign_in("someone", course, role)
    for url in ["markdown/preview/", "markdown/paste/", "markdown/pictures/", "courses/lesson/"]:
        assert client.post(f"/admin/{url}").status_code == 302


def test_suspended_editor_loses_the_course(lesson, editor):
    Enrolment.objects.update(is_suspended=True)
    assert editor.get(page_of(lesson)).status_code == 302


def test_filter_on_an_empty_course_shows_no_lessons(lesson, owner):
    empty = Course.objects.create(slug="baru", title="Baru")
    assertNotContains(owner.get(LESSONS, {"course__id__exact": empty.pk}), "Suhu Air")
    assertContains(owner.get(LESSONS, {"course__id__exact": lesson.course_id}), "Suhu Air")


def test_sidebar_offers_just_what_can_be_opened(editor, owner):
    def links(client):
        groups = client.get("/admin/").context["sidebar_navigation"]
        return {item["link"] for group in groups for item in group["items"]}

    assert LESSONS in links(editor)
    assert "/admin/courses/school/" in links(owner) - links(editor)
    assert {editor.get(link).status_code for link in links(editor)} == {200}


def test_every_model_of_this_app_has_its_place_in_the_menu():
    placed = {entry for entries in MENU.values() for entry in entries}
    models = [each._meta for each in admin.site._registry if each._meta.app_label == "courses"]
    assert {each.label_lower for each in models} - placed == set()


def test_view_as_student_applies_release_dates(lesson, editor):
    Lesson.objects.update(release_day=30)
    assert editor.get(lesson.get_absolute_url()).status_code == 200
    form = edit(editor, lesson).soup.select_one("form[action$='view-as-student/']")
    page = editor.post(form["action"], {"next": form.select_one("[name=next]")["value"]})
    assert page["Location"] == lesson.get_absolute_url()
    assert editor.get(lesson.get_absolute_url()).status_code == 404
    assert editor.get(page_of(lesson)).status_code == 200


def test_owner_adds_a_course_and_an_editor_turns_its_assistant_off(owner, editor, course):
    Form(owner, "/admin/courses/course/add/").save(title="Teh", slug="teh")
    assert Course.objects.get(slug="teh").cohorts.count() == 1
    assert editor.get("/admin/courses/course/add/").status_code == 403
    edit(editor, course).save(has_assistant=[])
    assert not Course.objects.get(slug="kopi").has_assistant


def test_every_word_has_an_indonesian_translation(lesson, owner, monkeypatch):
    """Django's own catalogue has gaps, and django-unfold has none."""
    catalogue, missing = trans_real.translation("id"), set()
    translate = catalogue.gettext

    def record(message):
        if catalogue._catalog.get(message) is None and catalogue._catalog.get((message, 0)) is None:
            missing.add(message)
        return translate(message)

    fill_admin()
    urls = [*pages_of(owner), page_of(lesson, "history"), page_of(lesson, "delete")]
    monkeypatch.setattr(catalogue, "gettext", record)
    for url in [*urls, f"{LESSONS}?q=nothing&state=draft"]:
        owner.get(url, follow=True, headers={"Accept-Language": "id"})
    # The language menu translates each name twice.
    missing -= {"Indonesia", "Inggris"}
    assert not missing, "\n".join(sorted(missing))
