import socket
import ssl
import subprocess
from datetime import timedelta

import pytest
import time_machine
from aiosmtpd.controller import Controller
from aiosmtpd.smtp import AuthResult
from django.core.exceptions import ImproperlyConfigured
from hypothesis import given
from hypothesis import strategies as st

from courses.mail import MOST_FAILURES, deliver_mail, forget_mail
from courses.models import Mail, School
from courses.people.passwords import mail_reset_link
from pandu.config.mail import ADDRESS_FILE, Smtp, sender, site_address, smtp_server
from tests.courses.people.conftest import at_once, browser_of
from tests.smtp import Inbox

OUTBOX = "/admin/courses/mail/"


@pytest.mark.parametrize(
    ("url", "port", "starttls", "tls"),
    [
        ("smtp://host", 25, False, False),
        ("smtp://user:secret@localhost:1025", 1025, False, False),
        ("smtp://user:secret@host:2525", 2525, True, False),
        ("smtp://host:587", 587, True, False),
        ("smtp+tls://host/", 587, True, False),
        ("smtps://host:587", 587, True, False),
        ("smtps://host", 465, False, True),
        ("smtp+ssl://host:2465", 2465, False, True),
        ("smtp://host:465", 465, False, True),
    ],
)
def test_the_url_settles_the_encryption(url, port, starttls, tls):
    server = smtp_server(url)
    assert (server.port, server.uses_starttls, server.uses_tls) == (port, starttls, tls)


@given(st.sampled_from(["", "http://", "smtp://u:"]), st.text("/?#[]:@% a1", max_size=8))
def test_a_url_is_read_whole_or_refused_without_showing_its_password(start, middle):
    try:
        result = smtp_server(f"{start}{middle}secret@host")
    except ImproperlyConfigured as error:
        result = str(error)
    if isinstance(result, str):
        assert (result.startswith("PANDU_SMTP_URL"), "secret" in result) == (True, False)
    else:
        assert (result.host, result.password[-6:]) == ("host", "secret")


def test_links_start_with_the_best_known_address(tmp_path, monkeypatch):
    assert site_address(tmp_path, []) == "http://127.0.0.1:8000"
    (tmp_path / "up").mkdir()
    (tmp_path / ADDRESS_FILE).write_text("http://127.0.0.1:9000")
    assert site_address(tmp_path, ["*"]) == "http://127.0.0.1:9000"
    assert site_address(tmp_path, ["a.example.com"]) == "https://a.example.com"
    monkeypatch.setenv("PANDU_URL", "https://b.example.com/")
    assert site_address(tmp_path, ["a.example.com"]) == "https://b.example.com"
    monkeypatch.setenv("PANDU_URL", "b.example.com")
    with pytest.raises(ImproperlyConfigured, match="PANDU_URL"):
        site_address(tmp_path, [])


def test_the_sender_is_set_or_guessed(monkeypatch):
    site = "https://kelas.example.com"
    assert sender(Smtp(user="me@example.com"), site) == "me@example.com"
    assert sender(Smtp(user="apikey"), site) == "noreply@kelas.example.com"
    monkeypatch.setenv("PANDU_FROM_EMAIL", "Kelas Contoh")
    with pytest.raises(ImproperlyConfigured, match="PANDU_FROM_EMAIL"):
        sender(Smtp(), site)


@pytest.fixture
def certificate(tmp_path):
    file = tmp_path / "server.pem"
    subject = ["-subj", "/CN=test", "-addext", "subjectAltName=IP:127.0.0.1"]
    key = ["-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:prime256v1", "-nodes", "-keyout", file]
    subprocess.run(["openssl", "req", "-x509", *key, *subject, "-out", file], check=True)
    return file


@pytest.mark.filterwarnings("ignore:Session.login_data")
@pytest.mark.parametrize(("scheme", "option"), [("smtp+tls", "tls"), ("smtps", "ssl")])
def test_mail_is_sent_encrypted_and_only_to_a_trusted_server(
    student, settings, monkeypatch, certificate, scheme, option
):
    inbox, logins = Inbox(), []
    context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    context.load_cert_chain(certificate)

    def admit(server, session, envelope, mechanism, sent):
        logins.append((sent.login, sent.password))
        return AuthResult(success=True)

    options = {f"{option}_context": context, "auth_require_tls": option == "tls"}
    controller = Controller(inbox, "127.0.0.1", inbox.port, authenticator=admit, **options)
    settings.PANDU_SMTP_URL = f"{scheme}://me@example.com:a%2Fb@127.0.0.1:{inbox.port}"
    server = smtp_server(settings.PANDU_SMTP_URL)
    settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
    settings.EMAIL_HOST, settings.EMAIL_PORT = server.host, server.port
    settings.EMAIL_HOST_USER, settings.EMAIL_HOST_PASSWORD = server.user, server.password
    settings.EMAIL_USE_TLS, settings.EMAIL_USE_SSL = server.uses_starttls, server.uses_tls
    controller.start()
    try:
        mail_reset_link(student)
        mail_reset_link(student)
        assert not inbox.take()
        assert "CERTIFICATE_VERIFY_FAILED" in Mail.objects.first().error
        monkeypatch.setenv("SSL_CERT_FILE", str(certificate))
        with time_machine.travel(timedelta(minutes=3)):
            assert len(inbox.take()) == 2
    finally:
        controller.stop()
    assert logins == [(b"me@example.com", b"a/b")]


def test_workers_at_once_send_each_mail_once_and_erase_its_text(student, inbox):
    School.objects.create(pk=1, name="Kelas “Contoh”, Jakarta", email="help@example.com")
    for _ in range(6):
        mail_reset_link(student)
    at_once(lambda _: deliver_mail(), range(3))
    mails = inbox.take()
    assert (len(mails), mails[0]["Reply-To"]) == (6, "help@example.com")
    assert mails[0]["From"].addresses[0].display_name == "Kelas “Contoh”, Jakarta"
    assert not Mail.objects.exclude(body="").exists()


def test_a_refused_recipient_holds_nobody_up_and_is_given_up(student, classmate, inbox):
    keep = inbox.handle_DATA

    async def refuse_one(server, session, envelope):
        if envelope.rcpt_tos == [student.email]:
            return "550 No such mailbox"
        return await keep(server, session, envelope)

    inbox.handle_DATA = refuse_one
    mail_reset_link(student)
    mail_reset_link(classmate)
    assert [mail["To"] for mail in inbox.take()] == [classmate.email]
    for days in range(1, MOST_FAILURES):
        with time_machine.travel(timedelta(days=days)):
            deliver_mail()
    mail = Mail.objects.get(to=student.email)
    assert (mail.due_at, mail.body, "No such mailbox" in mail.error) == (None, "", True)
    with time_machine.travel(timedelta(days=91)):
        forget_mail()
    assert not Mail.objects.exists()


def test_ops_see_why_mail_waits_and_try_again(student, editor, ops, inbox, settings):
    mail_reset_link(student)
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        settings.EMAIL_PORT = closed.getsockname()[1]
        deliver_mail()
    settings.EMAIL_PORT, client, pk = inbox.port, browser_of(ops), Mail.objects.get().pk
    for page in (client.get(OUTBOX), client.get(f"{OUTBOX}{pk}/change/")):
        assert ("ConnectionRefused" in page.text, "password/set" in page.text) == (True, False)
    assert browser_of(editor).get(OUTBOX).status_code == 403

    assert not inbox.take()
    client.post(OUTBOX, {"action": "retry", "_selected_action": pk})
    assert len(inbox.take()) == 1
