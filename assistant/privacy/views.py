"""The privacy pages: the notice, download and deletion, all of the visitor's own account."""

from tempfile import SpooledTemporaryFile

from django.conf import settings
from django.contrib import messages
from django.contrib.auth import logout
from django.contrib.auth.decorators import login_required
from django.db import transaction
from django.http import FileResponse, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from assistant.privacy.download import write_data
from assistant.privacy.forms import DeletionForm
from assistant.privacy.notice import notice_for, set_uses_model
from courses.access import NotAvailable
from courses.certificates.revocation import keep_certificates
from courses.people.deletion import LastOwner, delete_account
from courses.rate_limits import DOWNLOADS
from courses.views import request_user

IN_MEMORY_BYTES = 2**20


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
@login_required
def privacy(request: HttpRequest) -> HttpResponse:
    user = request_user(request)
    if request.method != "POST":
        context = {"notice": notice_for(user), "nights": settings.PANDU_BACKUPS_KEPT}
        return render(request, "privacy/privacy.html", context)
    if (choice := request.POST.get("model")) in ("on", "off"):
        set_uses_model(user, choice == "on")
        messages.success(request, _("Saved."))
    return redirect("privacy")


@never_cache
@require_safe
@login_required
def download_data(request: HttpRequest) -> HttpResponseBase:
    user = request_user(request)
    if user.is_launched and user.has_usable_password():
        raise NotAvailable(_("Sign in with your e-mail address to download your data."))
    if not DOWNLOADS.take(str(user.pk)):
        return render(request, "429.html", status=429)
    file = SpooledTemporaryFile(IN_MEMORY_BYTES)  # noqa: SIM115  (the response closes it)
    write_data(user, file)
    file.seek(0)
    return FileResponse(file, as_attachment=True, filename=f"pandu-{timezone.localdate()}.json")


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
@login_required
def delete_own_account(request: HttpRequest) -> HttpResponse:
    user = request_user(request)
    form = DeletionForm(user, request.POST if request.method == "POST" else None)
    if form.is_valid():
        try:
            with transaction.atomic():
                if form.cleaned_data.get("certificates") == "keep":
                    keep_certificates(user)
                delete_account(user)
        except LastOwner as refusal:
            form.add_error(None, str(refusal))
        else:
            logout(request)
            return redirect("account-deleted")
    return render(request, "privacy/delete.html", {"form": form})


@never_cache
@require_safe
def account_deleted(request: HttpRequest) -> HttpResponse:
    """Confirm the deletion at its own URL, or a reload would lead the next user to the form."""
    if request.user.is_authenticated:
        return redirect("home")
    return render(request, "privacy/deleted.html")
