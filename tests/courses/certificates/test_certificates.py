import io
import json
from concurrent.futures import ThreadPoolExecutor
from decimal import Decimal
from urllib.parse import parse_qs, urlsplit

import pdfplumber
import pytest
from django.contrib.admin.models import LogEntry
from django.test import Client

from common.connections import release_connection
from content.pictures import read_picture
from courses.certificates.issuance import issue_certificates
from courses.certificates.status import State
from courses.completion import complete_modules_in
from courses.models import Certificate, Course, MarkAction, School, User
from courses.publication import publish, unpublish
from courses.quizzes.overrides import override_attempt
from courses.school import store_logo
from tests.assistant.privacy.scan import places_with
from tests.conftest import PASSWORD, enrol
from tests.courses.certificates.earning import earn, edit, read_all, switch_on
from tests.courses.folders import picture
from tests.courses.quizzes.samples import Taker, add_quiz, signed_in
from transfer.exports.bundle import ExportBundle
from transfer.exports.lessons import write_contents

OWN = "/courses/uji/certificate/"


def status_of(user):
    return signed_in(user).get(OWN).context["status"]


def test_it_is_issued_with_the_last_pass_and_outlasts_a_correction(course, student, editor):
    logo = store_logo(read_picture(io.BytesIO(picture())))
    School.objects.create(pk=1, name="Sekolah Contoh", signer_name="Direktur Contoh", logo=logo)
    switch_on(course)
    quiz, taker = add_quiz(course.modules.last()), Taker(student)
    read_all(student, course)
    assert [step.url for step in status_of(student).left] == [quiz.get_absolute_url()]

    taker.take(quiz, "CPC")

    certificate = Certificate.objects.get()
    url = certificate.get_absolute_url()
    assert student.notifications.get().link == taker.client.get(OWN).url == url
    User.objects.filter(pk=student.pk).update(name="Orang Lain")
    page = Client().get(url)
    assert "noindex" in page["X-Robots-Tag"]
    assert [
        word in page.text for word in ("Example student", "Orang Lain", student.email, "linkedin")
    ] == [True, False, False, False]
    added = parse_qs(urlsplit(taker.client.get(url).context["linkedin_url"]).query)
    assert (added["certId"], added["certUrl"][0].endswith(url)) == ([certificate.number], True)
    [sheet] = pdfplumber.open(io.BytesIO(Client().get(f"{url}pdf/").content)).pages
    for words in ("Example student", "Sekolah Contoh", "Direktur Contoh", certificate.number):
        assert words in sheet.extract_text()
    assert len(sheet.images) == 2
    assert Client().get(f"/certificates/{certificate.number}/").status_code == 404

    # A quiz that came later is nothing that it rests on.
    attempt = taker.attempt
    taker.take(add_quiz(course.modules.last()), "CPM")
    assert not editor.notifications.exists()
    for score in (10, 20):
        override_attempt(attempt.pk, MarkAction.OVERRIDDEN, Decimal(score), editor, "Menyontek")
    certificate.refresh_from_db()
    assert (certificate.revoked_at, certificate.needs_review) == (None, True)
    staff = signed_in(editor)
    assert staff.get(editor.notifications.get().link).status_code == 200

    assert "reason" in edit(staff, certificate, is_revoked="on").context["adminform"].form.errors
    edit(staff, certificate, is_revoked="on", reason="Menyontek")
    assert "Menyontek" in LogEntry.objects.get(user=editor).change_message
    page = Client().get(url).text
    assert ('id="revoked"' in page, "Menyontek" in page) == (True, False)
    assert Client().get(f"{url}pdf/").url == url
    override_attempt(attempt.pk, MarkAction.OVERRIDDEN, Decimal(100), editor, "Keliru")
    issue_certificates()
    assert Certificate.objects.get().revoked_at


def test_earlier_finishers_get_one_each_and_staff_none(course, cohort, student, classmate, mentor):
    unpaid, nameless = enrol("unpaid", course), enrol("nameless", course)
    User.objects.filter(pk=mentor.pk).update(viewing_as=cohort)
    User.objects.filter(pk=nameless.pk).update(name="ꦧꦸꦢꦶ")
    for person in (student, classmate, mentor, unpaid, nameless):
        read_all(person, course)
    classmate.enrolments.update(ends_at=classmate.created_at)
    unpaid.enrolments.update(is_suspended=True)
    assert (status_of(student), Certificate.objects.count()) == (None, 0)
    switch_on(course)

    def sweep(_number):
        issue_certificates()
        release_connection()

    with ThreadPoolExecutor(3) as pool:
        list(pool.map(sweep, range(3)))

    assert sorted(Certificate.objects.values_list("user", flat=True)) == [student.pk, classmate.pk]
    assert student.notifications.count() == 1
    assert classmate.certificates.get().code in signed_in(classmate).get("/account/").text
    assert status_of(mentor).state is State.NOT_A_STUDENT
    status = status_of(nameless)
    assert (status.state, "ꦧ" in status.name_problem) == (State.NEEDS_NAME, True)
    User.objects.filter(pk=nameless.pk).update(name="Budi")
    assert signed_in(nameless).get(OWN).url == nameless.certificates.get().get_absolute_url()


def test_nobody_gets_one_for_a_course_that_only_looks_finished(course, student, classmate, editor):
    switch_on(course)
    last = course.lessons.last()
    exam = add_quiz(last.module, is_published=False)
    unpublish(last)
    for person in (student, classmate):
        read_all(person, course)
    issue_certificates()
    issue_certificates()
    assert student.completions.exists()
    assert status_of(student).state is State.WAITS_FOR_DRAFTS
    assert exam.title in editor.notifications.get().text

    publish(last)
    complete_modules_in([course.pk])
    ending = signed_in(student).post(f"/lessons/{last.pk}/finish/")
    assert (ending.url, Certificate.objects.count()) == (OWN, 0)
    assert OWN in signed_in(student).get(last.get_absolute_url()).text

    Course.objects.update(waits_for_drafts=False)
    issue_certificates()
    assert Certificate.objects.get().user == student

    Course.objects.update(waits_for_drafts=True)
    unpublish(last)
    for row in (last, exam):
        type(row).objects.filter(pk=row.pk).update(is_archived=True)
    issue_certificates()
    assert classmate.certificates.exists()


@pytest.mark.parametrize("choice", ["keep", "delete"])
def test_a_leaver_chooses_whether_the_page_stays(course, student, choice):
    certificate, client = earn(student, course), signed_in(student)
    data = json.loads(b"".join(client.get("/account/data/").streaming_content))
    assert data["certificates"][0]["number"] == certificate.number
    undecided = client.post("/account/delete/", {"password": PASSWORD})
    assert list(undecided.context["form"].errors) == ["certificates"]

    client.post("/account/delete/", {"password": PASSWORD, "certificates": choice})

    stays = choice == "keep"
    assert Client().get(certificate.get_absolute_url()).status_code == (200 if stays else 404)
    assert places_with(student.name, student.email) == ({"courses_certificate"} if stays else set())


def test_the_switch_is_in_the_folder_and_its_export(load):
    def stated():
        course = Course.objects.get()
        write_contents(bundle := ExportBundle(course, course.cohorts.first()))
        return bundle.files["course.yml"].decode()

    load({"a.md": "# A\n\nIsi."})
    assert "certificate" not in stated()
    load({"course.yml": "sertifikat: ya\ncertificate waits for drafts: no\n"})
    exported = stated()
    load({"course.yml": "certificate: false\ncertificate_waits_for_drafts: true\n"})
    assert Course.objects.values_list("has_certificate", "waits_for_drafts").get() == (False, True)
    load({"course.yml": exported})
    assert Course.objects.values_list("has_certificate", "waits_for_drafts").get() == (True, False)
