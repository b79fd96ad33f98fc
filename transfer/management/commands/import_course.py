from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError
from django.utils.translation import gettext as _

from formats.base.errors import ImportRefused
from text.encoding.encoders import SearchModelError
from transfer.imports.pipeline import import_course
from transfer.imports.report_text import report_as_text


class Command(BaseCommand):
    help = _("Create or update a published course from a folder, an archive or one document.")

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("path", type=Path)
        parser.add_argument("--slug", required=True, help=_("the course's name in addresses"))
        parser.add_argument("--language", choices=["id", "en"])
        parser.add_argument("--cohort", help=_("the schedule's cohort; by default the newest"))
        parser.add_argument(
            "--overwrite", action="store_true", help=_("replace what was edited in the admin")
        )
        parser.add_argument(
            "--replace",
            action="store_true",
            help=_("also unpublish what uploads and other packages added"),
        )
        parser.add_argument(
            "--preview", action="store_true", help=_("print the report, and change nothing")
        )

    def handle(self, *args: Any, **options: Any) -> None:
        try:
            report = import_course(
                Path(options["path"]).expanduser(),
                options["slug"],
                options["language"],
                options["overwrite"],
                quiet=options["verbosity"] == 0,
                cohort=options["cohort"],
                preview=options["preview"],
                replaces=options["replace"],
            )
        except (ImportRefused, SearchModelError) as error:
            raise CommandError(_("%(cause)s Nothing was changed.") % {"cause": error}) from None
        for line in report_as_text(report, with_differences=options["preview"]):
            self.stdout.write(line)
        if options["preview"]:
            self.stdout.write(_("This is a preview. Nothing was changed."))
        elif settings.PANDU_MODEL and not hasattr(report.course, "preparation"):
            offer = _("To see what preparing it would cost: prepare_course --course %s --preview")
            self.stdout.write(offer % report.course.slug)
