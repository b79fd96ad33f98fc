"""Every check in order, leaving out those that an earlier fault would only repeat."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from django.db import DatabaseError
from django.utils.functional import Promise
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from pandu import database
from pandu.doctor import files, models, network, secrets, servers, storage
from pandu.doctor.findings import Finding, Verdict, fault, note

Probe = Callable[[], Iterator[Finding]]


@dataclass(frozen=True)
class Check:
    subject: str | Promise
    probe: Probe
    needs: tuple[Probe, ...] = ()
    is_paid: bool = False


_DATA = (servers.postgres, servers.tables)
CHECKS = [
    Check("PostgreSQL", servers.postgres),
    Check(gettext_lazy("Migrations"), servers.tables, (servers.postgres,)),
    Check("Redis", servers.redis),
    Check(gettext_lazy("Worker and beat"), servers.background, (servers.redis,)),
    Check("Web", network.web),
    Check("HTTPS", network.https),
    Check(gettext_lazy("Search models"), models.search_models),
    Check(gettext_lazy("Real call"), models.real_calls, _DATA, is_paid=True),
    Check(gettext_lazy("Provider"), models.providers, _DATA),
    Check(gettext_lazy("Mail"), network.mail),
    Check(gettext_lazy("Uploads"), storage.uploads),
    Check(gettext_lazy("Stored files"), files.stored_files, (*_DATA, storage.uploads)),
    Check(gettext_lazy("Disk"), storage.disks),
    Check(gettext_lazy("Backups"), storage.backups, _DATA),
    Check(gettext_lazy("Keys and tokens"), secrets.stored_secrets, _DATA),
    Check(gettext_lazy("Accounts"), network.owner, _DATA),
]


def run_checks(may_pay: bool = False) -> Iterator[tuple[str, Finding]]:
    failed: set[Probe] = set()
    for check in CHECKS:
        if check.is_paid and not may_pay:
            continue
        if failed.intersection(check.needs):
            findings = [note(_("Not checked, because of a fault above."))]
        else:
            findings = _run_probe(check.probe)
        for finding in findings:
            if finding.verdict is Verdict.FAULT:
                failed.add(check.probe)
            yield str(check.subject), finding


def _run_probe(probe: Probe) -> list[Finding]:
    try:
        return list(probe())
    except (DatabaseError, OSError) as error:
        text = _("The check itself failed: %(reason)s") % {"reason": database.first_line(error)}
        return [fault(text, _("Mend that, and run `doctor` again."))]
