import pytest

from courses.models import Assignment, Course, Lesson, LessonVersion
from lms.models import FollowedCourse
from tests.chat import Chat
from tests.conftest import enrol
from tests.formats.documents.samples import pdf, photo
from tests.lms.sync.conftest import published, readable
from tests.lms.sync.moodle import error, rule
from tests.lms.sync.server import FUTURE, PAST, STUDENT, TEACHER, Answer, redirect, web_page
from text.encoding.encoders import _Encoder

ROAS = "ROAS adalah pendapatan dari iklan dibagi biaya iklan."
CONTENTS = "core_course_get_contents"


@pytest.mark.parametrize("token", [TEACHER, STUDENT], ids=["teacher", "student"])
def test_only_what_every_student_may_see_is_readable(moodle, sync, token):
    emoticon = f'<img class="icon emoticon" alt="smile" src="{moodle.url}/theme/image.php/1/s">'
    hidden_file = f"{moodle.url}/webservice/pluginfile.php/102/mod_page/content/index.html"
    links = f'<img src="grafik.png">{emoticon} <a href="{hidden_file}?token={token}">kunci</a>'
    page = moodle.page(1, "ROAS &amp; CPA", f"{ROAS} {links}")
    page["contents"].append(moodle.file(page, "content", "grafik.png", photo().read()))
    moodle.page(2, "Kunci", "RAHASIA", visible=0)
    moodle.page(3, "Grup", "RAHASIA", availability=rule("group", id=1))
    moodle.page(4, "Tutup", "RAHASIA", availability=rule("date", d="<", t=PAST))
    moodle.page(5, "Aneh", "RAHASIA", availability="{")
    moodle.page(6, "Nanti", "Belum dibuka.", availability=rule("date", d=">=", t=FUTURE))
    moodle.page(7, "Lanjut", "Setelah lulus.", availability=rule("grade", id=1, min=80))
    moodle.book(8, "Buku", ("Target", "Tentukan target.", 0), ("Kunci", "RAHASIA", 1))
    moodle.assignment(9, "Rencana", "Susun rencana iklan.", duedate=PAST)
    moodle.assignment(13, "Ujian", "Belum dibuka.", allowsubmissionsfromdate=FUTURE)
    del moodle.assignments[-1]["intro"]
    moodle.add("forum", 10, "Diskusi")
    for number, values in enumerate([{"visible": 0}, {"is_restricted": True}], 11):
        moodle.section("Khusus", summary="<p>RAHASIA</p>", **values)
        moodle.page(number, "Khusus", "RAHASIA")

    printed = sync(moodle, token)

    course = Course.objects.get()
    assert readable(enrol("student", course)) == {"page-1", "book-8-1", "assign-9"}
    assert not Lesson.pages.filter(body__contains="RAHASIA").exists()
    assert not [path for path in moodle.downloads if "RAHASIA" in str(moodle.files[path])]
    lesson = Lesson.objects.get(key="page-1")
    assert (course.title, lesson.title) == ("Iklan & Jualan", "ROAS & CPA")
    assert (lesson.images.count(), lesson.body.count("![")) == (1, 1)
    assert Assignment.objects.get().due_at.timestamp() == PAST
    assert published()["book-8-1"] == "Tentukan target.\n"
    assert token not in f"{printed} {published()} {list(FollowedCourse.objects.values())}"


def test_answers_follow_a_page_that_is_edited_hidden_and_deleted(site, moodle, sync, client):
    page = moodle.page(1, "Mengukur ROAS", ROAS)
    moodle.page(2, "Foto produk", "Foto produk diambil dengan cahaya jendela.")
    sync(moodle, TEACHER)
    course, lesson = Course.objects.get(), Lesson.objects.get(key="page-1")
    student = enrol("student", course)

    def cited():
        citations = Chat(student, course).ask("Apa itu ROAS?")["citations"]
        return [citation for citation in citations if citation["lesson"] == "page-1"]

    client.force_login(student)
    assert f'href="{moodle.url}/mod/page/view.php?id=1"' in client.get(cited()[0]["url"]).text

    moodle.write(page, "ROAS adalah omzet dari iklan dibagi biaya iklan.")
    moodle.requests.clear()
    sync()
    assert len(moodle.downloads) == 1
    assert "omzet" in cited()[0]["quote"]

    page["visible"] = 0
    sync()
    assert cited() == []

    page["visible"] = 1
    sync()
    assert Lesson.objects.get(key="page-1").pk == lesson.pk
    assert cited()

    moodle.sections[0]["modules"].remove(page)
    sync()
    assert set(published()) == {"page-2"}


def test_an_edit_in_the_admin_is_kept_but_opens_nothing(moodle, sync):
    page = moodle.page(1, "ROAS", ROAS)
    sync(moodle, TEACHER)
    Lesson.objects.update(body="Disunting di admin.\n")
    student = enrol("student", Course.objects.get())

    for change, keys in [
        ({"visible": 0}, set()),
        ({"visible": 1}, {"page-1"}),
        ({"availability": rule("date", d=">=", t=FUTURE)}, set()),
    ]:
        page |= change
        sync()
        assert readable(student) == keys
    Lesson.objects.update(release_at=None)
    sync()
    assert readable(student) == set()
    assert Lesson.objects.get().body == "Disunting di admin.\n"

    sync(overwrite=True)
    assert Lesson.objects.get().body == f"{ROAS}\n"
    moodle.course["visible"] = 0
    sync()
    assert published() == {}


def test_an_unchanged_course_downloads_converts_and_embeds_nothing(moodle, sync, monkeypatch):
    for number in range(1, 6):
        moodle.page(number, f"Halaman {number}", f"Langkah {number} adalah menguji iklan.")
    moodle.resource(6, "Panduan", "panduan é.pdf", pdf(ROAS))
    moodle.faults[CONTENTS] = [Answer(status=429, headers={"Retry-After": "0"})] * 2
    sync(moodle, STUDENT)
    assert ROAS in published()["resource-6"]
    moodle.requests.clear()
    monkeypatch.setattr(_Encoder, "_run", lambda *args: pytest.fail("embedded"))
    monkeypatch.setattr("formats.documents.sandbox._start", lambda: pytest.fail("converted"))

    sync()

    assert moodle.downloads == []
    assert LessonVersion.objects.count() == len(published()) == 6

    monkeypatch.setattr("lms.sync.cache.converters_version", lambda: "upgraded")
    with pytest.raises(pytest.fail.Exception, match="converted"):
        sync()
    assert moodle.downloads == []


@pytest.mark.parametrize(
    ("token", "refusal"),
    [
        (STUDENT, error("servicenotavailable")),
        (STUDENT, Answer({"exception": "x"}, 400)),
        (TEACHER, error("invalidrecord")),
    ],
    ids=["unusual words", "a status", "teacher"],
)
def test_a_site_needs_to_offer_only_its_listing(moodle, sync, token, refusal):
    moodle.page(1, "ROAS", ROAS)
    moodle.page(2, "Kunci", "RAHASIA", visible=0)
    moodle.assignment(3, "Rencana", "Susun rencana iklan.")
    moodle.section("Khusus", is_restricted=True, availabilityinfo="Not available unless…")
    moodle.page(4, "Khusus", "RAHASIA")
    others = ["by_field", "get_state", "get_assignments", "site_info"]
    moodle.faults = dict.fromkeys(others, refusal)

    sync(moodle, token)

    assert set(published()) == {"page-1"}


@pytest.mark.parametrize(
    "site_info",
    [Answer({"version": "2021051700.00"}), error("accessexception"), Answer(status=403)],
    ids=["tells its version", "denies that", "a firewall does"],
)
def test_moodle_3_is_read_only_with_a_students_token(moodle, sync, refused, site_info):
    del moodle.page(1, "ROAS", ROAS)["downloadcontent"]
    moodle.section("Grup A", is_restricted=True)
    del moodle.page(2, "Khusus", "RAHASIA")["downloadcontent"]
    moodle.faults = {"get_state": error("invalidrecord"), "site_info": site_info}

    assert "Moodle 3" in refused(moodle, TEACHER)
    assert not Course.objects.exists()

    sync(moodle, STUDENT)
    assert set(published()) == {"page-1"}


def test_no_failure_changes_anything_or_sends_the_token_away(moodle, elsewhere, sync, refused):
    page = moodle.page(1, "ROAS", ROAS)
    assert "invalidtoken" in refused(moodle, "salah")
    assert "PANDU_LMS_TOKEN" in refused(moodle)
    assert "--id" in refused()
    assert not Course.objects.exists()
    moodle.assignment(3, "Rencana", "Susun rencana iklan.")
    sync(moodle, TEACHER)
    moodle.write(page, "Sudah diubah.")
    moodle.resource(2, "Data", "data.bin", b"isi")
    bare = [{"id": 1, "visible": 0, "uservisible": True, "modules": []}]

    for end, answer in [
        (CONTENTS, error("errorcoursecontextnotvalid")),
        (CONTENTS, Answer({"exception": "x", "message": f"Bad token {TEACHER}"})),
        (CONTENTS, Answer([])),
        (CONTENTS, Answer(bare)),
        (CONTENTS, Answer()),
        (CONTENTS, Answer([{"id": 1}])),
        (CONTENTS, Answer(status=503)),
        (CONTENTS, Answer(status=429, headers={"Retry-After": "0"})),
        (CONTENTS, web_page("Sedang diperbaiki")),
        (CONTENTS, redirect(elsewhere.url)),
        # The token of a teacher who is not told of the sections' restrictions.
        ("get_state", error("accessexception")),
        ("by_field", Answer({"courses": [moodle.course]})),
        ("index.html", error("requireloginerror")),
        # It has answered before.
        ("get_assignments", error("dmlreadexception")),
        ("data.bin", Answer({"error": "No", "errorcode": "filenotfound"})),
        ("data.bin", Answer()),
        ("data.bin", web_page("Sedang diperbaiki")),
        ("data.bin", redirect(f"{elsewhere.url}/data.bin?token={TEACHER}")),
    ]:
        moodle.faults = {end: answer}
        refused()
    assert FollowedCourse.objects.get().error
    # The stored token is not tried on another site.
    assert "PANDU_LMS_TOKEN" in refused(canvas=elsewhere.url)
    assert elsewhere.requests == []

    moodle.write(page, "Diubah lagi.")
    moodle.faults = {"index.html": Answer()}
    sync()
    assert published()["page-1"] == f"{ROAS}\n"
    moodle.faults = {}
    sync()
    assert published()["page-1"] == "Diubah lagi.\n"
    assert not FollowedCourse.objects.get().error


def test_a_token_stored_under_another_key_is_entered_again(moodle, sync, refused, settings):
    moodle.page(1, "ROAS", ROAS)
    sync(moodle, STUDENT)
    settings.SECRET_KEY = "another"
    moodle.page(2, "CPA", "CPA adalah biaya per pembelian.")

    refused()
    sync(token=STUDENT)

    assert set(published()) == {"page-1", "page-2"}
