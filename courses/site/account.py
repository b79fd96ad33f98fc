"""A person's own name, time zone and API tokens."""

from typing import Any
from zoneinfo import available_timezones

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from courses.journal import record
from courses.models import ApiToken, Change, User
from courses.views import request_user
from text.clean import clean

INDONESIAN_ZONES = {"Asia/Jakarta": "WIB", "Asia/Makassar": "WITA", "Asia/Jayapura": "WIT"}


def zone_choices() -> list[Any]:
    local = [(zone, f"{name} ({zone[5:]})") for zone, name in INDONESIAN_ZONES.items()]
    others = sorted(available_timezones() - INDONESIAN_ZONES.keys())
    return [*local, (_("Elsewhere"), [(zone, zone.replace("_", " ")) for zone in others])]


class ProfileForm(forms.ModelForm[User]):
    timezone = forms.ChoiceField(label=_("time zone"), choices=zone_choices)

    class Meta:
        model = User
        fields = ["name", "timezone"]

    def clean_name(self) -> str:
        return " ".join(clean(self.cleaned_data["name"]).split())


class TokenForm(forms.ModelForm[ApiToken]):
    class Meta:
        model = ApiToken
        fields = ["name"]
        labels = {"name": _("What is it for?")}


@never_cache
@login_required
def account(request: HttpRequest) -> HttpResponse:
    user = request_user(request)
    form = TokenForm(request.POST if request.method == "POST" else None)
    secret = None
    if form.is_valid():
        secret, form = ApiToken.objects.issue(user, form.cleaned_data["name"]), TokenForm()
    return _page(request, _profile(user), form, secret)


@require_POST
@login_required
def save_profile(request: HttpRequest) -> HttpResponse:
    profile = _profile(request_user(request), request.POST)
    if not profile.is_valid():
        return _page(request, profile, TokenForm())
    profile.instance.save(update_fields=["name", "timezone"])
    messages.success(request, _("Saved."))
    return redirect("account")


@require_POST
@login_required
@transaction.atomic
def revoke_token(request: HttpRequest, pk: int) -> HttpResponse:
    if token := ApiToken.objects.held_by(request_user(request)).filter(pk=pk).first():
        record(Change.TOKEN_REVOKED, {"id": token.pk, "created_at": token.created_at.isoformat()})
        token.delete()
    return redirect("account")


def _profile(user: User, data: Any = None) -> ProfileForm:
    form = ProfileForm(data, instance=user, auto_id="profile_%s")
    if user.is_launched:
        form.fields["name"].help_text = _("If your LMS sends your name, change it there.")
    return form


def _page(
    request: HttpRequest, profile: ProfileForm, form: TokenForm, secret: str | None = None
) -> HttpResponse:
    user = request_user(request)
    context = {
        "profile": profile,
        "form": form,
        "secret": secret,
        "tokens": ApiToken.objects.held_by(user),
        "certificates": user.certificates.filter(user.within_reach()),
    }
    return render(request, "courses/account.html", context)
