"""`up` at its defaults, and the courses that it serves."""

import subprocess
import sys
from datetime import timedelta
from pathlib import Path
from uuid import uuid4

import psutil
from django.conf import settings
from django.db import connection
from django.utils import timezone

from assistant.models import Judgement
from assistant.quality.judge.backlog import LONGEST_WAIT, verdicts_of
from assistant.quality.judge.support import Verdict
from assistant.tasks import judge_answers
from bench.live.browser import Browser, Message
from bench.live.stack import Groups, Stack, family
from courses.models import Course
from memory.models import Turn
from pandu.console import SetupError
from pandu.embedded.children import Child

MANAGE = [sys.executable, str(Path(__file__).resolve().parents[2] / "manage.py")]
INDEX_SECONDS = 1800
JUDGE_SECONDS = 90
# Not the evidence's own words, so the judge needs both models for it.
PARAPHRASE = "Singkatnya, penjelasan tersebut berkaitan erat dengan pertanyaanmu tadi [1]."


def import_folder(folder: Path, slug: str) -> Course:
    """In a process of its own, so that this one shares no model's memory with the site."""
    command = [*MANAGE, "import_course", str(folder), "--slug", slug]
    if subprocess.call(command, stdout=sys.stderr, timeout=INDEX_SECONDS):
        raise SetupError(f"{slug} could not be imported.")
    return Course.objects.get(slug=slug)


def up(port: int) -> Child:
    # In the data folder there is no `.env` to change its defaults.
    command = ["env", "-C", str(settings.PANDU_HOME), *MANAGE, "up", f"--port={port}"]
    return Child("up", command, settings.PANDU_HOME)


def load_workers_models(stack: Stack, browser: Browser, question: str) -> None:
    """The worker loads them for the first answer that it has to judge by its meaning."""
    usual, stack.provider.model = stack.provider.model, lambda body: PARAPHRASE
    browser.send(message := Message(uuid4(), question))
    stack.provider.model = usual
    # Otherwise it would wait until the machine is idle.
    Judgement.objects.update(due_at=timezone.now() - LONGEST_WAIT - timedelta(minutes=1))
    judge_answers.delay()
    turn = Turn.objects.filter(pk=message.id).first()
    verdicts = turn and stack.wait_until(lambda: verdicts_of(turn), JUDGE_SECONDS, every=0.5)
    if not verdicts or verdicts[0].verdict is Verdict.UNCITED:
        raise SetupError("The worker did not judge the first answer, so its models aren't loaded.")


def processes(stack: Stack) -> Groups:
    """Every process of `up`, by its part."""
    [parent] = stack.children
    groups: Groups = {"Web": [], "Worker": [], "Beat": []} | stack.servers()
    known = {each for group in groups.values() for each in group}
    for each in family(parent.pid):
        if each not in known:
            groups.setdefault(_part_of(each), []).append(each)
    return groups


def database_bytes() -> int:
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_database_size(current_database())")
        return cursor.fetchone()[0]


def _part_of(process: psutil.Process) -> str:
    parts = {"gunicorn": "Web", "worker": "Worker", "pandu.beat": "Beat"}
    return next((parts[word] for word in process.cmdline() if word in parts), "`up` itself")
