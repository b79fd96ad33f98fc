from argparse import ArgumentParser
from typing import Any

from django.core.management.base import BaseCommand, CommandError
from django.utils.translation import gettext as _
from tqdm import tqdm

from assistant.management.checks import warm_up_or_error
from assistant.preparation.runner import Pass, accept
from assistant.preparation.status import status_of
from formats.base.errors import ImportRefused
from transfer.imports.targets import course_named


class Command(BaseCommand):
    help = _("Have the model write a course's likely questions, practice cards and templates.")

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--course", required=True, metavar="SLUG")
        parser.add_argument(
            "--preview", action="store_true", help=_("print the estimated cost, and call nothing")
        )

    def handle(self, *args: Any, **options: Any) -> None:
        try:
            course = course_named(options["course"])
        except ImportRefused as error:
            raise CommandError(error) from None
        status = status_of(course)
        self.stdout.write("\n".join(status.lines(always_estimates=True)))
        if status.estimate_idr is None:
            raise CommandError(status.obstacle)
        if options["preview"]:
            self.stdout.write(_("This is a preview. Nothing was changed."))
            return
        warm_up_or_error()
        accept(course)
        with tqdm(total=status.calls_left, disable=None if options["verbosity"] else True) as bar:
            Pass(course, advance=bar.update).finish()
        status = status_of(course)
        self.stdout.write("\n".join(["", *status.lines()]))
        if status.obstacle:
            raise CommandError(status.obstacle)
        if status.calls_left:
            self.stdout.write(_("The worker reads the rest."))
