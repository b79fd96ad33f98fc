"""What the provider receives as a conversation grows. The model is scripted."""

import time
from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass, field
from functools import partial
from itertools import cycle
from pathlib import Path
from random import Random
from statistics import mean, median

from django.db.models import Sum
from tqdm import tqdm

from bench.common import converse, print_table, read_lines, scripted
from budgets.models import InferenceMetric, Purpose, ReusedAnswer
from courses.models import Course, User
from memory.api import commit_step, load_state, steps
from memory.models import Conversation, StepEvent, Turn
from memory.tasks import summarise
from pandu.simulation.server import BYTES_PER_TOKEN, Json, count_input, count_tokens
from pandu.simulation.writer import write_answer
from text.tokens import CHARACTERS_PER_TOKEN
from transfer.imports.pipeline import import_course

LEAST_SAVING = 0.68
MOST_GROWTH = 1.2
MOST_SLOWING = 1.5
EARLY, LATE = slice(6, 12), slice(54, 60)
SUMMARY_TOKENS = (200, 300)
TIMED_STEPS = 100


@dataclass
class Listener:
    """Answers and summarises at full length, and keeps the requests for answers."""

    random: Random
    requests: list[Json] = field(default_factory=list)

    def __call__(self, body: Json) -> str:
        if body.get("tools"):
            self.requests.append(body)
            return write_answer(body, self.random)
        length, text = self.random.randint(*SUMMARY_TOKENS), "Siswa"
        words = cycle(body["messages"][-1]["content"].split())
        while count_tokens(text) < length:
            text += f" {next(words)}"
        return text


@dataclass(frozen=True)
class Sizes:
    """Of one turn, as the provider counts."""

    id: str
    uncompacted: float
    context: int
    prompt: int


def run(data: Path) -> bool:
    course = import_course(data / "courses" / "python-id", "python-id", quiet=False).course
    lines = read_lines(Path(__file__).parent / "labelled" / "python-id.jsonl")
    asked = [turn["message"] for line in lines for turn in line["turns"] if turn["lessons"]]
    # The two stretches that are compared ask the same, and follow the same question.
    long = [*asked[:53], *asked[5:12]]
    cases = {
        "12 turns, 3 conversations": ([asked[n : n + 12] for n in (53, 65, 77)], True),
        "60 turns": ([long], True),
        "60 turns, worker stopped": ([long], False),
    }
    header = ["Uncompacted", "Sent", "Smaller by", "Summaries in + out", "Net of them"]
    rows, met = [["Tokens a turn", *header, "Prompt 7–12", "Prompt 55–60", "Growth"]], []
    for name, (conversations, has_worker) in cases.items():
        sizes = [s for each in conversations for s in _hold(course, each, has_worker)]
        saving, cells = _saving(sizes)
        growth, more = _growth(sizes) if len(conversations) == 1 else (1.0, ["", "", ""])
        rows.append([name, *cells, *more])
        met += [saving >= LEAST_SAVING, growth <= MOST_GROWTH]
    print_table(rows)
    return _time_steps(course) and all(met)


def _hold(course: Course, messages: Sequence[str], has_worker: bool) -> list[Sizes]:
    ReusedAnswer.objects.all().delete()
    model, sizes, transcript = Listener(Random(1)), [], 0
    with scripted(model):
        for record in tqdm(converse(course, messages), "Turns", len(messages)):
            turn = Turn.objects.get(pk=record["id"])
            if model.requests:
                sizes.append(_sizes(turn, transcript, model.requests))
            else:
                sizes.append(Sizes(record["id"], 0, 0, 0))
            transcript += count_tokens(turn.message) + count_tokens(turn.answer)
            model.requests.clear()
            if has_worker:
                summarise(record["conversation"])
    return sizes


def _sizes(turn: Turn, transcript: int, requests: Sequence[Json]) -> Sizes:
    """The student's new message counts on neither side. Labels and quoting count as sent."""
    estimated = turn.packed["tokens_before"] - turn.transcript_tokens
    passages = estimated * CHARACTERS_PER_TOKEN / BYTES_PER_TOKEN
    sent = sum(
        count_tokens(message["content"] or "")
        for request in requests
        for message in request["messages"]
        if message["role"] != "system"
    )
    context = sent - count_tokens(turn.message)
    return Sizes(str(turn.pk), passages + transcript, context, sum(map(count_input, requests)))


def _saving(sizes: Sequence[Sizes]) -> tuple[float, list[str]]:
    before, after = mean(s.uncompacted for s in sizes), mean(s.context for s in sizes)
    calls = InferenceMetric.objects.filter(
        purpose=Purpose.SUMMARY, turn_id__in=[each.id for each in sizes]
    )
    sums = calls.aggregate(a=Sum("tokens_input", default=0), b=Sum("tokens_output", default=0))
    read, written = sums["a"] / len(sizes), sums["b"] / len(sizes)
    saving, net = 1 - after / before, 1 - (after + read + written) / before
    summaries = f"{read:.0f} + {written:.0f}"
    return saving, [f"{before:,.0f}", f"{after:,.0f}", f"{saving:.1%}", summaries, f"{net:.1%}"]


def _growth(sizes: Sequence[Sizes]) -> tuple[float, list[str]]:
    early, late = (mean(each.prompt for each in sizes[turns]) for turns in (EARLY, LATE))
    return late / early, [f"{early:,.0f}", f"{late:,.0f}", f"{late / early:.2f}"]


def _time_steps(course: Course) -> bool:
    """The two conversations take turns, so that a busy moment slows both alike."""
    step = steps.CallStep(1, "search_modules", "ran")
    conversations = {count: _with_steps(course, step, count) for count in (10, 10_000)}
    commits: dict[int, list[float]] = {count: [] for count in conversations}
    loads: dict[int, list[float]] = {count: [] for count in conversations}
    for _ in range(TIMED_STEPS):
        for count, conversation in conversations.items():
            loads[count].append(_timed(partial(load_state, conversation)))
            commits[count].append(_timed(partial(commit_step, conversation, step)))
    rows = [[f"{n:,}", f"{median(commits[n]):.2f}", f"{median(loads[n]):.2f}"] for n in commits]
    print_table([["From step", "commit_step, median ms", "load_state, median ms"], *rows])
    return median(commits[10_000]) <= MOST_SLOWING * median(commits[10])


def _with_steps(course: Course, step: steps.Step, count: int) -> Conversation:
    student = User.objects.preview_student()
    conversation = Conversation.objects.create(student=student, course=course)
    StepEvent.objects.bulk_create(
        StepEvent(conversation=conversation, number=number, kind=step.kind, data=asdict(step))
        for number in range(1, count)
    )
    return conversation


def _timed(action: Callable[[], object]) -> float:
    started = time.perf_counter()
    action()
    return (time.perf_counter() - started) * 1000
