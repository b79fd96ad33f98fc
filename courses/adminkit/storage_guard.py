"""Give an editor their form back when the disk is full, or the bucket can't be reached."""

import logging
from typing import Any

from django.core.exceptions import ValidationError
from django.db import OperationalError
from django.http import HttpRequest

from common.storage import is_disk_full, not_stored_message

logger = logging.getLogger(__name__)


class StorageGuardMixin:
    """Show a save that could not be stored as an error of the form. List it before `ModelAdmin`."""

    def changeform_view(self, request: Any, *args: Any, **kwargs: Any) -> Any:
        view = super().changeform_view  # type: ignore[misc]
        try:
            return view(request, *args, **kwargs)
        except (OSError, OperationalError) as error:
            if request.method != "POST" or not (isinstance(error, OSError) or is_disk_full(error)):
                raise
            logger.exception("A form could not be stored")
            request.storage_problem = not_stored_message(error)
        # The save was rolled back. The same post is read again, and this time it is refused.
        for file in request.FILES.values():
            file.seek(0)
        return view(request, *args, **kwargs)

    def get_form(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        base: Any = super().get_form(request, *args, **kwargs)  # type: ignore[misc]
        if not (problem := getattr(request, "storage_problem", "")):
            return base

        class Refused(base):
            def full_clean(self) -> None:
                super().full_clean()
                if self.is_bound:
                    self.add_error(None, ValidationError(problem, code="not_stored"))

        Refused.base_fields = base.base_fields
        return Refused
