"""The forms of people who are not signed in."""

from typing import Any

from django import forms
from django.contrib.auth.password_validation import validate_password
from django.utils.translation import gettext_lazy as _

from courses.people.enrolments import clean_address
from text.clean import clean


class AddressField(forms.EmailField):
    def __init__(self, **options: Any) -> None:
        options.setdefault("widget", forms.EmailInput({"autocomplete": "email"}))
        super().__init__(label=_("E-mail address"), max_length=254, **options)

    def to_python(self, value: Any) -> str:
        text = super().to_python(value)
        return clean_address(text) if text else ""


class NameField(forms.CharField):
    def __init__(self, **options: Any) -> None:
        options.setdefault("widget", forms.TextInput({"autocomplete": "name"}))
        super().__init__(label=_("Full name"), max_length=150, **options)

    def to_python(self, value: Any) -> str:
        return " ".join(clean(super().to_python(value) or "").split())


def _password_field(label: Any, **options: Any) -> forms.CharField:
    widget = forms.PasswordInput({"autocomplete": "new-password"})
    return forms.CharField(label=label, max_length=200, strip=False, widget=widget, **options)


class ResetForm(forms.Form):
    email = AddressField()


class PasswordForm(forms.Form):
    password = _password_field(
        _("Choose a password"),
        validators=[validate_password],
        help_text=_("At least 8 characters, and not easy to guess."),
    )
    again = _password_field(_("Type it again"))

    def clean_again(self) -> str:
        again = self.cleaned_data["again"]
        if again != self.cleaned_data.get("password", again):
            raise forms.ValidationError(_("The two passwords are not the same."))
        return again


class SignUpForm(PasswordForm):
    name = NameField()
    email = AddressField()

    field_order = ["name", "email"]
