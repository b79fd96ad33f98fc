"""Ask as `pandu ask` does, with a scripted model or none, and print a table."""

import json
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from decimal import Decimal
from pathlib import Path
from typing import Any
from uuid import uuid4

from django.test import override_settings

from assistant.runtime.conversations import send, start_conversation
from assistant.runtime.follow import wait_for
from assistant.runtime.records import Record, turn_records
from courses.models import Course, User
from pandu.demo.seed import COURSE_FOLDER
from pandu.simulation.server import Model, ProviderServer
from transfer.imports.pipeline import import_course

# Dollars per million input and output tokens.
PRICE = (Decimal("0.15"), Decimal("0.60"))


def course_folders(data: Path) -> dict[str, Path]:
    return {
        "demo": COURSE_FOLDER,
        "python-id": data / "courses" / "python-id",
        "marketing-en": data / "courses" / "marketing" / "en",
        "ml-en": data / "courses" / "ml-en",
    }


def demo_course() -> Course:
    return import_course(COURSE_FOLDER, "demo", quiet=False).course


@contextmanager
def scripted(model: Model) -> Iterator[ProviderServer]:
    """Meanwhile the site's provider is a local server that replies as `model` says."""
    named = {"PANDU_MODEL": "scripted", "PANDU_MODEL_PRICE": PRICE}
    with ProviderServer(model) as server, override_settings(OPENAI_BASE_URL=server.url, **named):
        yield server


def converse(course: Course, messages: Iterable[str]) -> Iterator[Record]:
    conversation = start_conversation(User.objects.preview_student(), course, uuid4())
    for message in messages:
        turn = wait_for(send(conversation, uuid4(), message))
        yield turn_records(conversation, [turn], inspect=True)[0]


def is_declined(record: Record) -> bool:
    """A reply that is offered only as "maybe this helps" counts too."""
    return record["source"] == "not_found" or not record["sure"]


def read_lines(path: Path) -> list[dict[str, Any]]:
    with path.open(encoding="utf-8") as lines:
        return [json.loads(line) for line in lines]


def letters(text: str) -> str:
    """Its letters and digits alone, in lower case."""
    return re.sub(r"[\W_]+", "", text.casefold())


def print_table(rows: Sequence[Sequence[str]]) -> None:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in [rows[0], ["-" * width for width in widths], *rows[1:]]:
        cells = (cell.ljust(width) for cell, width in zip(row, widths, strict=True))
        print(f"| {' | '.join(cells)} |")
    print(flush=True)
