"""The words of a try that a model can be given: what was typed, and the text of its documents."""

import time
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from tempfile import NamedTemporaryFile

from common.connections import release_connection
from common.storage import open_whole
from courses.models import Submission, SubmissionFile
from formats.base.decode import decode
from formats.base.errors import UnreadableFile
from formats.documents.sandbox import SandboxedReader
from text.clean import clean

# For all the documents of one try. A mentor is waiting.
READING_SECONDS = 20
# Of one file. No prompt has room for more.
MOST_CHARACTERS = 100_000


@dataclass(frozen=True)
class WorkText:
    text: str
    # The links, and the names of the files that gave no text.
    unread: list[str]


def work_text(work: Submission) -> WorkText:
    texts, unread = [work.text], list(work.links)
    files = list(work.files.all())
    release_connection()  # converting needs no database, and others may be waiting for it
    with closing(SandboxedReader(time.monotonic() + READING_SECONDS)) as reader:
        for row in files:
            try:
                text = "" if row.is_photo else _read(row, reader)
            except (UnreadableFile, OSError):
                text = ""
            texts.append(clean(text[:MOST_CHARACTERS]).strip())
            unread += [] if texts[-1] else [row.name]
    return WorkText("\n\n".join(filter(None, texts)).strip(), unread)


def _read(row: SubmissionFile, reader: SandboxedReader) -> str:
    with open_whole(str(row.file.name), row.size) as file:
        content = file.read()
    suffix = Path(row.name).suffix
    if row.content_type == "text/plain" and suffix != ".ipynb":
        return decode(content)
    with NamedTemporaryFile(suffix=suffix) as copy:
        copy.write(content)
        copy.flush()
        return "\n\n".join(reader.read(Path(copy.name)).bodies)
