"""Whether what a student once said reaches the prompt. No model summarises or extracts."""

import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import islice, pairwise
from pathlib import Path
from typing import Any
from uuid import uuid4

from django.test import override_settings
from tqdm import tqdm

from assistant.runtime.conversations import send, start_conversation
from assistant.runtime.follow import wait_for
from assistant.understand.intents.recognition import recognise
from bench.common import demo_course, print_table, read_lines, scripted
from courses.models import Course, Enrolment, User
from memory import api as memory
from memory.models import Conversation, Statement, Status, Summary, Turn
from memory.tasks import summarise
from pandu.simulation.server import Json

LEAST_RECALLED, MOST_SUPERSEDED = 0.9, 0.02
FILLER_TURNS, MOST_FACTS, LAST_TURNS = 30, 5, 6
# Nothing is tuned on the blind facts, so their misses are not listed.
BLIND, TUNED_ON = "facts-blind", "facts"

LABELLED = Path(__file__).parent / "labelled"
FACT_LINE = "About the student: "
LATER, NEW = "30 turns later", "New conversation"
WAYS = ["Pandu", "Last six turns", "Summary only"]

Fact = dict[str, Any]


@dataclass
class Listener:
    """Its reply repeats nothing, so that only memory can carry a fact."""

    prompts: list[str] = field(default_factory=list)

    def __call__(self, body: Json) -> str:
        self.prompts.append("\n".join(each.get("content") or "" for each in body["messages"]))
        return "Baik [1]."


@dataclass(frozen=True)
class Asked:
    fact: Fact
    where: str
    # By way of remembering: what counts as recalled, and all that the model would read.
    recalled: dict[str, str]
    read: dict[str, str]


def run(data: Path) -> bool:
    course = demo_course()
    met = [_measure(course, name, data) for name in (BLIND, TUNED_ON)]
    return all(met)


def _measure(course: Course, name: str, data: Path) -> bool:
    facts = read_lines(LABELLED / f"{name}.jsonl")
    filler = _filler(read_lines(data / "dialogues" / "mathdial.jsonl"))
    asked, students = [], []
    with override_settings(PANDU_MESSAGES_PER_MINUTE=10_000):
        for number in sorted({each["student"] for each in facts}):
            own = [each for each in facts if each["student"] == number]
            conversation = _plant(_enrol(course, f"{name}-{number}"), course, own, filler)
            asked += _ask_all(conversation, own)
            students.append(conversation)
    title = f"{len(facts)} {'blind' if name == BLIND else 'tuned on'}"
    print_table(
        [[title, LATER, NEW, "Superseded that got through"], *(_row(w, asked) for w in WAYS)]
    )
    _print_details(students, facts)
    for each in asked if name == TUNED_ON else []:
        if each.fact["key"] not in each.recalled[WAYS[0]]:
            print(f"Missed ({each.where}): {each.fact['asks']}", file=sys.stderr)
    is_recalled = all(_share(asked, WAYS[0], where) >= LEAST_RECALLED for where in (LATER, NEW))
    leaked, superseded = _leaks(asked, WAYS[0])
    return is_recalled and leaked <= MOST_SUPERSEDED * superseded


def _filler(dialogues: Iterable[dict[str, Any]]) -> Iterator[tuple[str, str]]:
    for dialogue in dialogues:
        for said, reply in pairwise(dialogue["messages"]):
            if (said["role"], reply["role"]) == ("student", "tutor"):
                yield said["text"], reply["text"]


def _enrol(course: Course, name: str) -> User:
    student = User.objects.create_user(f"{name}@example.com", name="Example")
    Enrolment.objects.create(user=student, course=course)
    return student


def _plant(
    student: User, course: Course, facts: Sequence[Fact], filler: Iterator[tuple[str, str]]
) -> Conversation:
    conversation = start_conversation(student, course, uuid4())
    earlier = [each["said_before"] for each in facts if "said_before" in each]
    for message in tqdm([*earlier, *(each["says"] for each in facts)], "Telling"):
        _say(conversation, message)
    for message, reply in islice(filler, FILLER_TURNS):
        _store(conversation, message, reply)
    return conversation


def _say(conversation: Conversation, message: str) -> Turn:
    turn = wait_for(send(conversation, uuid4(), message))
    _work(conversation)
    return turn


def _store(conversation: Conversation, message: str, reply: str) -> None:
    """As a turn does, but with the dialogue's own reply in place of a search."""
    turn, _is_new = memory.store_message(conversation, uuid4(), message, None, lambda: None)
    memory.save_progress(turn, intent=recognise(message), question=message)
    memory.store_facts(turn)
    memory.save_progress(turn, memory.Reply(reply, memory.Source.MODEL), status=Status.DONE)
    _work(conversation)


def _work(conversation: Conversation) -> None:
    with override_settings(PANDU_MODEL=""):
        summarise(str(conversation.pk))


def _ask_all(conversation: Conversation, facts: Sequence[Fact]) -> list[Asked]:
    def new() -> Conversation:
        return start_conversation(conversation.student, conversation.course, uuid4())

    places: dict[str, Callable[[], Conversation]] = {LATER: lambda: conversation, NEW: new}
    cases = [(where, fact) for where in places for fact in facts]
    with scripted(model := Listener()):
        return [_ask(places[where](), fact, where, model) for where, fact in tqdm(cases, "Asking")]


def _ask(conversation: Conversation, fact: Fact, where: str, model: Listener) -> Asked:
    last = " ".join(f"{e.message} {e.answer}" for e in conversation.turns.all()[:LAST_TURNS])
    summary = " ".join(Summary.objects.filter(pk=conversation.pk).values_list("text", flat=True))
    model.prompts.clear()
    _say(conversation, fact["asks"])
    prompt = "\n".join(model.prompts)
    lines = [each for each in prompt.splitlines() if each.startswith(FACT_LINE)][:MOST_FACTS]
    return Asked(
        fact,
        where,
        recalled=dict(zip(WAYS, ["\n".join(lines), last, summary], strict=True)),
        read=dict(zip(WAYS, [prompt, last, summary], strict=True)),
    )


def _share(asked: Sequence[Asked], way: str, where: str) -> float:
    here = [each for each in asked if each.where == where]
    return sum(each.fact["key"] in each.recalled[way] for each in here) / len(here)


def _leaks(asked: Sequence[Asked], way: str) -> tuple[int, int]:
    """A superseded fact counts if it is anywhere in any prompt, whatever was asked."""
    old = {each.fact["old_key"] for each in asked if "old_key" in each.fact}
    return sum(any(key in each.read[way] for each in asked) for key in old), len(old)


def _row(way: str, asked: Sequence[Asked]) -> list[str]:
    shares = [f"{_share(asked, way, where):.1%}" for where in (LATER, NEW)]
    return [way, *shares, "{} of {}".format(*_leaks(asked, way))]


def _print_details(conversations: Sequence[Conversation], facts: Sequence[Fact]) -> None:
    own = Statement.objects.filter(student__in=[each.student for each in conversations])
    kept = " ".join(own.values_list("text", flat=True))
    planted = [each.get(part, "") for each in facts for part in ("says", "said_before")]
    strays = own.facts().exclude(turn__message__in=planted).count()
    firsts = [each["turns"][0] for each in read_lines(LABELLED / "demo.jsonl")]
    plain = [each["message"] for each in firsts if each["kind"] == "fact"]
    probes = [
        Turn(conversation=c, intent=recognise(m), message=m) for c in conversations for m in plain
    ]
    caught = sum(each["key"] in kept for each in facts)
    needless = sum(bool(memory.recall(each, each.message)) for each in probes)
    print_table(
        [
            ["Also", "Count"],
            ["Still kept at the end", f"{caught} of {len(facts)}"],
            ["Facts taken from filler or questions", str(strays)],
            ["Plain course questions that recalled anything", f"{needless} of {len(probes)}"],
        ]
    )
