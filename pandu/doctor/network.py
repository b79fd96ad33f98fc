"""Checks of mail, HTTPS, the public address and the owner's account."""

import http.client
import os
import ssl
from collections.abc import Iterator
from contextlib import closing
from urllib.parse import urlsplit

from django.conf import settings
from django.core import checks
from django.core.mail import get_connection
from django.urls import reverse
from django.utils.translation import gettext as _

from courses.mail import can_send_mail
from courses.models import User
from pandu.console import program
from pandu.doctor.findings import Finding, fault, note, ok
from pandu.doctor.servers import is_up_running, should_be_running

LOOPBACK = {"localhost", "127.0.0.1", "::1"}


def mail() -> Iterator[Finding]:
    if not can_send_mail():
        yield note(
            _("No mail is sent: no invitations, password links, reminders or alerts."),
            _("Set PANDU_SMTP_URL."),
        )
        return
    try:
        with get_connection():
            pass
    except (OSError, ValueError) as error:
        yield fault(
            _("The mail server can't be used: %(reason)s") % {"reason": error},
            _("Check the host, port, user and password in PANDU_SMTP_URL."),
        )
    else:
        yield ok(_("%(host)s lets Pandu in") % {"host": settings.EMAIL_HOST})


def https() -> Iterator[Finding]:
    findings = list(_https_faults() if settings.SECURE_SSL_REDIRECT else _without_https())
    yield from findings or [ok(_("Secure cookies, HSTS and the redirect are on"))]


def _without_https() -> Iterator[Finding]:
    mend = _("Put a TLS proxy in front, and set PANDU_URL to its https:// address.")
    if urlsplit(settings.PANDU_URL).hostname in LOOPBACK:
        yield note(_("The site is set up for this machine only."), mend)
    else:
        yield fault(_("Passwords and conversations travel unencrypted."), mend)


def _https_faults() -> Iterator[Finding]:
    if not settings.ALLAUTH_TRUSTED_PROXY_COUNT:
        yield fault(
            _("All visitors share the proxy's address, and so its rate limits."),
            _("Set PANDU_PROXIES to the number of your proxies."),
        )
    known = {
        "security.W004": note(_("HSTS is off."), _("Unset PANDU_HSTS_DAYS.")),
        "security.W009": fault(
            _("The secret key is easy to guess."),
            _("Set PANDU_SECRET_KEY to the output of: openssl rand -hex 32"),
        ),
        "security.W018": fault(
            _("Debug pages show the code and settings to anyone."), _("Unset PANDU_DEBUG.")
        ),
    }
    for warning in checks.run_checks(tags=[checks.Tags.security], include_deployment_checks=True):
        if not warning.is_silenced():
            yield known.get(warning.id or "") or fault(warning.msg, warning.hint or "")


def web() -> Iterator[Finding]:
    is_named = os.environ.get("PANDU_URL") or os.environ.get("PANDU_HOSTS")
    if is_up_running() or (is_named and should_be_running()):
        yield _check_sign_in_page()


def _check_sign_in_page() -> Finding:
    site = {"site": settings.PANDU_URL}
    start = _("Start the web process and the proxy, and check the domain's DNS and the firewall.")
    try:
        response = _get(reverse("account_login"))
    except ssl.SSLError as error:
        text = _("Browsers won't trust %(site)s: %(reason)s") % {**site, "reason": error}
        return fault(text, _("Give the proxy a valid certificate for this name."))
    except (OSError, http.client.HTTPException) as error:
        return fault(_("%(site)s doesn't answer: %(reason)s") % {**site, "reason": error}, start)
    if response.status == http.client.OK and response.getheader("X-Request-ID"):
        return ok(_("%(site)s answers") % site)
    if response.status == http.client.MOVED_PERMANENTLY:
        text = _("%(site)s redirects in a circle.") % site
        return fault(text, _("Make the proxy send the header X-Forwarded-Proto."))
    text = _("%(site)s gives HTTP %(status)d, and not the sign-in page.")
    return fault(text % {**site, "status": response.status}, start)


def _get(path: str) -> http.client.HTTPResponse:
    url = urlsplit(settings.PANDU_URL)
    kind = http.client.HTTPSConnection if url.scheme == "https" else http.client.HTTPConnection
    with closing(kind(url.netloc, timeout=10)) as connection:
        connection.request("GET", path)
        return connection.getresponse()


def owner() -> Iterator[Finding]:
    if not User.objects.filter(is_superuser=True, is_active=True).exists():
        mend = _("Run: %(command)s") % {"command": f"{program()} createsuperuser"}
        yield note(_("The site has no owner yet."), mend)
