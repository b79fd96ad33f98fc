"""Check that every attachment, picture, logo and student's file is there, and whole."""

from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from common.storage import is_whole, open_whole
from content.pictures import read_picture
from courses.models import Attachment, LessonImage, QuizImage, School, SubmissionFile
from pandu.doctor.findings import Finding, fault, ok

# On S3, most of the time is spent waiting.
THREADS = 8
MOST_NAMED = 20


def stored_files() -> Iterator[Finding]:
    attachments = list(Attachment.objects.select_related("lesson__course").defer("lesson__body"))
    images = list(LessonImage.objects.select_related("lesson__course").defer("lesson__body"))
    of_quizzes = list(QuizImage.objects.select_related("quiz__course"))
    logo = School.objects.current().logo.name
    sizes = {str(row.file.name): row.size for row in attachments}
    sizes |= dict(SubmissionFile.objects.values_list("file", "size"))
    files = [row.file.name for row in images] + [row.file.name for row in of_quizzes] + [logo]
    pictures = sorted({str(name) for name in files if name})
    bad = _failing(list(sizes), lambda path: is_whole(path, sizes[path]))
    bad |= _failing(pictures, _is_whole_picture)
    rows: list[Attachment | LessonImage] = [*attachments, *images]
    named = [(f"{e.lesson.course.slug}/{e.lesson.key}: {e.name}", e.file.name) for e in rows]
    named += [(f"{e.quiz.course.slug}/{e.quiz.key}: {e.name}", e.file.name) for e in of_quizzes]
    names = sorted(name for name, path in named if path in bad)
    if names:
        yield fault(
            _("Missing or damaged: %(files)s") % {"files": _listed(names)},
            _(
                "Import the course again, or add the picture again in the editor and save. "
                "After a move, copy the earlier uploads, and give every machine the same "
                "PANDU_S3_URL."
            ),
        )
    lost = SubmissionFile.objects.filter(file__in=bad).values_list(
        "submission__assignment__course__slug", "submission__assignment__key", "file"
    )
    if works := sorted({f"{course}/{key}: {path}" for course, key, path in lost}):
        yield fault(
            _("Students’ files that are missing or damaged: %(files)s") % {"files": _listed(works)},
            _("Copy each from the uploads in a backup, or have a mentor ask for another try."),
        )
    if logo in bad:
        yield fault(_("The logo is missing or damaged."), _("Upload it again under School."))
    if not bad:
        yield ok(_("Checked and whole: %(count)d") % {"count": len(sizes) + len(pictures)})


def _listed(names: Sequence[str]) -> str:
    more = f" (+{len(names) - MOST_NAMED})" if names[MOST_NAMED:] else ""
    return "; ".join(names[:MOST_NAMED]) + more


def _failing(paths: Sequence[str], check: Callable[[str], bool]) -> set[str]:
    with ThreadPoolExecutor(THREADS) as pool:
        verdicts = pool.map(check, paths)
        return {path for path, is_good in zip(paths, verdicts, strict=True) if not is_good}


def _is_whole_picture(path: str) -> bool:
    """Decode it too: one that was cut short before it was hashed fits its name."""
    try:
        with open_whole(path) as file:
            read_picture(file)
    except (FileNotFoundError, ValidationError):
        return False
    return True
