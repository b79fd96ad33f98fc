from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from budgets.api import format_rupiah
from budgets.spend_file import spend_file_name
from courses.journal import journal_name
from courses.models import Change, User
from pandu.backups.create import key_check
from pandu.backups.later_changes import LaterChanges
from pandu.backups.restore import restore
from pandu.console import say
from pandu.doctor.secrets import stored_secrets

_LABELS = {
    Change.ACCOUNT_DELETED: gettext_lazy("Accounts deleted again"),
    Change.ACCOUNT_DEACTIVATED: gettext_lazy("Accounts deactivated again"),
    Change.TOKEN_REVOKED: gettext_lazy("API tokens revoked again"),
    Change.CERTIFICATE_ISSUED: gettext_lazy("Certificates issued again"),
    Change.CERTIFICATE_REVOKED: gettext_lazy("Certificates revoked again"),
    Change.CERTIFICATE_DELETED: gettext_lazy("Certificates deleted again"),
    Change.CONVERSATION_DELETED: gettext_lazy("Conversations deleted again"),
    Change.FACT_DELETED: gettext_lazy("Facts forgotten again"),
    Change.MEMORY_ERASED: gettext_lazy("Memories erased again"),
    Change.MEMORY_OFF: gettext_lazy("Memories switched off again"),
    Change.MODEL_REFUSED: gettext_lazy("Refusals of outside AI kept"),
}


class Command(BaseCommand):
    help = _("Fill an empty site from a backup.")

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", metavar="FILE", type=Path, help=_("The backup to read."))

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        manifest, later = restore(file)
        if manifest.key_check != key_check():
            say(
                _(
                    "This site has another secret key, so people must sign in again, and links "
                    "for setting a password must be sent again. To avoid both, copy the file "
                    "secret-key from the old PANDU_HOME, or set the same PANDU_SECRET_KEY."
                )
            )
            for finding in stored_secrets():
                if finding.mend:
                    say(f"{finding.text} {finding.mend}")
        moment = f"{timezone.localtime(manifest.made_at):%Y-%m-%d %H:%M %Z}"
        self.stdout.write(_("Restored the site as it was at %(moment)s.") % {"moment": moment})
        self._report(later)

    def _report(self, later: LaterChanges) -> None:
        if not later.files:
            missing = _(
                "No record of later deletions, refusals or spend was found. If the old backups "
                "folder has %(files)s, copy them beside the backup and restore it anew."
            )
            say(missing % {"files": f"{journal_name()}, {spend_file_name()}"})
            return
        self.stdout.write(_("Applied what happened after the backup, from:"))
        for path in later.files:
            self.stdout.write(f"  {path}")
        for change, label in _LABELS.items():
            self.stdout.write(f"{label}: {later.repeated[change]}")
        spend = _("Spend added to the ledger")
        self.stdout.write(f"{spend}: {format_rupiah(later.spent_idr)}")
        if later.without_password:
            voided = _(
                "These people changed their password after the backup, so the old one no longer "
                "works: %(who)s. Each needs a reset link, by mail or copied in the admin, or "
                "changepassword."
            )
            self.stdout.write(voided % {"who": ", ".join(e.email for e in later.without_password)})
        if later.damaged_lines:
            damaged = _("Damaged lines of the journal that were skipped: %(count)d.")
            say(damaged % {"count": later.damaged_lines})
        has_owner = User.objects.filter(is_superuser=True, is_active=True).exists()
        gone = later.repeated[Change.ACCOUNT_DELETED] + later.repeated[Change.ACCOUNT_DEACTIVATED]
        if gone and not has_owner:
            say(_("The site has no owner now. Make one with createsuperuser."))
