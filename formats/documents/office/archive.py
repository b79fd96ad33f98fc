"""What Word, PowerPoint and Excel files share: they are ZIP archives of XML."""

from pathlib import Path
from zipfile import ZipFile

from defusedxml import DefusedXmlException, ElementTree
from django.utils.translation import gettext as _

from formats.base.errors import UnreadableFile

MAX_UNPACKED_BYTES = 500 * 1024 * 1024
MAX_XML_BYTES = 100 * 1024 * 1024
MAX_PARTS = 20_000


def check_archive(path: Path) -> None:
    """Refuse XML entities and oversized archives. `zipfile` stops at an entry's stated size."""
    with ZipFile(path) as archive:
        parts = archive.infolist()
        markup = [part for part in parts if part.filename.lower().endswith((".xml", ".rels"))]
        if len(parts) > MAX_PARTS:
            raise UnreadableFile(_("It has more than 20,000 parts when unpacked."))
        if sum(part.file_size for part in parts) > MAX_UNPACKED_BYTES:
            raise UnreadableFile(_("It is larger than 500 MB when unpacked."))
        if sum(part.file_size for part in markup) > MAX_XML_BYTES:
            raise UnreadableFile(_("Its text is larger than 100 MB when unpacked."))
        for part in markup:
            try:
                with archive.open(part) as content:
                    next(ElementTree.iterparse(content, ["start"], forbid_dtd=True))
            except DefusedXmlException:
                problem = _("Its XML declares entities, which are never expanded.")
                raise UnreadableFile(problem) from None
            except ElementTree.ParseError:
                continue  # it matters only if the part is read, which then fails
