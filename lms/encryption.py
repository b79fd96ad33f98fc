"""A model field whose value is encrypted under the site's secret key."""

from base64 import urlsafe_b64encode
from dataclasses import dataclass, field
from typing import Any, Self

from cryptography.fernet import Fernet, InvalidToken
from django.apps import apps
from django.db import models
from django.utils.crypto import salted_hmac


class UnreadableSecret(Exception):
    """It was encrypted under another secret key, and must be entered again."""


@dataclass(frozen=True)
class Secret:
    """An encrypted value. Only `reveal` gives it, so no page, log or traceback can."""

    ciphertext: str = field(repr=False)

    @classmethod
    def of(cls, value: str) -> Self:
        return cls(_cipher().encrypt(value.encode()).decode())

    def reveal(self) -> str:
        try:
            return _cipher().decrypt(self.ciphertext).decode()
        except InvalidToken:
            raise UnreadableSecret from None

    @property
    def is_readable(self) -> bool:
        try:
            self.reveal()
        except UnreadableSecret:
            return False
        return True


class SecretField(models.Field[Secret, Secret]):
    """Holds a `Secret`. One that can't be read is kept as it is, for when its key is back."""

    empty_strings_allowed = False

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        kwargs.update(editable=False, serialize=False)
        super().__init__(*args, **kwargs)

    def get_internal_type(self) -> str:
        return "TextField"

    def from_db_value(self, value: str | None, *context: Any) -> Secret | None:
        return None if value is None else Secret(value)

    def get_prep_value(self, value: Secret | None) -> str | None:
        return None if value is None else value.ciphertext


def unreadable_secrets() -> list[str]:
    """The names of the rows with a secret that this site's key can't read."""
    return [
        f"{model._meta.verbose_name}: {row}"
        for model in apps.get_models()
        for column in model._meta.fields
        if isinstance(column, SecretField)
        for row in model._default_manager.all()
        if (secret := getattr(row, column.name)) and not secret.is_readable
    ]


def _cipher() -> Fernet:
    key = salted_hmac("lms.encryption", "", algorithm="sha256").digest()
    return Fernet(urlsafe_b64encode(key))
