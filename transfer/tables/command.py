"""The base class of the `import_roster` and `import_schedule` commands."""

from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError
from django.utils.translation import gettext as _

from courses.models import Cohort
from formats.base.decode import read_bytes
from formats.base.errors import ImportRefused, UnreadableFile
from text.clean import clean
from transfer.imports.targets import cohort_named, course_named
from transfer.tables.outcome import TableReport


class TableCommand(BaseCommand):
    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument("--course", required=True, help=_("the course's slug"))
        parser.add_argument("--cohort", help=_("the cohort's name; by default the newest"))

    def load(
        self, content: bytes, name: str, cohort: Cohort, options: dict[str, Any]
    ) -> TableReport:
        raise NotImplementedError

    def handle(self, *args: Any, **options: Any) -> None:
        path = Path(options["file"]).expanduser()
        try:
            cohort = cohort_named(course_named(options["course"]), options["cohort"])
            outcome = self.load(read_bytes(path), clean(path.name), cohort, options)
        except (ImportRefused, UnreadableFile) as error:
            problem = _("%(file)s was not imported, and nothing was changed.")
            raise CommandError(f"{problem % {'file': clean(str(path))}}\n{error}") from None
        for line in [*(outcome.changes if options["verbosity"] else []), *outcome.notes]:
            self.stdout.write(str(line))
        self.stdout.write(f"{cohort.course}, {cohort}: {outcome.summary}")
