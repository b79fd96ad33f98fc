"""Report how far an import has come."""

from typing import Any

from django.db import models
from django.utils.translation import gettext_lazy as _
from tqdm import tqdm


class Stage(models.TextChoices):
    READING = "reading", _("Reading the files")
    LESSONS = "lessons", _("Going through the lessons")
    SENTENCES = "sentences", _("Making the sentences searchable")
    FILES = "files", _("Going through the pictures and attachments")
    REST = "rest", _("Going through the quizzes and tables")


class Progress:
    """Receives an import's progress. An exception from either method undoes the import."""

    def begin(self, stage: Stage, total: int = 0) -> None:
        """Start a stage. A total of 0 means unknown."""

    def advance(self, steps: int = 1) -> None:
        pass


class ProgressBars(Progress):
    """Progress bars on standard error."""

    def __init__(self) -> None:
        self._bar: tqdm[Any] = tqdm(disable=True)

    def begin(self, stage: Stage, total: int = 0) -> None:
        self.close()
        self._bar = tqdm(desc=str(stage.label), total=total, disable=not total)

    def advance(self, steps: int = 1) -> None:
        self._bar.update(steps)

    def close(self) -> None:
        self._bar.close()
