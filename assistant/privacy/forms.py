from typing import Any

from django import forms
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from courses.models import Slot, User
from courses.people.deletion import LastOwner, are_the_last_owners
from courses.rate_limits import WRONG_PASSWORDS


def _certificates_field() -> forms.ChoiceField:
    return forms.ChoiceField(
        label=_("Your certificates’ public pages"),
        choices=[("", _("Choose…")), ("keep", _("Keep them")), ("delete", _("Delete them too"))],
        help_text=_(
            "A page that you keep still shows your name and the course to anyone who has its "
            "address, so its QR code and LinkedIn link go on working. Save the PDF first: it has "
            "the address. The school can delete the page later, if you ask."
        ),
    )


class DeletionForm(forms.Form):
    password = forms.CharField(
        label=_("Your password"),
        strip=False,
        max_length=4096,
        widget=forms.PasswordInput({"autocomplete": "current-password"}),
    )
    is_sure = forms.BooleanField(label=_("Yes, delete all of it"))

    def __init__(self, user: User, data: Any = None) -> None:
        super().__init__(data)
        self.user = user
        # Someone who only ever comes from an LMS has no password to give.
        del self.fields["is_sure" if user.has_usable_password() else "password"]
        if user.certificates.filter(revoked_at=None).exists():
            self.fields = {"certificates": _certificates_field(), **self.fields}

    @property
    def obstacle(self) -> str:
        if are_the_last_owners([self.user]):
            return str(LastOwner())
        coming = Slot.objects.filter(is_cancelled=False, starts_at__gt=timezone.now())
        if coming.filter(mentor=self.user).exists():
            return gettext(
                "Students still expect you at coming sessions. "
                "Hand those over or cancel them first."
            )
        return ""

    def clean_password(self) -> str:
        """Check the password. Failures share the sign-in limit, so this allows no more guesses."""
        if not WRONG_PASSWORDS.take(self.user.email):
            raise forms.ValidationError(_("Too many wrong passwords. Try again in five minutes."))
        if not self.user.check_password(self.cleaned_data["password"]):
            raise forms.ValidationError(_("That is not your password."))
        WRONG_PASSWORDS.give_back(self.user.email)
        return self.cleaned_data["password"]

    def clean(self) -> None:
        if obstacle := self.obstacle:
            raise forms.ValidationError(obstacle)
