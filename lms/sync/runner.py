"""Sync a followed course: all or nothing, and one at a time."""

import shutil
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from datetime import timedelta
from pathlib import Path
from tempfile import TemporaryDirectory

from django.conf import settings
from django.db import connection, models, transaction
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from courses.models import Course, Lesson
from courses.models.lesson import LMS_URL
from formats.base.errors import ImportRefused
from formats.base.progress import Progress
from formats.packages.archives import Deadline
from lms.http import CallFailed
from lms.models import FollowedCourse
from lms.sync.cache import Cache
from lms.sync.plan import LivePlan
from text.encoding.encoders import SearchModelError
from transfer.imports.edits import ORIGIN
from transfer.imports.pipeline import ImportOptions, import_source
from transfer.imports.report import ImportReport
from transfer.imports.report_text import report_as_json

INTERVAL = timedelta(hours=1)
# The worker syncs one course at a time, so that its other threads stay free.
_WORKER = "lms sync"
_KEPT_UNCLAIMED = timedelta(days=1)


class SyncState(models.TextChoices):
    WAITING = "waiting", gettext_lazy("Waiting for the worker")
    SYNCING = "syncing", gettext_lazy("Syncing")
    SYNCED = "synced", gettext_lazy("Synced")
    FAILED = "failed", gettext_lazy("The last sync failed")


class SyncFailed(Exception):
    """Nothing was changed. The message is for people."""


def sync_course(
    followed: FollowedCourse, progress: Progress, overwrite: bool = False
) -> ImportReport:
    """Sync a course, after any sync of it that is under way. Raises `SyncFailed`."""
    try:
        with course_lock(followed.course_slug):
            followed.refresh_from_db()
            return _sync(followed, progress, overwrite)
    except (ImportRefused, CallFailed, SearchModelError) as error:
        raise SyncFailed(str(error)) from None
    except OSError as error:
        raise SyncFailed(_("A file could not be written: %s.") % error.strerror) from None


def sync_due() -> None:
    """Sync each course whose time has come, and keep the error of each that fails."""
    while not _is_locked(_WORKER) and (followed := _claim_due()):
        try:
            with _lock(_WORKER):
                sync_course(followed, Progress())
        except SyncFailed as error:
            note_failure(followed, str(error))
        except Exception:
            problem = _("Pandu met a fault of its own. The worker’s log has the details.")
            note_failure(followed, problem)
            raise
    _drop_unclaimed_caches()


def note_failure(followed: FollowedCourse, error: str) -> None:
    FollowedCourse.objects.filter(pk=followed.pk).update(error=error)


def state_of(followed: FollowedCourse) -> SyncState:
    if _is_locked(f"{_WORKER} {followed.course_slug}"):
        return SyncState.SYNCING
    if followed.due_at and followed.due_at <= timezone.now():
        return SyncState.WAITING
    return SyncState.FAILED if followed.error else SyncState.SYNCED


def course_lock(slug: str) -> AbstractContextManager[None]:
    return _lock(f"{_WORKER} {slug}")


@transaction.atomic
def _claim_due() -> FollowedCourse | None:
    """Take the course that has waited longest. Its error stands unless the sync gets to its end."""
    due = FollowedCourse.objects.filter(due_at__lte=timezone.now()).order_by("due_at")
    if followed := due.select_for_update(skip_locked=True).first():
        followed.due_at = timezone.now() + INTERVAL if followed.is_hourly else None
        followed.error = _("The worker was stopped before it had finished.")
        followed.save(update_fields=["due_at", "error"])
    return followed


def _sync(followed: FollowedCourse, progress: Progress, overwrite: bool) -> ImportReport:
    # Most processes never sync, and start sooner without the readers.
    from lms.sync import source

    if not followed.token.is_readable:
        raise ImportRefused(_("The token was stored under another secret key. Enter it again."))
    cache, slug = Cache(_cache_root() / followed.course_slug), followed.course_slug
    with TemporaryDirectory(prefix="pandu-") as scratch:
        token, root = followed.token.reveal(), Path(scratch).resolve()
        plan, package = source.fetch_course(followed, token, cache, root, Deadline(progress))
        if package.is_emptied and not followed.course:
            problem = _("Students can see nothing in it that can be imported.")
            raise ImportRefused("\n".join([problem, *package.notes[-5:]]))
        if plan.lacks_modules and not overwrite and _had_modules(followed):
            problem = _(
                "The site lists nothing in this course’s modules. "
                "If that is right, run sync_course with --overwrite."
            )
            raise ImportRefused(problem)
        advice = _("To take the LMS’s again, run sync_course with --overwrite.")
        is_new = not followed.course
        options = ImportOptions(
            slug, overwrite=overwrite, is_new=is_new, advice=advice, binds_access=True
        )
        report = import_source(options, package, progress)
    _store_addresses(report.course, plan, source.ORIGIN)
    _store_result(followed, report, plan)
    cache.drop_unused()
    return report


def _had_modules(followed: FollowedCourse) -> bool:
    lessons = Lesson.objects.filter(course=followed.course_id, published__isnull=False)
    return lessons.filter(module__key__startswith="module-").exists()


def _store_addresses(course: Course, plan: LivePlan, origin: str) -> None:
    lessons = course.lessons.filter(**{f"imported__{ORIGIN}": origin}).only(
        "course", "key", "imported"
    )
    for lesson in lessons:
        if (address := plan.address_of(lesson.key)) and address != lesson.lms_url:
            imported = lesson.imported | {LMS_URL: address}
            Lesson.objects.filter(pk=lesson.pk).update(imported=imported)


def _store_result(followed: FollowedCourse, report: ImportReport, plan: LivePlan) -> None:
    """Store the outcome alone, since the owner may have changed the settings meanwhile."""
    rows = FollowedCourse.objects.filter(pk=followed.pk)
    result = {"report": report_as_json(report), "synced_at": timezone.now(), "error": ""}
    rows.update(course=report.course, slug=report.course.slug, **result)
    if plan.closes_at:
        rows.filter(due_at__gt=plan.closes_at).update(due_at=plan.closes_at)


@contextmanager
def _lock(name: str) -> Iterator[None]:
    """A transaction that holds a name against all processes. It is idle while files download."""
    with transaction.atomic(), connection.cursor() as cursor:
        cursor.execute("SET LOCAL idle_in_transaction_session_timeout = 0")
        cursor.execute("SELECT pg_advisory_xact_lock(hashtext(%s))", [name])
        yield


def _is_locked(name: str) -> bool:
    with transaction.atomic(), connection.cursor() as cursor:
        cursor.execute("SELECT pg_try_advisory_xact_lock_shared(hashtext(%s))", [name])
        is_free = cursor.fetchone()[0]
        transaction.set_rollback(True)
    return not is_free


def _cache_root() -> Path:
    return Path(settings.PANDU_HOME) / "lms-cache"


def _drop_unclaimed_caches() -> None:
    slugs = {
        row.course_slug for row in FollowedCourse.objects.select_related("course").defer("report")
    }
    before = (timezone.now() - _KEPT_UNCLAIMED).timestamp()
    for folder in _cache_root().glob("*"):
        if folder.name not in slugs and folder.stat().st_mtime < before:
            shutil.rmtree(folder, ignore_errors=True)
