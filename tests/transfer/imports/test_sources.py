"""What one import may change of what another made."""

from io import BytesIO, StringIO

import pytest
from bs4 import BeautifulSoup
from django.core.management import call_command

from courses.models import Course, Lesson, Module, Question, Quiz, Role
from tests.conftest import enrol
from tests.courses.folders import write
from tests.formats.packages.samples import (
    SLOT,
    Backup,
    manifest,
    pdf,
    resource,
    true_question,
    zipped,
)
from tests.formats.quizzes.exports import qti, simple_item
from tests.transfer.uploads import Admin
from transfer.imports.edits import ORIGIN
from transfer.imports.pipeline import import_course
from transfer.uploads import leases

pytestmark = pytest.mark.usefixtures("static_files")

COFFEE, TEA = "Kopi disangrai sampai cokelat tua.", "Daun teh dilayukan semalam penuh."
QUIZ = b"::A::Pahit? {=Ya ~Tidak}"


def moodle(folder, name, text):
    link = '<a href="$@PAGEVIEWBYID*11@$">b</a>'
    made = Backup(site=name).section(1, 1, name=name).add("page", 10, name, content=text + link)
    made.add("page", 11, f"{name} 2", content=name).add("quiz", 12, name, SLOT)
    bank = f"<question_category><questions>{true_question(1, text)}</questions></question_category>"
    made.files["questions.xml"] = f"<a>{bank}</a>"
    return made.save(folder)


def cartridge(folder, name, text):
    listing = manifest(
        {"m": ["a", "b", "q"]},
        resource("a", "a.html"),
        resource("b", "b.html"),
        resource("q", "q.xml", kind="imsqti_xmlv1p2"),
    ).replace("<manifest ", f'<manifest identifier="{name}" ')
    files = {"a.html": f'{text}<a href="b.html">b</a>', "b.html": name}
    files |= {"imsmanifest.xml": listing, "q.xml": qti(simple_item(text))}
    return zipped(folder / "kursus.imscc", files)


@pytest.fixture
def course(db):
    return Course.objects.create(slug="kecil", title="Kecil")


@pytest.fixture
def admin(course, monkeypatch):
    # The thread that renews a lease can't see this test's transaction.
    monkeypatch.setattr(leases, "BEAT_SECONDS", 600)
    return Admin(enrol("editor", course, Role.EDITOR))


@pytest.fixture(params=["admin", "command"])
def take(request, admin, course):
    def take(path):
        if request.param == "command":
            call_command("import_course", path, "--slug", course.slug, stdout=StringIO())
        else:
            admin.publish({path.name: path.read_bytes()}, course=course.pk)

    return take


def forget_origins():
    """Leave the rows as a release that knew no origins stored them."""
    for row in (*Course.objects.all(), *Module.objects.all(), *Lesson.objects.all()):
        row.imported.pop(ORIGIN, None)
        row.save()
    for quiz in Quiz.objects.all():
        quiz.imported.pop(ORIGIN)
        quiz.save()


def published():
    return sorted(Lesson.objects.exclude(published=None).values_list("key", flat=True))


@pytest.mark.parametrize("package", [moodle, cartridge])
@pytest.mark.parametrize("is_old", [False, True])
def test_packages_that_share_ids_stay_apart_and_each_updates_its_own(
    take, course, tmp_path, package, is_old
):
    take(package(tmp_path, "Kopi", COFFEE))
    if is_old:
        forget_origins()
    take(package(tmp_path, "Teh", TEA))
    take(package(tmp_path, "Kopi", f"{COFFEE} Baru."))
    take(package(tmp_path, "Teh", f"{TEA} Baru."))

    for module, text in zip(course.modules.all(), [COFFEE, TEA], strict=True):
        first, second = module.lessons.all()
        assert first.published.body.startswith(f"{text} Baru.")
        assert f"{second.key}.md)" in first.body
        assert module.quizzes.get(is_published=True).questions.get().text == f"{text} Baru."


def test_old_course_is_known_by_its_title_though_every_text_changed(db, tmp_path):
    import_course(moodle(tmp_path, "Kopi", COFFEE), "kecil")
    forget_origins()
    rewritten = Backup(site="Kopi").section(1, 1).add("page", 10, "Lain", content=TEA)
    report = import_course(rewritten.save(tmp_path), "kecil")
    assert (report.created, report.updated, report.unpublished) == ([], ["page-10"], ["page-11"])


def test_archive_unpublishes_only_if_asked_and_names_it_above_the_button(admin, course, load):
    load({"m/a.md": "A.", "m/k.gift": QUIZ.decode(), "glossary.csv": "term,definition\nCPC,Klik."})
    admin.publish({"unggahan.md": "B."}, course=course.pk)
    archive = {"a.zip": zipped(BytesIO(), {"c.md": "C."}).getvalue()}

    assert 'id="withdrawn"' not in admin.publish(archive, course=course.pk)
    assert published() == ["c", "m/a", "unggahan/unggahan"]

    page = admin.publish(archive, course=course.pk, replaces="on")
    named = BeautifulSoup(page.partition('value="publish"')[0], "html.parser")("li", string=True)
    assert {"A", "Unggahan", "K", "CPC"} <= {each.text.rpartition(": ")[2] for each in named}
    assert (published(), course.quizzes.get().is_published) == (["c"], False)


def test_publishing_stops_at_what_the_preview_did_not_name(admin, course, load):
    archive = {"a.zip": zipped(BytesIO(), {"c.md": "C."}).getvalue()}
    admin.send(archive, course=course.pk, replaces="on").wait()
    load({"m/a.md": "A."})
    assert 'id="withdrawn"' in admin.decide("publish").wait()
    assert (admin.upload.state, published()) == ("ready", ["m/a"])
    admin.decide("publish").wait()
    assert published() == ["c"]


def test_command_leaves_uploads_alone_unless_it_replaces(admin, course, load, tmp_path):
    load({"m/a.md": "A."})
    files = {"b.md": "B.", "k.gift": QUIZ, "glossary.csv": "term,definition\nCPC,Klik."}
    admin.publish(files, course=course.pk, module=course.modules.get().pk)
    assert load({}).withdrawn == []
    call_command("import_course", tmp_path, "--slug", "kecil", "--replace", stdout=StringIO())
    assert (published(), course.quizzes.get().is_published) == (["m/a"], False)
    assert not course.glossary.exists()


def test_file_updates_what_was_moved_to_its_module(admin, course, load):
    load(
        {
            "m/a.pdf": pdf(COFFEE),
            "m/a.pdf.yml": "release: 2090-01-01",
            "m/k.gift": QUIZ.decode(),
            "n/b.md": "B.",
        }
    )
    target = course.modules.get(key="n")
    course.lessons.update(module=target)
    course.quizzes.update(module=target)

    files = {"a.pdf": pdf(TEA), "k.gift": QUIZ.replace(b"Pahit", b"Sepat")}
    admin.publish(files, course=course.pk, module=target.pk)

    lesson = course.lessons.exclude(key="n/b").get()
    assert (lesson.key, lesson.module, lesson.release_at.year) == ("m/a", target, 2089)
    assert TEA in lesson.published.body
    assert Question.objects.get().text == "Sepat?"
    load({})
    assert (course.quizzes.get().module, Question.objects.get().text) == (target, "Sepat?")


@pytest.mark.parametrize("only", ["", "n/a.md"])
def test_command_follows_a_file_to_its_lessons_new_module(course, load, tmp_path, only):
    load({"m/a.md": "A.", "n/b.md": "B."})
    course.lessons.update(module=course.modules.get(key="n"))
    write(tmp_path, {"m/a.md": None, "n/a.md": "[Data](d.zip)", "n/d.zip": "x"})
    report = import_course(tmp_path / only, "kecil")
    assert (report.created, report.updated, published()) == ([], ["m/a"], ["m/a", "n/b"])
    assert course.lessons.get(key="m/a").body == "[Data](/n/d.zip)\n"


def test_uploaded_quiz_keeps_a_key_that_was_corrected_in_the_admin(admin, course):
    fields = {"course": course.pk, "kind": "quiz", "title": "Modul"}
    admin.publish({"soal.txt": QUIZ}, **fields)
    question = Question.objects.get()
    imported, corrected = question.answers, question.answers[::-1]
    Question.objects.update(answers=corrected)

    assert 'value="overwrite"' in admin.publish({"soal.txt": QUIZ}, **fields)
    assert Question.objects.get().answers == corrected

    admin.send({"soal.txt": QUIZ}, **fields).wait()
    admin.decide("overwrite").wait()
    admin.decide("publish", overwrite="").wait()
    assert Question.objects.get().answers == imported


def test_zipped_quiz_goes_to_the_chosen_module(admin, course, tmp_path):
    module = course.modules.create(key="m", title="M")
    listing = manifest({}, resource("q", "q.xml", kind="imsqti_xmlv1p2"))
    path = zipped(tmp_path / "a.zip", {"imsmanifest.xml": listing, "q.xml": qti(simple_item("A"))})
    admin.publish({"a.zip": path.read_bytes()}, course=course.pk, module=module.pk, kind="quiz")
    assert (course.quizzes.get().key, course.modules.get()) == ("m/a", module)


def test_zips_that_share_paths_stay_apart_and_each_updates_its_own(admin, course):
    def upload(name, title, text):
        files = {
            "m/module.yml": f"title: {title}",
            "m/a.md": f"# {title}\n\n{text} [b](b.md)",
            "m/b.md": f"# {title} 2\n\n{text}",
            "m/k.gift": f"::A::{text} {{T}}",
            "course.yml": "title: Kecil",
        }
        admin.publish({name: zipped(BytesIO(), files).getvalue()}, course=course.pk)

    upload("kopi.zip", "Kopi", COFFEE)
    upload("teh.zip", "Teh", TEA)
    upload("kopi.zip", "Kopi", "Ditulis ulang.")
    upload("teh (2).zip", "Teh", f"{TEA} Baru.")

    wanted = {"Kopi": "Ditulis ulang.", "Teh": f"{TEA} Baru."}
    assert [module.title for module in course.modules.all()] == list(wanted)
    for module in course.modules.all():
        first, second = module.lessons.all()
        assert first.published.body.startswith(wanted[module.title])
        assert f"{second.key.removeprefix('m/')}.md)" in first.body
        assert module.quizzes.get().questions.get().text == wanted[module.title]


@pytest.mark.parametrize(("query", "kind"), [("", "roster"), ("?kind=faq", "faq")])
def test_short_address_leads_to_imports(admin, query, kind):
    page = admin.client.get(f"/admin/upload/{query}", follow=True)
    assert page.context["form"]["kind"].value() == kind


def test_roster_moves_a_student_only_to_a_cohort_that_was_chosen(admin, course):
    first = course.cohorts.get()
    student = enrol("student", course, cohort=first)
    newest = course.cohorts.create(name="Baru", starts_on="2090-01-01")
    roster = {"a.csv": f"email\n{student.email}\nbaru@example.com"}

    admin.publish(roster, course=course.pk, kind="roster")
    assert (student.enrolments.get().cohort, newest.enrolments.count()) == (first, 1)

    admin.publish(roster, course=course.pk, kind="roster", cohort=newest.pk)
    assert student.enrolments.get().cohort == newest
