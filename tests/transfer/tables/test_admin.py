"""Tables on the Imports page, and the glossary's own pages."""

import pytest
from django.urls import reverse

from courses.models import (
    Enrolment,
    GlossaryEntry,
    Lesson,
    Mail,
    Slot,
    Upload,
    VerifiedAnswer,
)
from courses.notices import GLOSSARY_KEY
from tests.formats.tables.files import table
from tests.transfer.uploads import Admin

FILES = {
    "roster": ("name,email\n<b>Baru</b>,baru@example.com".encode("utf-16"), Enrolment),
    "schedule": (table("<b>Baru</b>,,15/05/2077,14.30,15.30,2"), Slot),
    "glossary": (b"term,definition\n<b>Baru</b>,Arti.", GlossaryEntry),
    "faq": (b"question,answer\n<b>Baru</b>?,Ya.", VerifiedAnswer),
}


@pytest.fixture
def browser(client, editor, static_files):
    client.force_login(editor)
    client.defaults["HTTP_ACCEPT_LANGUAGE"] = "en"
    return client


@pytest.fixture
def admin(editor, static_files):
    return Admin(editor)


def page_of(course):
    page = Lesson.pages.get(course=course, key=GLOSSARY_KEY)
    return page.published and page.published.body


@pytest.mark.parametrize("kind", FILES)
def test_nothing_is_saved_until_the_preview_is_published(admin, course, kind):
    content, model = FILES[kind]
    before = model.objects.count()
    preview = admin.send({"data.txt": content}, course=course.pk, kind=kind).wait()
    assert "&lt;b&gt;Baru" in preview
    assert (model.objects.count(), Mail.objects.count()) == (before, 0)
    for _click in range(2):
        admin.decide("publish").wait()
        assert model.objects.count() == before + 1
    assert Mail.objects.count() <= (kind == "roster")
    assert "baru@example.com" not in str(admin.upload.report)


def test_roster_goes_to_the_chosen_cohort_and_invites(admin, course, cohort, inbox):
    course.cohorts.create(name="Baru", starts_on="2077-01-01")
    admin.publish({"a.csv": FILES["roster"][0]}, course=course.pk, kind="roster", cohort=cohort.pk)
    assert Enrolment.objects.get(user__email="baru@example.com").cohort == cohort
    assert len(inbox.take()) == 1


def test_form_refuses_a_table_for_the_wrong_place(admin, course, cohort, outsider):
    roster, own = {"a.csv": FILES["roster"][0]}, {"course": course.pk}
    foreign = {"course": outsider.enrolments.first().course_id, "cohort": cohort.pk}
    for sender, files, fields, wrong in (
        (admin, roster, own, "kind"),
        (admin, roster | {"b.csv": "x"}, own | {"kind": "roster"}, "files"),
        (Admin(outsider), roster, own | {"kind": "roster"}, "course"),
        (Admin(outsider), roster, foreign | {"kind": "roster"}, "cohort"),
    ):
        assert list(sender.post(files, **fields).context["form"].errors) == [wrong]
    assert not Upload.objects.exists()


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"email\nbukan", "Row 2, email, “bukan”"),
        (b"", "The file is empty"),
        pytest.param(b"x" * (2 * 1024 * 1024 + 1), "larger than 2 MB", id="large"),
    ],
)
def test_wrong_file_shows_its_cause_and_no_publish_button(admin, course, content, cause):
    page = admin.send({"a.csv": content}, course=course.pk, kind="roster").wait()
    assert cause in page
    assert 'value="publish"' not in page


@pytest.mark.parametrize(
    ("kind", "field", "edited"),
    [
        ("schedule", "capacity", 9),
        ("glossary", "definition", "Milikku."),
        ("faq", "answer", "Tidak."),
    ],
)
def test_edits_are_kept_until_they_are_replaced(admin, course, kind, field, edited):
    content, model = FILES[kind]
    admin.publish({"data.txt": content}, course=course.pk, kind=kind)
    model.objects.update(**{field: edited})
    assert 'value="overwrite"' in admin.publish({"data.txt": content}, course=course.pk, kind=kind)
    assert model.objects.filter(**{field: edited}).exists()
    admin.send({"data.txt": content}, course=course.pk, kind=kind).wait()
    admin.decide("overwrite").wait()
    admin.decide("publish", overwrite="").wait()
    assert not model.objects.filter(**{field: edited}).exists()


def test_every_change_to_an_entry_is_published(browser, course):
    def post(view, entry=None, **data):
        url = reverse(f"admin:courses_glossaryentry_{view}", args=[entry.pk] if entry else [])
        return browser.post(url, data)

    for term in ("CPC", "CPM"):
        post("add", course=course.pk, term=term, definition="Lama.")
    cpc, cpm = course.glossary.all()
    assert "already has this term" in post("add", course=course.pk, term="cpc", definition="x").text
    assert "already has this term" in post("change", cpm, term="cpc", definition="x").text
    post("change", cpc, term="CPC", definition="Baru.")
    post("delete", cpm, post="yes")
    assert page_of(course) == "## CPC\n\nBaru.\n"
    post("changelist", action="delete_selected", _selected_action=cpc.pk, post="yes")
    assert page_of(course) is None


def test_editor_sees_only_their_own_glossary(browser, course, outsider):
    entry = course.glossary.create(term="Rahasia", definition="Arti.")
    url = reverse("admin:courses_glossaryentry_changelist")
    assert "Rahasia" in browser.get(url).text
    browser.force_login(outsider)
    assert "Rahasia" not in browser.get(url).text
    browser.post(f"{url}{entry.pk}/change/", {"term": "Lain", "definition": "x"})
    browser.post(f"{url}add/", {"course": course.pk, "term": "Lain", "definition": "x"})
    assert [each.term for each in course.glossary.all()] == ["Rahasia"]
