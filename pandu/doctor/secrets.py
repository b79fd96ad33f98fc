from collections.abc import Iterator

from django.utils.translation import gettext as _

from lms.encryption import unreadable_secrets
from pandu.doctor.findings import Finding, fault, ok


def stored_secrets() -> Iterator[Finding]:
    if names := unreadable_secrets():
        yield fault(
            _("These were encrypted under another secret key: %(names)s.")
            % {"names": "; ".join(names)},
            _(
                "Put the old secret key back, or enter each token again in the admin. An LTI key "
                "is replaced by itself: delete the old one there."
            ),
        )
    else:
        yield ok(_("Every stored key and token can be read."))
