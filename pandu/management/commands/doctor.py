from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from pandu.doctor.checks import run_checks
from pandu.doctor.findings import Verdict


class Command(BaseCommand):
    help = _("Check the servers, models, provider and settings, and say how to mend each fault.")
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "--call",
            action="store_true",
            help=_("Also make one paid call with a tool to each model, and say what it cost."),
        )

    def handle(self, *args: Any, **options: Any) -> None:
        labels = {
            Verdict.OK: pgettext("doctor", "ok"),
            Verdict.NOTE: pgettext("doctor", "note"),
            Verdict.FAULT: pgettext("doctor", "FAULT"),
        }
        width = max(map(len, labels.values())) + 2
        faults = 0
        for subject, finding in run_checks(may_pay=options["call"]):
            self.stdout.write(f"{labels[finding.verdict]:<{width}}{subject}: {finding.text}")
            if finding.mend:
                self.stdout.write(f"{'':<{width}}→ {finding.mend}")
            self.stdout.flush()
            faults += finding.verdict is Verdict.FAULT
        if faults:
            raise CommandError(_("Faults to mend: %(count)d.") % {"count": faults})
