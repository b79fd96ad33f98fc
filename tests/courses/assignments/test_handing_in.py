import base64
import json
from datetime import timedelta

from django.core.files.storage import default_storage
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse
from django.utils import timezone

from courses.assignments import drafts
from courses.models import Assignment, Role, Submission, SubmissionFile
from courses.people.deletion import delete_account
from pandu.backups.create import back_up
from pandu.backups.uploads import list_names
from pandu.doctor.files import stored_files
from pandu.doctor.findings import Verdict
from tests.conftest import enrol
from tests.courses.assignments.samples import NOTES, PDF, hand_in
from tests.courses.quizzes.samples import signed_in
from tests.pandu.backups.test_later_changes import restore


def sender(student, assignment):
    client, address = signed_in(student), reverse("save-work", args=[assignment.pk])

    def send(version, text="", links="", file=None, **more):
        fields = {"version": version, "text": text, "links": links, **more}
        return client.post(address, fields | ({"file": SimpleUploadedFile(*file)} if file else {}))

    return send


def test_work_is_drafted_and_handed_in_with_no_script(
    assignment, student, classmate, mentor, course, inbox, monkeypatch
):
    send, stored = sender(student, assignment), student.submissions.get
    other_cohort = course.cohorts.create(name="Lain", starts_on=timezone.localdate())
    strangers = [classmate, enrol("other", course, Role.MENTOR, other_cohort)]
    assert NOTES not in signed_in(student).get(assignment.get_absolute_url()).text
    assert send(0, hand_in="").status_code == 400
    assert sender(mentor, assignment)(0, "Coba").status_code == 410

    # A refusal loses no word, and a stale tab overwrites none.
    assert send(0, "Satu\r\ndua", file=("a.pdf", b"<html>")).status_code == 400
    stale = send(0, "Dari laptop")
    assert (stale.status_code, stored().text) == (409, "Satu\ndua")
    assert "Dari laptop" in stale.text
    assert "Satu\ndua" in stale.text

    for file in [("a.pdf", PDF), ("a.pdf", PDF), ("b.txt", b"salah")]:
        assert send(1, "Satu\ndua", file=file).status_code == 302
    kept, wrong = stored().files.all()
    monkeypatch.setattr(drafts, "MOST_FILES", 2)
    assert send(1, "Satu\ndua", file=("c.txt", b"lagi")).status_code == 400
    sender(classmate, assignment)(0, remove=kept.pk)
    send(1, "Satu\ndua", remove=wrong.pk)
    assert list(list_names("submissions/")) == [kept.file.name]
    assert signed_in(mentor).get(kept.get_absolute_url()).status_code == 404

    assert send(1, "Satu", "javascript:x", hand_in="").status_code == 400
    assert send(2, "Satu", "bit.ly/x", hand_in="").status_code == 302
    work = stored()
    assert (work.links, work.is_late) == (["https://bit.ly/x"], False)
    assert work.receipt in signed_in(student).get(assignment.get_absolute_url()).text
    assert [mail["To"] for mail in inbox.take()] == [student.email]
    assert send(work.version, "Diubah", remove=kept.pk).status_code == 410
    assert (stored().text, stored().files.count()) == ("Satu", 1)

    download = signed_in(mentor).get(kept.get_absolute_url())
    assert b"".join(download.streaming_content) == PDF
    assert download["Content-Disposition"].startswith("attachment")
    assert "sandbox" in download["Content-Security-Policy"]
    for stranger in strangers:
        assert signed_in(stranger).get(kept.get_absolute_url()).status_code == 404


def test_dates_make_work_late_or_refuse_it_until_an_extension(
    assignment, student, classmate, mentor, cohort
):
    now, day = timezone.now(), timedelta(days=1)
    dates = Assignment.objects.filter(pk=assignment.pk)

    def extend(user, due_at):
        address = reverse("assignment-student", args=[cohort.pk, assignment.pk, user.pk])
        return signed_in(mentor).post(address, {"due_at": due_at or ""}, follow=True)

    dates.update(due_at=now - 2 * day, cutoff_at=now + day)
    sender(student, assignment)(0, "Telat", hand_in="")
    assert student.submissions.get().is_late
    assert extend(student, now - 3 * day).context["form"].has_error("due_at", "not_later")
    extend(student, now + day)
    assert not student.submissions.get().is_late
    extend(student, None)
    assert student.submissions.get().is_late
    assert [change.author for change in student.assignment_changes.all()] == [mentor, mentor]
    assert student.notifications.count() == 2

    dates.update(cutoff_at=now - day)
    refused = sender(classmate, assignment)(0, "Sudah tutup", hand_in="")
    assert refused.status_code == 410
    assert "Sudah tutup" in refused.text
    extend(classmate, now + day)
    sender(classmate, assignment)(0, "Sudah tutup", hand_in="")
    assert not classmate.submissions.handed_in().get().is_late


def test_files_are_downloaded_checked_backed_up_and_deleted_for_good(
    assignment, student, classmate, settings, tmp_path
):
    settings.PANDU_BACKUP_FOLDER = tmp_path
    hand_in(student, assignment, files=["punyaku.txt"])
    path = hand_in(classmate, assignment, files=["punyamu.txt"]).files.get().file.name
    download = json.loads(b"".join(signed_in(student).get("/account/data/").streaming_content))
    [given] = download["submission_files"]
    assert base64.b64decode(given["content_base64"]) == b"punyaku.txt"
    back_up(tmp_path / "site.zip")

    delete_account(student)
    assert list(list_names("submissions/")) == [path]
    (settings.MEDIA_ROOT / path).write_bytes(b"punyamu.TXT")
    assert any(path in found.text for found in stored_files() if found.verdict is Verdict.FAULT)

    default_storage.delete(path)
    restore(tmp_path / "site.zip")
    assert list(list_names("submissions/")) == [path]
    assert Submission.objects.get().user == classmate
    assert SubmissionFile.objects.get().file.read() == b"punyamu.txt"


def test_a_session_from_an_lms_reaches_only_its_own_courses_files(
    assignment, student, cohort, outsider
):
    file = hand_in(student, assignment, files=["a.txt"]).files.get()
    elsewhere = outsider.enrolments.get().course.cohorts.get()

    for launched, reached in [(cohort, [file]), (elsewhere, [])]:
        student.launched_cohort_id = launched.pk
        assert list(SubmissionFile.objects.readable_by(student)) == reached


def test_a_post_with_no_words_hands_in_those_of_the_draft(assignment, student):
    sender(student, assignment)(0, "Satu", "bit.ly/x")
    client, address = signed_in(student), reverse("save-work", args=[assignment.pk])

    assert client.post(address, {"version": 0, "hand_in": ""}).status_code == 409
    client.post(address, {"version": 1, "hand_in": ""})
    work = student.submissions.handed_in().get()
    assert (work.text, work.links) == ("Satu", ["https://bit.ly/x"])
