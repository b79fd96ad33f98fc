"""Read a zipped QTI export where one quiz file is expected."""

from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

from django.utils.translation import gettext as _

from formats.base.errors import ImportRefused, LeftOutNote, UnreadableFile
from formats.packages.archives import DAMAGE, Deadline, check_zip_member, open_zip, unpack
from formats.packages.detect import read_plan
from formats.packages.gates import note_withheld
from formats.packages.plan import PackagePlan, PackageQuiz
from formats.packages.quiz_files import to_quiz_file
from formats.quizzes.quiz_file import QuizFile, check_quiz

_MANIFEST_BYTES = 256 * 1024


def is_zipped_quiz(path: Path) -> bool:
    try:
        with path.open("rb") as file, open_zip(file) as archive:
            member = archive.getinfo("imsmanifest.xml")
            check_zip_member(member)
            with archive.open(member) as manifest:
                return b"imsqti" in manifest.read(_MANIFEST_BYTES)
    except (*DAMAGE, ImportRefused, KeyError, OSError):
        return False


def read_zipped_quiz(path: Path) -> QuizFile:
    """Read the only quiz in a zipped export. Raises `UnreadableFile`."""
    with TemporaryDirectory(prefix="pandu-") as scratch:
        try:
            deadline = Deadline()
            plan = read_plan(unpack(path, Path(scratch) / "members", deadline), deadline)
        except ImportRefused as error:
            raise UnreadableFile(error) from None
        except OSError as error:
            raise UnreadableFile(error.strerror) from None
    if plan is None:
        raise UnreadableFile(_("This archive is not a QTI export: it has no imsmanifest.xml."))
    return _only_quiz(plan)


def _only_quiz(plan: PackagePlan) -> QuizFile:
    items = [item for section in plan.sections for item in section.items]
    quizzes = [item for item in items if isinstance(item, PackageQuiz)]
    asked = [quiz for quiz in quizzes if not quiz.is_bank] or quizzes
    if len(asked) > 1:
        problem = _("It holds %(count)d quizzes. Import it by itself, as a course.")
        raise UnreadableFile(problem % {"count": len(asked)})
    quiz = to_quiz_file(asked[0]) if asked else QuizFile()
    if asked and asked[0].access.after:
        quiz.settings["is_published"] = False
        note_withheld(plan, asked[0].title)
    notes = plan.notes + quiz.notes
    if len(items) > len(asked):
        note = _("Its other questions and pages were left out. Import it as a course to get them.")
        notes.append(LeftOutNote(note))
    quiz = replace(quiz, notes=notes)
    check_quiz(quiz, [])
    return quiz
