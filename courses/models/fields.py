from django.db import models


class BitsField(models.TextField):
    """A string of 0 and 1, of any length."""

    def db_type(self, connection: object) -> str:
        return "varbit"
