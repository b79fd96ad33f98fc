"""Tell which system made a package, and read it as that system's."""

from pathlib import Path

from django.utils.translation import gettext as _

from formats.base.errors import ImportRefused
from formats.packages.archives import Archive, Deadline
from formats.packages.gates import apply_dates
from formats.packages.plan import PackagePlan

CARTRIDGE_MANIFEST, BACKUP_MANIFEST = "imsmanifest.xml", "moodle_backup.xml"


def read_plan(archive: Archive, deadline: Deadline) -> PackagePlan | None:
    """Read a Moodle backup or a cartridge as a plan. None if the archive is neither."""
    if plan := _read(archive, deadline):
        apply_dates(plan)
    return plan


def _read(archive: Archive, deadline: Deadline) -> PackagePlan | None:
    # Most processes never meet a package, and start sooner without these.
    from formats.packages.cartridge.course import read_cartridge
    from formats.packages.moodle.course import read_backup

    for candidate in (archive, archive.without_wrapper()):
        if BACKUP_MANIFEST in candidate.files:
            return read_backup(candidate, deadline)
        if candidate.find(CARTRIDGE_MANIFEST):
            return read_cartridge(candidate, deadline)
    if "moodle.xml" in archive.files and _head_has(archive.files["moodle.xml"], b"<MOODLE_BACKUP"):
        raise ImportRefused(_("It is a backup of Moodle 1.9. Only 2.0 and later can be read."))
    return None


def _head_has(path: Path, mark: bytes) -> bool:
    with path.open("rb") as file:
        return mark in file.read(200)
