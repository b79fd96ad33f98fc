"""An upload's files. They go through the storage, because the worker may be on another machine."""

import logging
import shutil
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from datetime import timedelta
from pathlib import Path
from tempfile import TemporaryDirectory
from uuid import uuid4

from django.core.files.storage import default_storage
from django.core.files.uploadedfile import UploadedFile
from django.utils import timezone
from django.utils.translation import gettext as _

from common.storage import storage_errors
from courses.models import Upload
from courses.models.upload import OPEN
from formats.base.errors import ImportRefused

logger = logging.getLogger(__name__)

FOLDER = "imports"
# A file is stored before its row, so a younger one may be about to get it.
UNCLAIMED_FOR = timedelta(hours=6)


def store(files: dict[str, UploadedFile]) -> list[list[str]]:
    """Store files, all or none, and return pairs for `Upload.files`. Raises `ImportRefused`."""
    pairs: list[list[str]] = []
    try:
        for name, file in files.items():
            pairs.append([name, f"{FOLDER}/{uuid4().hex}"])
            pairs[-1][1] = default_storage.save(pairs[-1][1], file)
    except storage_errors() as error:
        delete(pairs)
        problem = _("%(file)s could not be stored: %(cause)s.")
        raise ImportRefused(problem % {"file": pairs[-1][0], "cause": error}) from None
    return pairs


@contextmanager
def local_copies(upload: Upload) -> Iterator[list[Path]]:
    """Copy an upload's files to an empty folder, under their own names. Raises `ImportRefused`."""
    with TemporaryDirectory(prefix="pandu-upload-") as scratch:
        root = Path(scratch).resolve()
        for name, path in upload.files:
            try:
                with default_storage.open(path) as source, (root / name).open("xb") as copy:
                    shutil.copyfileobj(source, copy)
            except storage_errors() as error:
                problem = _("The worker could not fetch %(file)s from the storage: %(cause)s.")
                cause = getattr(error, "strerror", None) or error
                raise ImportRefused(problem % {"file": name, "cause": cause}) from None
        yield [root / name for name, _path in upload.files]


def delete(pairs: Iterable[list[str]]) -> None:
    for _name, path in pairs:
        try:
            default_storage.delete(path)
        except storage_errors() as error:
            logger.warning("%s is left to the sweep: %s", path, error)


def delete_unclaimed() -> None:
    """Delete files that no open upload has, as after a course's deletion or a crash."""
    lists = Upload.objects.filter(state__in=OPEN).values_list("files", flat=True)
    claimed = {path for pairs in lists for _name, path in pairs}
    try:
        present = {f"{FOLDER}/{name}" for name in default_storage.listdir(FOLDER)[1]}
    except FileNotFoundError:
        return
    for path in present - claimed:
        with suppress(FileNotFoundError):
            if default_storage.get_modified_time(path) < timezone.now() - UNCLAIMED_FOR:
                default_storage.delete(path)
