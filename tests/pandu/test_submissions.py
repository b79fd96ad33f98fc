"""Forms that are sent twice, by browsers that have their CSRF token checked."""

from concurrent.futures import ThreadPoolExecutor
from copy import deepcopy
from datetime import timedelta
from threading import Barrier

import pytest
from bs4 import BeautifulSoup
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connections
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from courses.models import Announcement, ApiToken, Lesson, Mail, Module, Upload
from pandu.models import Submission
from pandu.web.submissions import responses, store
from tests.conftest import PASSWORD
from tests.courses.admin.forms import Form
from tests.outages import without_redis

NEWS = {"title": "Libur", "body": "Besok libur.", "by_mail": "on"}


def browser(user=None):
    client = Client(enforce_csrf_checks=True, headers={"Accept-Language": "en"})
    if user:
        client.force_login(user)
    return client


def twin(client):
    """The same browser, before any later response has reached it."""
    other = browser()
    other.cookies = deepcopy(client.cookies)
    return other


def token_of(response):
    field = BeautifulSoup(response.content, "html.parser").select_one("[name=csrfmiddlewaretoken]")
    return {"csrfmiddlewaretoken": field["value"]}


def opened(client, url):
    return token_of(client.get(url))


@pytest.fixture
def news(cohort, settings):
    settings.PANDU_SMTP_URL = "smtp://127.0.0.1"  # mail stays in the queue
    return reverse("cohort-announcements", args=[cohort.pk])


def test_announcement_is_posted_and_mailed_once(news, mentor, student):
    client = browser(mentor)
    fields = opened(client, news) | NEWS

    first, second = (client.post(news, fields, follow=True) for _ in range(2))

    assert first.redirect_chain == second.redirect_chain == [(news, 302)]
    assert [message.level_tag for message in second.context["messages"]] == ["success"]
    assert (Announcement.objects.count(), Mail.objects.count()) == (1, 1)


def test_requests_at_the_same_moment_save_once_without_redis(news, mentor, student, settings):
    client, start = browser(mentor), Barrier(4)
    fields = opened(client, news) | NEWS

    def send(client):
        start.wait()
        try:
            return client.post(news, fields).get("Location")
        finally:
            connections.close_all()

    with without_redis(settings), ThreadPoolExecutor(4) as pool:
        places = list(pool.map(send, [twin(client) for _ in range(4)]))

    assert places == [news] * 4
    assert (Announcement.objects.count(), Mail.objects.count()) == (1, 1)


@pytest.mark.parametrize("model", [Lesson, Module])
def test_admin_adds_once_whichever_button_comes_second(model, editor, course):
    form = Form(browser(editor), reverse(f"admin:courses_{model._meta.model_name}_add"))
    fields = {"title": "Baru", "body": "Isi.", "module": course.modules.first().pk}
    fields["course"] = course.pk

    first, second = form.save(**fields, _continue=""), form.save(**fields, _save="")

    assert str(model.objects.get(title="Baru").pk) in first.url
    assert second.url == first.url


def test_upload_is_a_repeat_only_with_the_same_file(editor, course, settings, tmp_path):
    settings.MEDIA_ROOT, client, url = tmp_path, browser(editor), "/admin/courses/upload/add/"
    fields = opened(client, url) | {"course": course.pk, "module": course.modules.first().pk}

    places = [
        client.post(url, fields | {"files": SimpleUploadedFile("a.md", text)}).url
        for text in (b"Teh.", b"Teh.", b"Kopi.")
    ]

    assert places[0] == places[1] != places[2]
    assert Upload.objects.count() == 2
    assert {file.read_bytes() for file in (tmp_path / "imports").iterdir()} == {b"Teh.", b"Kopi."}


def test_form_opened_again_sends_the_same_text_again(news, mentor):
    client = browser(mentor)
    one, other = (opened(client, news) | NEWS for _ in range(2))
    for fields in (one, other, one, other):
        client.post(news, fields)
    assert Announcement.objects.count() == 2


def test_refused_form_can_be_sent_again(news, mentor):
    client = browser(mentor)
    fields = opened(client, news) | NEWS
    assert client.post(news, fields | {"title": ""}).status_code == 200
    assert not Submission.objects.exists()
    assert client.post(news, fields).status_code == 302


def test_form_whose_save_was_rolled_back_can_be_sent_again(news, mentor, student, monkeypatch):
    client = browser(mentor)
    fields = opened(client, news) | NEWS
    with monkeypatch.context() as patch:
        patch.setattr("courses.site.announcements.send_mails", lambda *args: 1 / 0)
        with pytest.raises(ZeroDivisionError):
            client.post(news, fields)
    assert client.post(news, fields).status_code == 302
    assert Announcement.objects.count() == 1


def test_form_whose_request_died_after_saving_is_not_saved_again(news, mentor, monkeypatch):
    client = browser(mentor)
    fields = opened(client, news) | NEWS
    with monkeypatch.context() as patch:
        patch.setattr(responses, "seal", lambda *args: 1 / 0)
        with pytest.raises(ZeroDivisionError):
            client.post(news, fields)
    assert client.post(news, fields).status_code == 409
    assert Announcement.objects.count() == 1


def test_script_that_sends_the_cookie_as_its_token_is_left_alone(news, mentor):
    client = browser(mentor)
    client.get(news)
    for _ in range(2):
        client.post(news, NEWS | {"csrfmiddlewaretoken": client.cookies["csrftoken"].value})
    assert Announcement.objects.count() == 2


@pytest.mark.parametrize("is_one_page", [True, False])
def test_setting_can_be_changed_back(is_one_page, student, monkeypatch):
    client, url = browser(student), reverse("save-profile")
    first = second = opened(client, reverse("account"))
    if not is_one_page:
        second = opened(client, reverse("account"))
        monkeypatch.setattr(store, "SAME_MOMENT", timedelta(0))
    for token, name in [(first, "Ani"), (second, "Budi"), (first, "Ani")]:
        client.post(url, token | {"name": name, "timezone": "Asia/Jakarta"})
    student.refresh_from_db()
    assert student.name == "Ani"


def test_old_forms_are_forgotten(news, mentor):
    client = browser(mentor)
    one, other = (opened(client, news) | NEWS for _ in range(2))
    client.post(news, one)
    client.post(news, other)
    Submission.objects.update(at=timezone.now() - store.KEPT_FOR)
    client.post(news, one)
    assert (Announcement.objects.count(), Submission.objects.count()) == (3, 1)


def test_new_token_is_shown_again_only_to_its_browser_and_is_not_stored(student):
    client, url = browser(student), reverse("account")
    fields = opened(client, url) | {"name": "Skrip"}

    secret = client.post(url, fields).context["secret"]

    assert secret in client.post(url, fields).text
    assert secret.encode() not in bytes(Submission.objects.get().response)
    assert browser().post(url, fields).status_code == 403
    assert ApiToken.objects.count() == 1


def test_signing_in_twice_signs_in_whether_or_not_the_first_answer_arrived(student):
    client, url = browser(), reverse("account_login")
    fields = opened(client, url) | {"login": student.email, "password": PASSWORD}
    impatient = twin(client)

    for sender in (client, client, impatient):
        assert sender.post(url, fields).url == reverse("home")
        assert sender.get(reverse("account")).status_code == 200


def test_repeats_do_not_tell_who_has_an_account(news, student):
    client, url = browser(), reverse("account_reset_password")
    for email in (student.email, "nobody@example.com"):
        fields = opened(client, url) | {"email": email}
        assert {client.post(url, fields).status_code for _ in range(7)} == {200}
    assert Mail.objects.count() == 1
