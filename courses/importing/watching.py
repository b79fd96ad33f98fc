"""How far an import has come, for whoever waits for it."""

from typing import TYPE_CHECKING, Any

from django.db import models
from django.utils.translation import gettext_lazy as _
from tqdm import tqdm

if TYPE_CHECKING:
    from courses.importing.report import ImportReport


class Stage(models.TextChoices):
    READING = "reading", _("Reading the files")
    LESSONS = "lessons", _("Going through the lessons")
    SENTENCES = "sentences", _("Making the sentences searchable")
    FILES = "files", _("Going through the pictures and attachments")
    REST = "rest", _("Going through the quizzes and tables")


class Watcher:
    """This one looks away. An exception from any of its methods undoes the import."""

    def begin(self, stage: Stage, total: int = 0) -> None:
        """A total of 0 is an unknown one."""

    def advance(self, steps: int = 1) -> None:
        pass

    def finish(self, report: "ImportReport") -> None:
        """The last thing in the import's transaction, which a preview then rolls back."""


class Bars(Watcher):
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
