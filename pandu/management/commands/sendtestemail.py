from typing import Any

from django.core.management.base import CommandError
from django.core.management.commands import sendtestemail
from django.utils.translation import gettext as _

from courses.mail import can_send_mail


class Command(sendtestemail.Command):
    """Django's `sendtestemail`, with a report of how it went."""

    def handle(self, *args: Any, **options: Any) -> None:
        if not can_send_mail():
            raise CommandError(_("No mail server is set. Set PANDU_SMTP_URL."))
        if not options["email"]:
            raise CommandError(_("Give the address to send it to."))
        try:
            super().handle(*args, **options)
        except (OSError, ValueError) as error:
            problem = _("The server in PANDU_SMTP_URL did not take the mail: %(reason)s")
            raise CommandError(problem % {"reason": error}) from error
        self.stdout.write(_("The server took the mail. Look for it in the inbox, and among spam."))
