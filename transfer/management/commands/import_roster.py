from typing import Any

from django.utils.translation import gettext as _

from courses.models import Cohort
from transfer.tables.command import TableCommand
from transfer.tables.outcome import TableReport
from transfer.tables.roster import import_roster


class Command(TableCommand):
    help = _("Enrol and invite the people in a table with the columns name, email and role.")

    def load(
        self, content: bytes, name: str, cohort: Cohort, options: dict[str, Any]
    ) -> TableReport:
        # An old roster, imported again after a new cohort has begun, must move nobody.
        return import_roster(content, cohort, moves_students=options["cohort"] is not None)
