import hashlib
import secrets
from collections.abc import Callable
from functools import cached_property
from typing import Any, ClassVar, Protocol
from zoneinfo import ZoneInfo

from django.conf import settings
from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.contrib.auth.hashers import make_password
from django.contrib.auth.models import PermissionsMixin
from django.contrib.postgres.fields import ArrayField
from django.core.exceptions import PermissionDenied
from django.db import models, transaction
from django.db.models.functions import Lower
from django.utils.translation import gettext_lazy as _

from courses.models.choices import Language, Role, validate_timezone
from courses.models.fields import OptionalEmailField

OPS_GROUP = "ops"
PREVIEW_EMAIL = "preview@pandu.invalid"
MOST_FORMER_NAMES = 100

# Given an account before and after a save, and whether it got a new password.
SaveHook = Callable[["User", "User", bool], None]

_save_hooks: list[SaveHook] = []


def register_save_hook(hook: SaveHook) -> None:
    """Add a function to call in the transaction that changes an account."""
    _save_hooks.append(hook)


class Locale(Protocol):
    """A course, as far as it stands in for a user's own zone and language."""

    @property
    def timezone(self) -> str: ...

    @property
    def language(self) -> str: ...


class UserManager(BaseUserManager["User"]):
    def get_by_natural_key(self, username: str | None) -> "User":
        return self.get(email__iexact=username)

    def create_user(self, email: str, password: str | None = None, **fields: Any) -> "User":
        return self.create(email=email, password=make_password(password), **fields)

    def create_superuser(self, email: str, password: str | None = None, **fields: Any) -> "User":
        return self.create_user(email, password, is_superuser=True, **fields)

    def preview_student(self) -> "User":
        """A student of every course, who can't sign in. Staff try the assistant as this user."""
        defaults = {"is_preview": True, "password": make_password(None)}
        return self.get_or_create(email=PREVIEW_EMAIL, defaults=defaults)[0]


class User(AbstractBaseUser, PermissionsMixin):
    # What they sign in with. Someone who comes from an LMS has none.
    email = OptionalEmailField(_("e-mail address"), unique=True)
    # What their LMS says that their address is. It gets notices, and proves nothing.
    contact_email = models.EmailField(blank=True, db_default="", default="", editable=False)
    name = models.CharField(_("name"), max_length=150, blank=True)
    # Its earlier names and addresses, which are still hidden wherever the present ones are.
    former_names = ArrayField(models.TextField(), default=list, db_default=[], editable=False)
    is_active = models.BooleanField(_("active"), default=True)
    is_preview = models.BooleanField(default=False, editable=False)
    # Made up, to bring the dashboard to life. What such a student asks spends no money.
    is_simulated = models.BooleanField(default=False, editable=False)
    # Their own choice. Without it, nothing of theirs is sent to any provider.
    uses_model = models.BooleanField(default=True, editable=False)
    # When they last lifted such a refusal.
    refused_model_until = models.DateTimeField(null=True, editable=False)
    # Both are learnt from the browser, and are blank until the first visit.
    language = models.CharField(max_length=8, choices=Language, blank=True, editable=False)
    timezone = models.CharField(
        _("time zone"), max_length=64, blank=True, validators=[validate_timezone]
    )
    # Set while a member of staff sees a course as a student of this cohort would.
    viewing_as = models.ForeignKey(
        "Cohort", models.SET_NULL, null=True, editable=False, related_name="+"
    )
    created_at = models.DateTimeField(_("created"), auto_now_add=True)

    # Django's: the password that was just set, until it is saved.
    _password: str | None
    # Not stored. In a session that an LMS launched, the one cohort that the session reaches.
    launched_cohort_id: int | None = None

    objects: ClassVar[UserManager] = UserManager()

    USERNAME_FIELD = EMAIL_FIELD = "email"

    class Meta:
        verbose_name = _("user")
        verbose_name_plural = _("users")
        constraints = [
            models.UniqueConstraint(
                Lower("email"),
                name="one_user_per_email",
                violation_error_message=_("Someone already has this e-mail address."),
            )
        ]

    def __str__(self) -> str:
        return f"{self.name} <{self.email}>" if self.name and self.email else self.display_name

    @transaction.atomic(savepoint=False)
    def save(self, *args: Any, **kwargs: Any) -> None:
        """Save the account. A new password ends its API tokens, and an old name is kept."""
        self.email = self.email.lower()
        # Django also saves a stronger hash of the same password, and clears `_password` for that.
        has_new_password = self._password is not None or not self.has_usable_password()
        row = User.objects.filter(pk=self.pk)
        before = row.select_for_update(no_key=True).first() if self.pk else None
        super().save(*args, **kwargs)
        if before is None:
            return
        after = row.get()
        has_new_password &= after.password != before.password
        if has_new_password:
            self.api_tokens.all().delete()
        for hook in _save_hooks:
            hook(before, after, has_new_password)
        present = (after.name, after.email, after.contact_email)
        former = [name for name in before.names if name not in present]
        self.former_names = former[:MOST_FORMER_NAMES]
        if self.former_names != after.former_names:
            row.update(former_names=self.former_names)

    @property
    def names(self) -> list[str]:
        """Every name and address that the account has had, newest first."""
        return list(filter(None, [self.name, self.email, self.contact_email, *self.former_names]))

    @property
    def display_name(self) -> str:
        return self.name or self.email or _("Participant %(number)s") % {"number": self.pk}

    @property
    def address(self) -> str:
        """Where their mail goes, if anywhere. Never find an account by it."""
        return self.email or self.contact_email

    @property
    def is_launched(self) -> bool:
        return self.launched_cohort_id is not None

    @property
    def reachable_enrolments(self) -> Any:
        """The enrolments that access is decided by: all of them, or those of a launch's cohort."""
        if self.is_launched:
            return self.enrolments.filter(cohort=self.launched_cohort_id)
        return self.enrolments.all()

    def within_reach(self, course: str = "course") -> models.Q:
        """Narrow their own rows to a launch's course. `course` is the rows' lookup of theirs."""
        is_of_launch = models.Q((f"{course}__cohorts", self.launched_cohort_id))
        return is_of_launch if self.is_launched else models.Q()

    def lock_with_password(self) -> None:
        """Lock the row until the commit. Raises `PermissionDenied` if its password has changed.

        Or a request that began before a password was voided could give itself a new way in.
        """
        same = User.objects.filter(pk=self.pk, password=self.password)
        if not same.select_for_update(no_key=True).values_list("pk"):
            raise PermissionDenied

    def zone_in(self, course: Locale | None) -> ZoneInfo:
        return ZoneInfo(self.timezone or (course.timezone if course else settings.TIME_ZONE))

    def language_in(self, course: Locale | None) -> str:
        return self.language or (course.language if course else settings.LANGUAGE_CODE)

    @cached_property
    def is_ops(self) -> bool:
        if self.is_launched:
            return False
        return self.is_superuser or self.groups.filter(name=OPS_GROUP).exists()

    @cached_property
    def is_editor(self) -> bool:
        edited = self.reachable_enrolments.active().filter(role=Role.EDITOR)
        return self.is_superuser or edited.exists()

    @property
    def is_staff(self) -> bool:
        """Whether they may open the admin. It follows from the roles, so the two always agree."""
        return self.is_editor or self.is_ops


def named(text: str, person: str = "user") -> models.Q:
    """Match the rows whose `person` has this text in their name or address."""
    fields = ("name", "email", "contact_email")
    return models.Q(*((f"{person}__{f}__icontains", text) for f in fields), _connector=models.Q.OR)


class ApiTokenManager(models.Manager["ApiToken"]):
    @transaction.atomic
    def issue(self, user: User, name: str) -> str:
        """Make a token and return its secret, which is not stored and can't be shown again."""
        if user.is_launched:
            raise PermissionDenied
        user.lock_with_password()
        secret = f"pandu_{secrets.token_urlsafe(32)}"
        self.create(user=user, name=name, digest=self._digest(secret))
        return secret

    def held_by(self, user: User) -> models.QuerySet["ApiToken"]:
        return self.none() if user.is_launched else self.filter(user=user)

    def find(self, secret: str) -> "ApiToken | None":
        tokens = self.select_related("user").filter(user__is_active=True)
        return tokens.filter(digest=self._digest(secret)).first()

    @staticmethod
    def _digest(secret: str) -> str:
        return hashlib.sha256(secret.encode()).hexdigest()


class ApiToken(models.Model):
    user = models.ForeignKey(User, models.CASCADE, related_name="api_tokens")
    name = models.CharField(_("name"), max_length=80)
    digest = models.CharField(max_length=64, unique=True)
    created_at = models.DateTimeField(auto_now_add=True)

    objects: ClassVar[ApiTokenManager] = ApiTokenManager()

    class Meta:
        ordering = ["-created_at"]

    def __str__(self) -> str:
        return self.name
