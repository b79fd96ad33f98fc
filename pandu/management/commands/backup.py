from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand
from django.utils.translation import gettext as _

from pandu.backups.create import back_up
from pandu.backups.restore import is_empty
from pandu.backups.schema import applied_migrations
from pandu.console import say
from pandu.upgrade import migrate


class Command(BaseCommand):
    help = _("Write every table and upload to one file. The site may go on running.")

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", metavar="FILE", type=Path, help=_("The file to write."))

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        if not applied_migrations():
            migrate()
        result = back_up(file)
        for name in result.lost:
            say(_("The upload %(name)s is missing from the site.") % {"name": name})
        if is_empty():
            warning = _("The site in %(folder)s has no accounts or courses. Is it the right one?")
            say(warning % {"folder": settings.PANDU_HOME})
        counts = {"tables": len(result.manifest.tables), "uploads": len(result.manifest.uploads)}
        done = _("Backed up to %(file)s (tables: %(tables)d, uploads: %(uploads)d).")
        self.stdout.write(done % {"file": file, **counts})
