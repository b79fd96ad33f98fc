from argparse import ArgumentParser
from typing import Any

from django.utils.translation import gettext as _

from courses.models import Cohort
from transfer.imports.edits import EditMerger
from transfer.tables.command import TableCommand
from transfer.tables.outcome import TableReport
from transfer.tables.schedule import import_schedule


class Command(TableCommand):
    help = _("Load mentoring slots and live classes from a table or an iCalendar file.")

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        parser.add_argument(
            "--overwrite", action="store_true", help=_("replace what was edited in the admin")
        )

    def load(
        self, content: bytes, name: str, cohort: Cohort, options: dict[str, Any]
    ) -> TableReport:
        return import_schedule(content, name, cohort, EditMerger(options["overwrite"], []))
