from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError
from django.utils.translation import gettext as _

from formats.base.errors import ImportRefused
from transfer.exports.writer import ExportRefused, build_bundle, export_omissions, write_folder
from transfer.imports.targets import course_named


class Command(BaseCommand):
    help = _("Write a course folder that import_course reads back to the same course.")

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("slug")
        parser.add_argument("dir", type=Path, help=_("a new or empty folder"))
        parser.add_argument("--cohort", help=_("the schedule's cohort; by default the newest"))

    def handle(self, *args: Any, **options: Any) -> None:
        target = Path(options["dir"]).expanduser()
        try:
            bundle = build_bundle(course_named(options["slug"]), options["cohort"])
            write_folder(bundle, target)
        except (ExportRefused, ImportRefused) as error:
            raise CommandError(_("%(cause)s Nothing was written.") % {"cause": error}) from None
        for note in (*bundle.notes, export_omissions()):
            self.stdout.write(note)
        details = {"title": bundle.course.title, "count": len(bundle.files), "path": target}
        self.stdout.write(_("%(title)s: %(count)d files written to %(path)s.") % details)
