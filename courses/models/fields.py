"""Model fields that Django lacks."""

from typing import Any

from django.db import models


class BitsField(models.TextField):
    """A string of 0 and 1, of any length."""

    def db_type(self, connection: object) -> str:
        return "varbit"


class OptionalEmailField(models.EmailField[str, str]):
    """An address that may be "". That is stored as NULL, so that the column can be unique."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        kwargs["null"] = True
        super().__init__(*args, **kwargs)

    def deconstruct(self) -> Any:
        name, path, args, kwargs = super().deconstruct()
        del kwargs["null"]
        return name, path, args, kwargs

    def get_default(self) -> str:
        return ""

    def from_db_value(self, value: str | None, *context: Any) -> str:
        return value or ""

    def get_db_prep_save(self, value: Any, connection: Any) -> Any:
        return super().get_db_prep_save(value or None, connection)

    def formfield(self, *args: Any, **kwargs: Any) -> Any:
        return super().formfield(*args, empty_value="", **kwargs)
