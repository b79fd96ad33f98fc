"""What a launch's session reaches, and what an account with no address or password can do."""

import json
from uuid import uuid4

from django.test import Client

from courses.mail import send_mail
from courses.models import ApiToken, Course, Enrolment, Mail, Role, User
from courses.notifications import notify
from courses.people.enrolments import invite
from memory.models import Conversation
from tests.lms.test_launch import COURSE, framers, path_of, refusal

PAGE = {"Accept": "text/html"}


def token_of(page):
    return str(page.context["csrf_token"])


def test_a_session_reaches_its_own_course_alone(lms, platform, course, teacher, outsider):
    client = Client()
    lms.launch(client)
    user, other = User.objects.get(lms_identity__sub="siswa"), Course.objects.get(slug="lain")
    for place, role in [(other, Role.STUDENT), (other, Role.EDITOR), (course, Role.EDITOR)]:
        Enrolment.objects.create(user=user, course=place, role=role)
    ApiToken.objects.issue(user, "skrip")
    for place in (course, other):
        notify(user, "alert", {"text": "Kabar"}, place, "/")
    elsewhere = Conversation.objects.create(student=user, course=other)

    assert [row["slug"] for row in client.get("/api/v1/courses/").json()["results"]] == ["uji"]
    assert other.title not in client.get("/").text
    assert [row.course for row in client.get("/notifications/").context["page"]] == [course]
    assert "skrip" not in client.get("/account/").text
    for address in [
        "/courses/lain/",
        "/api/v1/courses/lain/",
        "/api/v1/courses/uji/enrolments/",
        f"/api/v1/conversations/{elsewhere.pk}/",
        f"/cohorts/{course.cohorts.last().pk}/",
    ]:
        assert client.get(address).status_code in (403, 404), address
    assert client.post("/account/", {"name": "baru"}).status_code == 403
    client.post(f"/account/tokens/{ApiToken.objects.get().pk}/revoke/")
    assert ApiToken.objects.count() == 1
    for address in ("/admin/", "/accounts/password/"):
        assert "login" in client.get(address)["Location"]

    renamed = Client()
    renamed.cookies["sessionid"] = client.cookies["lti_sessionid"].value
    assert renamed.get("/api/v1/courses/").status_code == 401

    platform.courses.clear()
    ended = client.get(COURSE)
    assert (refusal(ended), framers(ended)) == ("ended", lms.url)
    assert refusal(lms.launch(client)) == "no_course"


def test_a_launch_and_an_ordinary_session_share_a_browser(lms, teacher, editor):
    client = Client(enforce_csrf_checks=True, headers=PAGE | {"Sec-Fetch-Dest": "document"})
    client.force_login(editor)
    own = client.get("/account/")

    launched = lms.launch(client)
    cookie = client.cookies["lti_sessionid"].OutputString()
    assert all(word in cookie for word in ("Secure", "SameSite=None; Partitioned", "HttpOnly"))
    student = launched.context["user"]
    assert student.is_launched
    ordinary = client.get(COURSE)
    assert (ordinary.context["user"], framers(ordinary)) == (editor, "'none'")
    inside = {"Referer": f"http://testserver{COURSE}?lti=1"}
    following = client.get("/account/", headers=inside, follow=True)
    assert following.redirect_chain == [("/account/?lti=1", 302)]
    assert following.context["user"] == student

    def save(page):
        form = {"name": "Baru", "timezone": "Asia/Jakarta", "csrfmiddlewaretoken": token_of(page)}
        return client.post("/account/profile/", form, headers=inside)

    assert save(own).status_code == 403
    assert save(following).status_code == 302
    assert User.objects.get(name="Baru") == student
    User.objects.filter(pk=student.pk).update(name="Lama")
    repeat = save(following)
    assert (repeat.status_code, framers(repeat)) == (302, lms.url)
    assert not User.objects.filter(name="Baru").exists()

    out = {"csrfmiddlewaretoken": token_of(following)}
    assert refusal(client.post("/accounts/logout/", out, headers=inside, follow=True)) == "ended"
    assert client.get(COURSE).context["user"] == editor


def test_an_account_with_no_address_asks_downloads_and_leaves(
    lms, course, teacher, student, settings
):
    settings.PANDU_SMTP_URL = "smtp://127.0.0.1:1"
    client, claimant = Client(), Client()
    lms.launch(client)
    lms.launch(claimant, sub="lain", email=student.email)
    user, other = (User.objects.get(lms_identity__sub=sub) for sub in ("siswa", "lain"))
    for person in (user, other, student):
        invite(person.enrolments.get())
        send_mail(person, "alert", {"text": "Kabar"})
    assert [mail.person_id for mail in Mail.objects.order_by("pk")] == [other.pk, *[student.pk] * 2]

    def post(address, **body):
        return client.post(f"/api/v1/{address}", body, "application/json").json()

    conversation = post("conversations/", course="uji")["id"]
    turn = post(f"conversations/{conversation}/turns/", id=str(uuid4()), message="Apa itu ROAS?")
    assert turn["citations"]
    gradebook = teacher.get(user.enrolments.get().cohort.get_absolute_url())
    assert f" {user.pk}<" in gradebook.text

    owner = Client()
    owner.force_login(User.objects.create_superuser("owner@example.com"))
    form = {"name": "Contoh", "is_active": "on", "enrolments-TOTAL_FORMS": 0}
    form["enrolments-INITIAL_FORMS"] = 0
    assert owner.post(f"/admin/courses/user/{user.pk}/change/", form).status_code == 302

    data = json.loads(b"".join(client.get("/account/data/").streaming_content))
    assert (data["account"][0]["email"], data["lms_identities"][0]["sub"]) == ("", "siswa")
    assert len(data["turns"]) == 1
    assert client.post("/account/delete/").context["form"].errors
    for browser in (client, claimant):
        gone = browser.post("/account/delete/", {"is_sure": "on"}, follow=True)
        assert (path_of(gone), framers(gone)) == ("/account/deleted/", lms.url)
    assert not User.objects.filter(pk__in=[user.pk, other.pk]).exists()
    assert [mail.person_id for mail in Mail.objects.all()] == [student.pk] * 2
