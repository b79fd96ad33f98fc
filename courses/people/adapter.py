from typing import Any

from allauth.account.adapter import DefaultAccountAdapter
from django.core.exceptions import ImproperlyConfigured, PermissionDenied, ValidationError
from django.db import transaction
from django.http import HttpRequest
from django.utils.translation import gettext as _

from courses import rate_limits
from courses.models import User


class AccountAdapter(DefaultAccountAdapter):
    def is_open_for_signup(self, request: HttpRequest) -> bool:
        """Refuse open sign-up: accounts come from invitations and join links."""
        return False

    def get_client_ip(self, request: HttpRequest) -> str:
        try:
            return super().get_client_ip(request)
        except (ImproperlyConfigured, PermissionDenied):
            # It came through fewer proxies than PANDU_PROXIES, or they gave no address.
            return request.META.get("REMOTE_ADDR") or "127.0.0.1"

    @transaction.atomic
    def set_password(self, user: User, password: str) -> None:
        user.lock_with_password()
        user.set_password(password)
        user.save(update_fields=["password"])

    def authenticate(self, request: HttpRequest, **credentials: Any) -> User | None:
        """Sign in within the rate limits. A try counts until proved right, even in parallel."""
        email = credentials.get("email", "").lower()
        if not rate_limits.allow_network(request, rate_limits.SIGN_INS):
            raise ValidationError(_("Too many sign-ins from this network. Try again later."))
        if not rate_limits.WRONG_PASSWORDS.take(email):
            raise ValidationError(_("Too many wrong passwords. Try again in five minutes."))
        if user := super().authenticate(request, **credentials):
            rate_limits.WRONG_PASSWORDS.give_back(email)
        return user
