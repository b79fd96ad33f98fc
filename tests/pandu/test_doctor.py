import io
from datetime import timedelta

import pytest
from django.core.management import CommandError, call_command
from django.db.migrations.recorder import MigrationRecorder
from django.utils import timezone

from budgets.models import Backup
from common.connections import redis_client
from pandu import pulse
from pandu.doctor import models, network, servers, storage
from pandu.doctor.findings import Verdict
from pandu.embedded.ports import free_port


def faults(check):
    return " ".join(f"{each.text} {each.mend}" for each in check() if each.verdict is Verdict.FAULT)


def test_sound_site_has_no_fault(site, provider, inbox):
    call_command("doctor", stdout=(said := io.StringIO()))

    assert "ok     Provider: scripted, at $0.15 / $0.6 a million tokens" in said.getvalue()
    assert "FAULT" not in said.getvalue()
    assert not provider.totals.calls
    assert not inbox.received


def test_servers_that_are_down_are_each_named_and_the_rest_is_still_checked(terminal):
    result = terminal.run(
        "doctor",
        DATABASE_URL=f"postgres://me:hunter2@127.0.0.1:{free_port()}/pandu",
        REDIS_URL=f"redis://:hunter2@127.0.0.1:{free_port()}/0",
    )

    assert result.returncode == 1
    assert result.stderr.endswith("Faults to mend: 2.\n")
    assert "→ Start PostgreSQL, or correct DATABASE_URL." in result.stdout
    assert "→ Start Redis, or correct REDIS_URL." in result.stdout
    assert "ok     Search models" in result.stdout
    assert "hunter2" not in result.stdout + result.stderr


def test_tables_of_another_release_are_a_fault(db):
    recorded = MigrationRecorder.Migration.objects
    recorded.filter(app="sessions").delete()
    assert "migrate" in faults(servers.tables)
    recorded.create(app="courses", name="9999_later")
    assert "A newer Pandu" in faults(servers.tables)


def test_queue_without_a_worker_and_a_missing_beat_are_faults(site, settings, monkeypatch):
    settings.SECURE_SSL_REDIRECT = True
    monkeypatch.setattr(servers, "PATIENCE_SECONDS", 0)
    pulse.send_heartbeat(redis_client(), ["default"])

    assert "No worker takes tasks from: index." in faults(servers.background)
    assert "serve beat" in faults(servers.background)
    pulse.send_heartbeat(redis_client(), ["index", pulse.BEAT])
    assert not faults(servers.background)


def test_provider_without_a_price_a_connection_or_the_right_key(
    db, provider, settings, monkeypatch
):
    refuse = lambda exchange: exchange.send_error(401)  # noqa: E731
    monkeypatch.setattr(provider.RequestHandlerClass, "do_GET", refuse, raising=False)
    assert "wrong key" in faults(models.providers)
    settings.OPENAI_BASE_URL = f"http://127.0.0.1:{free_port()}/v1"
    assert "no connection" in faults(models.providers)
    settings.PANDU_MODEL_PRICE = None
    assert "PANDU_MODEL_PRICE" in faults(models.providers)


def test_test_mail_arrives_or_says_why_not(inbox, settings):
    call_command("sendtestemail", "owner@example.com", stdout=io.StringIO())
    assert [mail["To"] for mail in inbox.received] == ["owner@example.com"]

    settings.EMAIL_PORT = free_port()
    assert "PANDU_SMTP_URL" in faults(network.mail)
    with pytest.raises(CommandError, match="PANDU_SMTP_URL"):
        call_command("sendtestemail", "owner@example.com")


def test_uploads_that_cannot_be_written_and_a_full_disk(settings, tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    settings.MEDIA_ROOT = tmp_path / "file" / "uploads"
    monkeypatch.setattr(storage, "LOW_FREE", 2**70)
    monkeypatch.setattr(storage, "LEAST_FREE", 2**70)

    assert str(settings.MEDIA_ROOT) in faults(storage.uploads)
    assert "Make room" in faults(storage.disks)


def test_backup_that_is_days_old_is_a_fault(db):
    Backup.objects.create(made_at=timezone.now() - timedelta(days=3), is_nightly=True)
    assert "PANDU_BACKUP_FOLDER" in faults(storage.backups)
    Backup.objects.create(made_at=timezone.now(), is_nightly=False)
    assert not faults(storage.backups)


def test_unsafe_settings_of_a_public_site(settings):
    settings.PANDU_URL = "http://kelas.example.com"
    assert "unencrypted" in faults(network.https)

    settings.SECURE_SSL_REDIRECT = settings.DEBUG = True
    settings.SECRET_KEY = "rahasia"
    for name in ("PANDU_DEBUG", "PANDU_SECRET_KEY", "PANDU_PROXIES"):
        assert name in faults(network.https)
    settings.SECURE_HSTS_SECONDS = 3600
    assert "HSTS" not in faults(network.https)
