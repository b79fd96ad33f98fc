import json
import runpy
import secrets
import subprocess
import sys
from io import BytesIO

import pytest
from django.core.exceptions import ImproperlyConfigured
from django.http import FileResponse

from common.rate_limit import HOUR, Limit
from courses import rate_limits
from courses.models import ApiToken
from pandu.config.variables import bucket
from pandu.web.middleware import PolicyMiddleware
from tests.pandu.terminal import CHECKOUT, assert_refused, shell

SITE = "https://kelas.example.com"
# Django's test client calls the site in this process. Nothing goes over a network.
VISITS = """
import json
from django.core.management import call_command
from django.test import Client
call_command("check", deploy=True, fail_level="DEBUG")
from django.conf import settings
settings.MIDDLEWARE.remove("pandu.web.admission.admission_middleware")  # there is no database
client, proxied = Client(HTTP_HOST="kelas.example.com"), {"X-Forwarded-Proto": "https"}
switched = client.post("/language/", {"language": "en"}, headers=proxied)
print(json.dumps({
    "plain": client.get("/ops/?a=1").headers.get("Location"),
    "hsts": switched.headers.get("Strict-Transport-Security"),
    "secure": [switched.cookies["django_language"]["secure"],
               settings.SESSION_COOKIE_SECURE, settings.CSRF_COOKIE_SECURE],
    "metrics": client.get("/metrics").status_code,
}))
"""


def test_https_address_is_all_that_production_needs(terminal):
    variables = {"PANDU_URL": SITE, "DJANGO_SETTINGS_MODULE": "pandu.settings"}
    result = subprocess.run(
        [sys.executable, "-m", "django", *shell(VISITS)],
        cwd=CHECKOUT,
        env=terminal.environment | variables,
        capture_output=True,
        text=True,
    )

    assert result.returncode == 0, result.stderr
    verdict, seen = result.stdout.splitlines()
    assert verdict == "System check identified no issues (2 silenced)."
    assert json.loads(seen) == {
        "plain": f"{SITE}/ops/?a=1",
        "hsts": "max-age=15552000",
        "secure": [True, True, True],
        "metrics": 401,
    }


@pytest.mark.parametrize(
    ("variable", "added"),
    [
        ("PANDU_HSTS_SUBDOMAINS", "; includeSubDomains"),
        ("PANDU_HSTS_PRELOAD", "; includeSubDomains; preload"),
    ],
)
def test_hsts_goes_beyond_the_site_when_asked(variable, added, site, client, settings, monkeypatch):
    monkeypatch.setenv("PANDU_URL", SITE)
    monkeypatch.setenv(variable, "true")
    for name, value in runpy.run_path(str(CHECKOUT / "pandu/settings.py")).items():
        if name.startswith("SECURE_HSTS"):
            setattr(settings, name, value)

    header = client.get("/accounts/login/", secure=True)["Strict-Transport-Security"]

    assert header == f"max-age=15552000{added}"


def test_serve_names_the_settings_that_its_processes_must_share(terminal):
    result = terminal.run("serve", "worker", PANDU_SECRET_KEY=secrets.token_hex(32))

    assert_refused(result, "DATABASE_URL, REDIS_URL,")
    assert not (terminal.home / "postgres").exists()


def test_admin_runs_no_inline_script_and_the_site_evaluates_none(client, editor):
    client.force_login(editor)

    admin, page = (client.get(path)["Content-Security-Policy"] for path in ("/admin/", "/"))

    assert "script-src 'self' 'unsafe-eval'" in admin.split("; ")
    assert {"default-src 'self'", "frame-ancestors 'none'"} <= set(admin.split("; "))
    assert "unsafe" not in page


@pytest.mark.parametrize(
    ("name", "shown"), [("a.webp", "inline"), ("a.svg", "attachment"), ("a.html", "attachment")]
)
def test_file_is_never_active_content(rf, name, shown):
    serve = PolicyMiddleware(lambda request: FileResponse(BytesIO(b"x"), filename=name))

    response = serve(rf.get("/admin/file"))

    assert response["Content-Disposition"] == f'{shown}; filename="{name}"'
    assert {"sandbox", "default-src 'none'"} <= set(response["Content-Security-Policy"].split("; "))


def test_only_staff_may_send_a_large_form(client, student, editor, monkeypatch):
    monkeypatch.setattr("pandu.web.middleware.LARGEST_FORM_MB", 0)

    def status():
        return client.post("/language/", {"language": "en"}).status_code

    assert status() == 413
    client.force_login(student)
    assert status() == 413
    client.force_login(editor)
    assert status() == 302


def test_request_id_is_taken_only_from_a_proxy_and_only_if_it_is_one(client, site, settings):
    def answered(given):
        return client.get("/healthz", headers={"X-Request-ID": given})["X-Request-ID"]

    assert answered("a" * 32) != "a" * 32
    settings.ALLAUTH_TRUSTED_PROXY_COUNT = 1
    assert answered("a" * 32) == "a" * 32
    assert answered("some words") != "some words"


def test_request_that_passed_fewer_proxies_is_counted_by_its_own_address(site, settings, rf):
    settings.ALLAUTH_TRUSTED_PROXY_COUNT = 2
    once = [Limit("once", 1, HOUR)]

    tries = [rf.get("/", headers={"X-Forwarded-For": f"192.0.2.{n}"}) for n in (1, 2)]

    assert [rate_limits.allow_network(request, once) for request in tries] == [True, False]


def test_api_requests_have_a_ceiling_for_each_person(
    client, student, classmate, settings, monkeypatch
):
    settings.PANDU_MESSAGES_PER_MINUTE = 1
    monkeypatch.setattr("courses.rest.throttling.REQUESTS_PER_MESSAGE", 2)

    def get(user):
        token = ApiToken.objects.issue(user, "skrip")
        return client.get("/api/v1/courses/", headers={"Authorization": f"Bearer {token}"})

    *allowed, refused = (get(student) for _ in range(3))

    assert [each.status_code for each in (*allowed, refused, get(classmate))] == [
        200,
        200,
        429,
        200,
    ]
    assert (refused.json()["code"], refused["Retry-After"]) == ("too_frequent", "60")


def test_searches_have_a_ceiling(client, student, monkeypatch):
    monkeypatch.setattr("courses.site.student.SEARCHES", Limit("searches", 1, HOUR))
    client.force_login(student)

    assert [client.get("/courses/uji/search/?q=roas").status_code for _ in range(2)] == [200, 429]


def test_bucket_is_read_from_its_address(monkeypatch):
    monkeypatch.setenv("PANDU_S3_URL", "http://127.0.0.1:9000/kelas/uploads/a/")
    monkeypatch.setenv("AWS_ACCESS_KEY_ID", "id")
    monkeypatch.delenv("AWS_SECRET_ACCESS_KEY", raising=False)
    with pytest.raises(ImproperlyConfigured, match="AWS_SECRET_ACCESS_KEY"):
        bucket("PANDU_S3_URL")
    monkeypatch.setenv("AWS_SECRET_ACCESS_KEY", "a/b+c")

    options = bucket("PANDU_S3_URL")

    assert options["endpoint_url"] == "http://127.0.0.1:9000"
    assert (options["bucket_name"], options["location"]) == ("kelas", "uploads/a")


@pytest.mark.parametrize(
    "url", ["s3://kelas", "https://localhost", "http://id:hunter2@localhost/b"]
)
def test_bad_bucket_address_is_refused_without_repeating_it(monkeypatch, url):
    monkeypatch.setenv("PANDU_S3_URL", url)

    with pytest.raises(ImproperlyConfigured, match="expected a server and a bucket") as refusal:
        bucket("PANDU_S3_URL")

    assert "hunter2" not in str(refusal.value)
