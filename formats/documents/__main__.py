"""The process that `SandboxedReader` starts. It takes a job a line, and says when each is done."""

import json
import logging
import os
import signal
import sys
from dataclasses import asdict
from pathlib import Path
from typing import Any

import defusedxml
import django
from django.conf import settings
from django.utils import translation

from formats.base.errors import UnreadableFile


def _run_job(path: Path, folder: Path, speaker_notes: bool) -> dict[str, Any]:
    from formats.documents.convert import convert
    from formats.documents.kinds import damaged_error

    try:
        return asdict(convert(path, folder, speaker_notes))
    except UnreadableFile as error:
        return {"error": str(error)}
    except OSError as error:
        return {"error": error.strerror or str(damaged_error())}
    except Exception as error:  # noqa: BLE001  (the libraries have no error for a damaged file)
        return {"error": f"{damaged_error()} ({type(error).__name__})"}


def main() -> None:
    language, *locale_paths = sys.argv[1:]
    settings.configure(LANGUAGE_CODE=language, LOCALE_PATHS=locale_paths)
    django.setup()
    translation.activate(language)
    defusedxml.defuse_stdlib()
    logging.disable()
    # Students' questions come first.
    os.nice(5)
    # Whatever a library prints must not pass for an answer.
    answers = os.fdopen(os.dup(1), "wb", buffering=0)
    os.dup2(2, 1)
    for line in sys.stdin:
        job = json.loads(line)
        # In case the importing process dies, and is no longer there to stop this one.
        signal.alarm(job["seconds"] + 10)
        outcome = _run_job(Path(job["path"]), Path(job["folder"]), job["speaker_notes"])
        Path(job["outcome"]).write_text(json.dumps(outcome))
        signal.alarm(0)
        answers.write(b"\n")


if __name__ == "__main__":
    main()
