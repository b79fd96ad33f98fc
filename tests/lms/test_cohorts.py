"""Two clients share a course. One has a student of whom the platform sends no name or address."""

from datetime import timedelta
from uuid import uuid4

import time_machine
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from budgets.models import LedgerEntry
from courses.models import Certificate, Quiz, Submission, SubmissionFile
from lms.models import Platform, Webhook, WebhookDelivery
from tests.courses.assignments.samples import make_assignment
from tests.courses.certificates.earning import read_all, switch_on
from tests.courses.quizzes.samples import signed_in
from tests.lms.platform import INSTRUCTOR, Lms
from tests.lms.test_launch import framers, path_of


def test_work_goes_from_a_launch_to_a_certificate_past_the_other_client(
    lms, course, teacher, editor, settings, tmp_path
):
    settings.MEDIA_ROOT = tmp_path
    switch_on(course)
    Quiz.objects.update(is_required=False)
    task, client = make_assignment(course), Client()
    with Lms(client_id="klien-2") as other:
        other.add_by_hand(course)
        rival = other.link(course)

    Webhook.objects.create(url="http://127.0.0.1/hook")
    page = lms.launch(client, custom={"target": f"assignment:{task.pk}"})
    assert (path_of(page), framers(page)) == (task.get_absolute_url(), lms.url)
    work = {"text": "Rencana", "version": 0, "hand_in": ""}
    work["file"] = SimpleUploadedFile("rencana.txt", b"Rencana iklan")
    assert client.post(reverse("save-work", args=[task.pk]), work).status_code == 302
    work = Submission.objects.handed_in().get()
    student, marking = work.user, reverse("marking", args=[work.pk])
    cohort = student.enrolments.get().cohort
    pages = [
        marking,
        cohort.get_absolute_url(),
        reverse("marking-queue", args=[cohort.pk]),
        reverse("assignment-results", args=[cohort.pk, task.pk]),
        reverse("assignment-student", args=[cohort.pk, task.pk, student.pk]),
    ]
    for address in pages:
        assert student.display_name in teacher.get(address).text, address
    attention = reverse("cohort-attention", args=[cohort.pk])
    results = f"/api/v1/courses/{course.slug}/results/"
    for address in [*pages, attention, results, SubmissionFile.objects.get().get_absolute_url()]:
        assert rival.get(address).status_code in (403, 404), address
    assert teacher.get(results).status_code in (403, 404)
    with time_machine.travel(timezone.now() + timedelta(days=8)):
        later = Client()
        lms.launch(later, sub="guru", roles=[INSTRUCTOR])
        assert student.display_name in later.get(attention).text

    shown = teacher.get(marking).context["form"].initial
    mark = {"version": shown["version"], "digest": shown["digest"], "level_0": 2, "level_1": 1}
    assert teacher.post(marking, mark | {"release": ""}).status_code == 302
    assert client.get("/notifications/unread/").json()["newest"]["link"].startswith(path_of(page))
    read_all(student, course)
    assert not Certificate.objects.exists()

    client.post("/account/profile/", {"name": "Contoh Siswa", "timezone": "Asia/Jakarta"})
    lms.launch(client)
    earned = client.get(f"/courses/{course.slug}/certificate/", follow=True)
    assert (earned.context["certificate"].name, framers(earned)) == ("Contoh Siswa", lms.url)
    [row] = signed_in(editor).get(results, {"cohort": cohort.pk}).json()["results"]
    assert (row["email"], row["certificate"]["number"]) == ("", Certificate.objects.get().number)
    issuer = Platform.objects.get(identities__user=student).issuer
    assert row["lms_user"] == {"issuer": issuer, "sub": "siswa"}
    told = WebhookDelivery.objects.get(person=student, event="enrolment.created")
    assert told.data["student"]["lms_user"] == row["lms_user"]


def test_the_class_that_a_teacher_opened_pays_for_their_chat(lms, course, teacher, provider):
    first = course.cohorts.get(is_linked=True)
    lms.link(course, context="kelas-b")
    provider.says("Pendapatan dibagi biaya iklan [1].")

    def post(address, **body):
        return teacher.post(f"/api/v1/conversations/{address}", body, "application/json").json()

    post(f"{post('', course='uji')['id']}/turns/", id=str(uuid4()), message="Apa itu ROAS?")

    assert set(LedgerEntry.objects.values_list("cohort_id", flat=True)) == {first.pk}
