"""What preparing gains, with replies that a model wrote elsewhere played through the real pass.

With no `replies*.jsonl` in the folder, it only writes the pass's requests there.
"""

import json
from collections.abc import Sequence
from decimal import Decimal
from pathlib import Path

from assistant.answers.reuse import without_reuse
from assistant.preparation.jobs import sections_of, templates_job
from assistant.preparation.runner import Pass, accept
from assistant.preparation.status import status_of
from bench import conversations
from bench.common import course_folders, letters, read_lines, scripted
from bench.conversations import Asked, Searcher, ask
from bench.courses import import_folder, likely_questions
from budgets.api import spent_on, spent_on_preparing
from courses.models import Course
from pandu.simulation.server import Json

SLUG = "marketing-en"
# Its lessons are in English, and its students write Indonesian.
LANGUAGE = "id"


def run(data: Path, replies: Path) -> bool:
    prepared = _import(data, "prepared")
    if not (files := sorted(replies.glob("replies*.jsonl"))):
        _write_requests(prepared, replies / "requests.jsonl")
        return True
    by_id = {line["id"]: line["reply"] for file in files for line in read_lines(file)}
    requests = read_lines(replies / "requests.jsonl")
    written = {_key(each): by_id[each["id"]] for each in requests if each["id"] in by_id}
    print(f"Replies for {len(written)} of {len(requests)} requests")
    with scripted(lambda body: written.get(_key(body), "No reply was recorded")):
        accept(prepared)
        Pass(prepared).run()
        print(*status_of(prepared).lines(), sep="\n")
    courses = {
        "None": _import(data, "bare"),
        "The data's": _import(data, "given", likely_questions(data, SLUG)),
        "Prepared": prepared,
    }
    _compare(data, courses, spent_on_preparing(prepared.pk))
    return True


def _import(data: Path, slug: str, questions: Path | None = None) -> Course:
    course = import_folder(course_folders(data)[SLUG], slug, questions)
    course.language = LANGUAGE
    course.save()
    return course


def _write_requests(course: Course, file: Path) -> None:
    jobs = [section.job for section in sections_of(course, course.lessons.all())]
    distinct = {job.digest: job for job in (templates_job(course), *reversed(jobs))}
    with file.open("w", encoding="utf-8") as lines:
        for number, job in enumerate(reversed(distinct.values()), 1):
            messages = [{"role": each.role, "content": each.content} for each in job.messages]
            print(json.dumps({"id": number, "messages": messages}, ensure_ascii=False), file=lines)
    print(f"{len(distinct)} requests are in {file}")


def _key(body: Json) -> str:
    asked = json.loads(body["messages"][-1]["content"])
    return letters(f"{asked.get('headings', '')} {asked.get('text', '')[:200]}")


def _compare(data: Path, courses: dict[str, Course], bill: Decimal) -> None:
    dialogues = read_lines(data / "messages" / "conversations.jsonl")
    plain, with_model, costs = {}, {}, {}
    for name, course in courses.items():
        plain[name] = conversations.without_model(list(ask(dialogues, {SLUG: course})))
        with scripted(model := Searcher()), without_reuse():
            asked = list(ask(dialogues, {SLUG: course}, model))
        costs[name] = _cost(asked)
        saved = costs["None"] - costs[name]
        with_model[name] = conversations.with_model(asked) | {
            "Rupiah a turn": f"{costs[name]:.2f}",
            "Turns to pay the pass back": f"{bill / saved:,.0f}" if saved > 0 else "",
        }
    conversations.print_columns("No model", plain)
    conversations.print_columns("Scripted model", with_model)


def _cost(asked: Sequence[Asked]) -> Decimal:
    spent = spent_on(each.record["id"] for each in asked).values()
    return sum((each.cost_idr for each in spent), Decimal(0)) / len(asked)
