from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand
from django.utils import timezone
from django.utils.translation import gettext as _

from pandu.backups.create import key_check
from pandu.backups.restore import restore
from pandu.console import say


class Command(BaseCommand):
    help = _("Fill an empty site from a backup.")

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", metavar="FILE", type=Path, help=_("The backup to read."))

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        manifest = restore(file)
        if manifest.key_check != key_check():
            say(
                _(
                    "This site has another secret key, so people must sign in again, and links "
                    "for setting a password must be sent again. To avoid both, copy the file "
                    "secret-key from the old PANDU_HOME, or set the same PANDU_SECRET_KEY."
                )
            )
        moment = f"{timezone.localtime(manifest.made_at):%Y-%m-%d %H:%M %Z}"
        self.stdout.write(_("Restored the site as it was at %(moment)s.") % {"moment": moment})
