"""A certificate's public page and PDF, and the page that tells a student what is left."""

from contextlib import suppress
from http import HTTPStatus
from urllib.parse import urlencode

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.utils import translation
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from common.storage import open_whole
from courses.access import NotAvailable, cohort_for, course_for
from courses.certificates.issuance import issue_due
from courses.certificates.status import certificate_status
from courses.mail import site_url
from courses.models import Certificate, School
from courses.progress.overview import refreshed_overview
from courses.rate_limits import CERTIFICATE_FILES, allow_network
from courses.views import request_user
from text.clean import clean

_UNLISTED = {"X-Robots-Tag": "noindex, nofollow"}


@require_safe
@login_required
def status_page(request: HttpRequest, slug: str) -> HttpResponse:
    user = request_user(request)
    course = course_for(user, slug)
    overview = refreshed_overview(user, cohort_for(user, course))
    issue_due(user.completions.filter(course=course))
    status = certificate_status(user, overview)
    if status and status.certificate:
        return redirect(status.certificate)
    return render(request, "certificates/status.html", {"course": course, "status": status})


@require_safe
@never_cache
def certificate_page(request: HttpRequest, code: str) -> HttpResponse:
    certificate = _certificate(code)
    is_own = request.user.is_authenticated and certificate.user_id == request.user.pk
    context = {
        "certificate": certificate,
        "is_own": is_own,
        "linkedin_url": _linkedin_url(certificate),
    }
    return HttpResponse(
        render_to_string("certificates/certificate.html", context, request), headers=_UNLISTED
    )


@require_safe
@never_cache
def certificate_file(request: HttpRequest, code: str) -> HttpResponse:
    # Only here, since fpdf2 would slow the start of every process.
    from formats.certificates.pdf import CertificateText, certificate_pdf

    certificate = _certificate(code)
    if certificate.revoked_at:
        return redirect(certificate)
    if not allow_network(request, CERTIFICATE_FILES):
        return render(request, "429.html", status=HTTPStatus.TOO_MANY_REQUESTS)
    text = CertificateText(
        name=certificate.name,
        course=certificate.course_title,
        school=certificate.school_name,
        signer=certificate.signer_name,
        signer_title=certificate.signer_title,
        number=certificate.number,
        issued_on=certificate.issued_on,
        url=site_url(certificate.get_absolute_url()),
        language=certificate.language,
    )
    content = certificate_pdf(text, _logo())
    with translation.override(certificate.language):
        name = f"{slugify(_('Certificate'))}-{certificate.number}.pdf"
    headers = {**_UNLISTED, "Content-Disposition": content_disposition_header(True, name)}
    return HttpResponse(content, content_type="application/pdf", headers=headers)


def _certificate(code: str) -> Certificate:
    if certificate := Certificate.objects.filter(code=clean(code).lower()).first():
        return certificate
    raise NotAvailable(_("No certificate has this address. It may have been deleted."))


def _logo() -> bytes | None:
    if name := School.objects.current().logo.name:
        with suppress(FileNotFoundError), open_whole(name) as file:
            return bytes(file.read())
    return None


def _linkedin_url(certificate: Certificate) -> str:
    """The address of LinkedIn's form for a certification, filled in."""
    fields = {
        "startTask": "CERTIFICATION_NAME",
        "name": certificate.course_title,
        "organizationName": certificate.school_name,
        "issueYear": certificate.issued_on.year,
        "issueMonth": certificate.issued_on.month,
        "certId": certificate.number,
        "certUrl": site_url(certificate.get_absolute_url()),
    }
    return f"https://www.linkedin.com/profile/add?{urlencode(fields)}"
