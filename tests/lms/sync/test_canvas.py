import pytest

from courses.models import Assignment, Course, Lesson, LessonVersion
from tests.conftest import enrol
from tests.formats.documents.samples import photo
from tests.lms.sync.canvas import ROOT
from tests.lms.sync.conftest import published, readable
from tests.lms.sync.server import STUDENT, TEACHER, Answer, redirect, web_page

PAST, FUTURE = "2020-01-01T00:00:00Z", "2060-01-01T00:00:00Z"
AT_ONCE = {"Retry-After": "0"}


@pytest.mark.parametrize("token", [TEACHER, STUDENT], ids=["teacher", "student"])
def test_only_what_every_student_may_see_is_readable(canvas, elsewhere, sync, token):
    files = f"{canvas.url}/courses/7/files"
    links = f'<img src="{files}/21/preview?verifier=abc"> <a href="{files}/22">kunci</a>'
    canvas.page(1, "ROAS", f"ROAS adalah pendapatan dibagi biaya. {links}")
    canvas.modules[0]["items"][0]["completion_requirement"] = {"type": "must_view"}
    canvas.page(2, "Draf", "RAHASIA", published=False)
    canvas.page(3, "Tutup", "RAHASIA", lock_at=PAST)
    canvas.page(4, "Sebagian", "RAHASIA", only_visible_to_overrides=True)
    canvas.page(5, "Di luar modul", "RAHASIA", is_listed=False)
    canvas.file(21, "grafik.png", photo().read(), is_listed=False, hidden=True)
    canvas.file(22, "kunci.pdf", b"RAHASIA", is_listed=False, locked=True)
    canvas.file(23, "soal.pdf", b"RAHASIA", hidden=True)
    canvas.file(24, "arsip.pdf", b"RAHASIA", is_listed=False, folder_id=1)
    canvas.rows["folders"].append({"id": 1, "hidden": True})
    canvas.file(25, "login.html", b"<p>Masuk dengan akun bisnis.</p>")
    ratings = [{"points": 10.0, "description": "Dihitung"}, {"points": 0, "description": "Kosong"}]
    rubric = [{"description": "Anggaran", "points": 10.0, "ratings": ratings}]
    canvas.assignment(31, "Rencana", "Susun rencana iklan.", due_at=PAST, rubric=rubric)
    canvas.assignment(32, "Kuis", "RAHASIA", submission_types=["online_quiz"])
    canvas.module("Draf", published=False)
    canvas.page(6, "Di modul draf", "RAHASIA")
    canvas.module("Nanti", unlock_at=FUTURE)
    canvas.page(7, "Nanti", "Belum dibuka.")
    canvas.module("Lanjut", prerequisite_module_ids=[1])
    canvas.page(8, "Lanjut", "Setelah modul pertama.")
    canvas.hidden_tabs = {"pages"}

    sync(canvas, token)

    assert readable(enrol("student", Course.objects.get())) == {
        "page-1",
        "file-25",
        "assignment-31",
    }
    assert {"page-7", "page-8"} < set(published())
    assert not Lesson.pages.filter(body__contains="RAHASIA").exists()
    lesson = Lesson.objects.get(key="page-1")
    assert (lesson.images.count(), lesson.attachments.count()) == (1, 0)
    work = Assignment.objects.get()
    assert (work.due_at.year, [len(row.levels) for row in work.rubric.criteria]) == (2020, [2])
    assert lesson.lms_url == f"{canvas.url}/courses/7/pages/halaman-1"
    assert {request.path for request in elsewhere.requests} == {"/21/grafik.png", "/25/login.html"}
    assert token not in str(elsewhere.requests)


def test_an_assignments_dates_for_some_students_are_not_everyones(canvas, sync):
    canvas.assignment(31, "Rencana", "Susun.", due_at=PAST, overrides=[{"due_at": FUTURE}])
    canvas.assignment(32, "Ujian", "Soal.", unlock_at=FUTURE, overrides=[{"unlock_at": PAST}])
    canvas.assignment(33, "Susulan", "Soal.", lock_at=PAST, overrides=[{"lock_at": FUTURE}])
    canvas.assignment(34, "Kelas B nanti", "Soal.", overrides=[{"unlock_at": FUTURE}])
    canvas.assignment(35, "Bukan kelas B", "Soal.", overrides=[{"unassign_item": True}])

    sync(canvas, TEACHER)

    assert readable(enrol("student", Course.objects.get())) == {"assignment-31"}
    assert Assignment.objects.get(key="assignment-31").due_at.year == 2020


def test_a_page_that_is_assigned_to_some_or_for_later_is_not_readable(canvas, sync, refused):
    for number in range(1, 5):
        canvas.page(number, f"Halaman {number}", "Isi halaman.", is_listed=number < 4)
    canvas.page_dates = {
        "halaman-2": {"only_visible_to_overrides": True, "overrides": [{"course_section_id": 5}]},
        "halaman-3": {"unlock_at": FUTURE},
        "halaman-4": {"lock_at": PAST},
    }
    canvas.faults = {"date_details": Answer(status=403)}
    assert "edit pages" in refused(canvas, TEACHER)
    canvas.faults = {}

    sync(canvas, TEACHER)

    assert readable(enrol("student", Course.objects.get())) == {"page-1"}
    assert set(published()) == {"page-1", "page-3"}
    canvas.faults = {"date_details": Answer(status=404)}
    refused()


def test_a_paged_and_throttled_course_is_followed_by_key(canvas, elsewhere, sync):
    pages = [canvas.page(n, f"Halaman {n}", f"Langkah {n} adalah menguji.") for n in range(1, 8)]
    canvas.file(21, "data.bin", b"isi")
    extras = [ROOT, "/tabs", "/folders", "/assignment_overrides"]
    canvas.faults = dict.fromkeys(extras, Answer(status=404)) | {
        "/items": [Answer(status=429, headers=AT_ONCE)],
        "/pages": [Answer(b"403 Forbidden (Rate Limit Exceeded)", 403, AT_ONCE)],
    }
    sync(canvas, TEACHER)
    assert len(published()) == 8

    canvas.requests.clear()
    elsewhere.requests.clear()
    sync()
    assert elsewhere.requests == []
    of_pages = [e.path for e in canvas.requests if "/pages/" in e.path]
    assert of_pages == [f"{ROOT}/pages/halaman-1/date_details"]
    assert LessonVersion.objects.count() == 8

    canvas.write(pages[0], "Sudah diubah.")
    pages[0]["url"] = canvas.modules[0]["items"][0]["page_url"] = "nama-baru"
    pages[1]["published"] = False
    del canvas.rows["pages"][2], canvas.modules[0]["items"][2]
    sync()
    assert published()["page-1"] == "Sudah diubah.\n"
    assert set(published()) == {"page-1", "page-4", "page-5", "page-6", "page-7", "file-21"}


def test_no_failure_changes_anything_or_sends_the_token_away(canvas, elsewhere, sync, refused):
    page = canvas.page(1, "ROAS", "ROAS adalah pendapatan dibagi biaya.")
    canvas.module("Draf", published=False)
    canvas.page(2, "Di modul draf", "Belum siap.")
    sync(canvas, TEACHER)
    assert "401" in refused(token=TEACHER[::-1])
    canvas.file(21, "data.bin", b"isi", is_listed=False)
    canvas.modules[0]["items"].append({"id": 1, "type": "File", "content_id": 21})

    def then(address):
        return Answer([], headers={"Link": f'<{address}>; rel="next"'})

    nothing = {"/pages": Answer([]), "/files": Answer([])}
    gone = dict.fromkeys(["halaman-1", "halaman-2", "/files/21"], Answer(status=404))
    for faults in [
        {"/modules": Answer([])},
        {"/modules": Answer([])} | nothing,
        nothing | gone,
        {"/modules": Answer({"errors": [{"message": "Oops"}]})},
        {"/modules": Answer(status=429, headers=AT_ONCE)},
        {"/pages": Answer(status=403)},
        {"/pages": [Answer(status=500), then(f"{canvas.url}{ROOT}/pages?page=2")]},
        {"/pages": then(f"{canvas.url}{ROOT}/pages?page=2")},
        {"/pages": then(elsewhere.url)},
        {"halaman-1": Answer(status=500)},
        {"data.bin": Answer(status=403)},
        {"data.bin": web_page("Silakan masuk")},
        {"data.bin": redirect(f"{elsewhere.url}/?access_token={TEACHER}")},
    ]:
        canvas.faults = faults
        canvas.write(page, "Sudah diubah.")
        refused()
    assert elsewhere.requests == []

    canvas.faults, canvas.modules = {}, []
    sync(overwrite=True)
    assert set(published()) == {"page-1", "page-2"}
