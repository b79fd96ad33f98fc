"""Open whatever `import_course` is given, as a folder or a file that it can read."""

import os
import re
from collections.abc import Callable, Collection, Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from tempfile import TemporaryDirectory

from django.utils.translation import gettext as _

from formats.base.errors import ImportRefused, LeftOutNote, UnreadableFile, skipped_note
from formats.base.progress import Progress
from formats.base.signatures import Signature, signature_of
from formats.base.tree import says_nothing, title_from
from formats.documents.sandbox import SandboxedReader
from formats.packages.archives import DAMAGE, Archive, Deadline, open_zip, unpack
from formats.packages.detect import CARTRIDGE_MANIFEST, read_plan
from formats.packages.plan import PackagePlan, tidy_title
from text.clean import clean

MAX_NOTES_IN_REFUSAL = 12

_SUFFIX = re.compile(r"\.(?:zip|imscc|mbz|tgz|tar\.gz)$", re.IGNORECASE)
_OFFICE = (".docx", ".pptx", ".xlsx", ".docm", ".pptm", ".xlsm", ".odt", ".odp", ".ods", ".epub")
_OTHER_ARCHIVES = {Signature.RAR: "RAR", Signature.SEVEN_ZIP: "7z"}

# Given a file's name in the course folder, and the file.
IsQuiz = Callable[[str, Path], bool]


@dataclass(frozen=True)
class ImportSource:
    path: Path
    # For a new course whose folder states none. Empty leaves it to the path.
    title: str = ""
    notes: list[str] = field(default_factory=list)
    # It is a part of a course, such as one quiz, so what it lacks stays.
    only_adds: bool = False
    # The keys of what could not be read, whose earlier versions stay.
    unreadable: frozenset[str] = frozenset()
    # As in `PackagePlan`. Empty for anything but a backup or a cartridge.
    origin: str = ""
    # It is an archive whose module.yml files hold, even if it only adds.
    states_modules: bool = False
    # The name of a zipped folder's file. Empty for anything else.
    archive: str = ""
    # It is a course whose every lesson is gone, which no folder can say.
    is_emptied: bool = False


@contextmanager
def open_import_source(
    path: Path, known_modules: Collection[str], progress: Progress, is_quiz: IsQuiz
) -> Iterator[ImportSource]:
    """Unpack a package to a temporary folder, or pass a path through. Raises `ImportRefused`."""
    if not is_package(path):
        yield ImportSource(path)
        return
    name = clean(path.name)
    with TemporaryDirectory(prefix="pandu-") as scratch:
        root = Path(scratch).resolve() / "course"
        try:
            result = _open(path, root, known_modules, Deadline(progress), is_quiz)
        except (ImportRefused, UnreadableFile) as error:
            raise ImportRefused(f"{name}: {error}") from None
        except OSError as error:
            problem = _("%(file)s could not be unpacked: %(cause)s.")
            raise ImportRefused(problem % {"file": name, "cause": error.strerror}) from None
        try:
            yield result
        except ImportRefused as error:
            raise ImportRefused(str(error).replace(str(root), name)) from None


def is_package(path: Path) -> bool:
    """Whether its content is a package's. Raises `ImportRefused` for an unsupported archive."""
    if not os.path.isfile(path):  # noqa: PTH113  (pathlib's raises on an overlong name)
        return False
    try:
        with path.open("rb") as file:
            signature = signature_of(file.read(5))
    except OSError as error:
        raise ImportRefused(f"{clean(path.name)}: {error.strerror}.") from None
    if signature and (kind := _OTHER_ARCHIVES.get(signature)):
        problem = _("%(file)s is a %(kind)s archive. Make a ZIP instead.")
        raise ImportRefused(problem % {"file": clean(path.name), "kind": kind})
    if signature is Signature.ZIP:
        return not _is_office_file(path)
    if _SUFFIX.search(path.name) and signature not in (Signature.GZIP, Signature.PDF):
        problem = _("%(file)s is empty, or is not a ZIP or a gzipped tar. Download it again.")
        raise ImportRefused(problem % {"file": clean(path.name)})
    return signature is Signature.GZIP


def _is_office_file(path: Path) -> bool:
    try:
        with path.open("rb") as file, open_zip(file) as archive:
            names = set(archive.namelist())
    except (*DAMAGE, ImportRefused, OSError):
        return path.suffix.lower() in _OFFICE
    return bool(names & {"[Content_Types].xml", "mimetype"}) and CARTRIDGE_MANIFEST not in names


def _open(
    path: Path, root: Path, known_modules: Collection[str], deadline: Deadline, is_quiz: IsQuiz
) -> ImportSource:
    title = title_from(_SUFFIX.sub("", path.name))
    archive = unpack(path, root.with_name("members"), deadline)
    # Mail and cloud drives zip a package once more.
    if len(archive.files) == 1:
        [(name, inner)] = archive.files.items()
        if _SUFFIX.search(name) and is_package(inner):
            archive = unpack(inner, root.with_name("inner"), deadline)
    root.mkdir()
    if plan := read_plan(archive, deadline):
        plan.title = tidy_title(plan.title) or title
        return _convert(plan, root, archive.notes, deadline)
    if not archive.files:
        raise _nothing_usable(archive.notes)
    for _level in range(2):
        if wrapper := _wrapper(archive, known_modules, title if _level else ""):
            archive = archive.without_wrapper()
            title = title if says_nothing(wrapper) else title_from(wrapper)
    notes = archive.notes + list(_move_members(archive, root))
    # Quizzes alone are no course, and must not unpublish one.
    only_adds = all(is_quiz(name, root / name) for name in archive.files)
    return ImportSource(
        root, title, notes, only_adds, states_modules=True, archive=clean(path.name)
    )


def _wrapper(archive: Archive, known_modules: Collection[str], outer: str) -> str:
    """The name of the folder around the course. Empty if that folder is its only module."""
    if (inside := archive.without_wrapper()) is archive:
        return ""
    name = next(file for file in archive.files if not file.startswith(".")).partition("/")[0]
    if inside.find("course.yml") or inside.find("course.yaml"):
        return name
    is_numbered = re.match(r"\d{1,2}[-_. ]", name) and not any("/" in name for name in inside.files)
    is_module = name in known_modules or is_numbered or (outer and outer != title_from(name))
    return "" if is_module else name


def _move_members(archive: Archive, root: Path) -> Iterator[str]:
    for name, member in archive.files.items():
        try:
            (root / name).parent.mkdir(parents=True, exist_ok=True)
            member.rename(root / name)
        except OSError as error:  # an overlong name, or one that is both a file and a folder
            yield skipped_note(name[:200], f"{error.strerror}.")


def _convert(plan: PackagePlan, root: Path, notes: list[str], deadline: Deadline) -> ImportSource:
    from formats.packages.writer import FolderWriter

    with closing(SandboxedReader()) as reader:
        writer = FolderWriter(plan, root, deadline, reader)
        writer.write()
    notes = notes + plan.notes
    if not (writer.lessons or writer.quizzes or writer.terms):
        raise _nothing_usable(notes)
    only_adds = not (plan.is_whole and writer.lessons)
    unreadable = frozenset(plan.unreadable)
    return ImportSource(root, plan.title, notes, only_adds, unreadable, plan.origin, plan.is_whole)


def _nothing_usable(notes: list[str]) -> ImportRefused:
    causes = [note for note in notes if isinstance(note, LeftOutNote)][:MAX_NOTES_IN_REFUSAL]
    return ImportRefused("\n".join([_("It holds nothing that can be imported."), *causes]))
