"""What an editor can do with an upload. A second click, or a stale page, changes nothing."""

from enum import StrEnum
from typing import Any

from common.task_queue import queue_on_commit
from courses.models import Upload, UploadState
from transfer.uploads import files
from transfer.uploads.tasks import run_upload

_RESET = {"lease": None, "leased_until": None, "tries": 0, "stage": "", "done": 0, "total": 0}


class Decision(StrEnum):
    PUBLISH = "publish"
    OVERWRITE = "overwrite"
    KEEP = "keep"
    STOP = "stop"
    DISCARD = "discard"


def start_upload(upload: Upload) -> None:
    upload.save()
    queue_on_commit(run_upload, upload.pk)


def decide(upload: Upload, decision: Decision, saw_overwrite: bool) -> bool:
    """Apply a decision; False if too late. `saw_overwrite` tells which preview was read."""
    row = Upload.objects.filter(pk=upload.pk)
    ready = row.filter(state=UploadState.READY)
    changes: dict[str, Any] = {}
    match decision:
        case Decision.PUBLISH:
            rows, state = ready.filter(overwrite=saw_overwrite), UploadState.PUBLISHING
        case Decision.OVERWRITE | Decision.KEEP:
            rows, state = ready, UploadState.PREVIEWING
            changes["overwrite"] = decision == Decision.OVERWRITE
        case Decision.STOP:
            rows, state = row.filter(state=UploadState.PUBLISHING), UploadState.READY
        case Decision.DISCARD:
            rows, state = ready | row.filter(state=UploadState.PREVIEWING), UploadState.DISCARDED
            changes["report"] = {}
    if not rows.update(state=state, **_RESET, **changes):
        return False
    if state == UploadState.DISCARDED:
        files.delete(upload.files)
    elif state != UploadState.READY:
        queue_on_commit(run_upload, upload.pk)
    return True
