"""The labelled messages, each with the candidates that a search gathers for it."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from random import Random
from typing import Any

from tqdm import tqdm

from assistant.understand.followups import question_in_thread, reworded_request, standardise
from assistant.understand.intents.recognition import follow_up_likelihood
from bench.common import course_folders, letters, read_lines
from bench.courses import import_folder, import_passages, likely_questions
from courses.models import Course, User
from courses.search.candidates import CandidatePool, gather_candidates
from courses.search.index import CourseIndex
from courses.search.ranking import rank
from courses.search.results import Quote, SearchRequest

LABELLED = Path(__file__).parents[1] / "labelled"
# Of the public fact questions, only every third is fitted to.
FACT_QUESTIONS = slice(0, None, 3)
SMALL_COURSES = slice(0, None, 2)
PROGRAMMING = ("python-id", "ml-id", "ml-en")

Dialogue = Sequence[Mapping[str, Any]]


@dataclass(frozen=True, eq=False)
class Example:
    course: str
    turn: Mapping[str, Any]
    pool: CandidatePool
    # Written for this very course: no rewording, fact question or message from elsewhere.
    is_message: bool
    is_reworded: bool = False

    @property
    def is_covered(self) -> bool:
        return self.turn["expect"] == "answer"

    @property
    def is_fact_question(self) -> bool:
        return "is_fact" in self.turn

    def held_by(self, quotes: Sequence[Quote]) -> int:
        """How many of the strings that an answer must hold are in these pieces."""
        text = letters(" ".join(q.text for q in quotes if q.lesson_key == self.turn["lesson"]))
        return sum(letters(each) in text for each in self.turn["must"])


def examples_in(data: Path) -> Iterator[Example]:
    for course, dialogues in courses_and_dialogues(data):
        yield from examples_of(course, dialogues)
        if not course.slug.endswith("-prepared"):
            yield from in_small_courses(course, dialogues)


def courses_and_dialogues(data: Path) -> Iterator[tuple[Course, list[Dialogue]]]:
    """A course that has likely questions comes twice: with them, and without."""
    folders = course_folders(data) | {
        "ml-id": data / "courses" / "ml-id",
        "opensource-id": data / "courses" / "marketing" / "id",
        **{folder.name: folder for folder in sorted((LABELLED / "courses").iterdir())},
    }
    for slug, folder in folders.items():
        lines = read_lines(LABELLED / "conversations" / f"{slug}.jsonl")
        dialogues = [line["turns"] for line in lines] + _from_elsewhere(slug, data)
        yield import_folder(folder, slug), dialogues
        if questions := likely_questions(data, slug):
            yield import_folder(folder, f"{slug}-prepared", questions), dialogues
    for folder in sorted((data / "qa").glob("*/")):
        facts = read_lines(folder / "questions.jsonl")[FACT_QUESTIONS]
        yield import_passages(folder), [[_as_turn(each)] for each in facts]


def examples_of(course: Course, dialogues: Sequence[Dialogue]) -> Iterator[Example]:
    """In a dialogue, the last reply is taken to cite what the present weights rank first."""
    shelf = CourseIndex(course, User.objects.preview_student())
    earlier: list[str] = []
    cited: list[Quote] = []
    for turns in tqdm(dialogues, course.slug):
        # A new subject that sounds like a follow-up, asked straight after the dialogue before.
        opening = turns[0]["message"]
        changed = question_in_thread(
            standardise(opening), follow_up_likelihood(opening), earlier, cited
        )
        if changed.follows:
            yield Example(
                course.slug, turns[0], gather_candidates(shelf, changed), is_message=False
            )
        earlier, cited = [], []
        for turn in turns:
            message = turn["message"]
            follows = follow_up_likelihood(message) if earlier else 0
            question = question_in_thread(standardise(message), follows, earlier, cited)
            pool = gather_candidates(shelf, question)
            yield Example(course.slug, turn, pool, "query" in turn)
            if "query" in turn and not course.slug.endswith("-prepared"):
                again = gather_candidates(shelf, reworded_request(turn["query"], question))
                yield Example(course.slug, turn, again, is_message=False, is_reworded=True)
            earlier = [message, *(earlier if question.follows else [])]
            cited = [each.best for each in rank(pool)[:1]]


def in_small_courses(course: Course, dialogues: Sequence[Dialogue]) -> Iterator[Example]:
    """Opening messages again, each in a course of one lesson: its own, if it has one."""
    shelf = CourseIndex(course, User.objects.preview_student())
    versions, whole = dict(course.lessons.values_list("key", "published")), shelf.material
    random = Random(course.slug)
    for turn, *_rest in dialogues[SMALL_COURSES] if len(versions) > 1 else []:
        version = versions.get(turn["lesson"]) or random.choice(sorted(versions.values()))
        shelf.material = replace(whole, versions=f"{{[{version},{version}]}}")
        pool = gather_candidates(shelf, SearchRequest(standardise(turn["message"])))
        yield Example(course.slug, turn, pool, is_message=False)


def _from_elsewhere(slug: str, data: Path) -> list[Dialogue]:
    """Messages about another subject altogether: of another course, and general knowledge."""
    other = "demo" if slug in PROGRAMMING else "python-id"
    lines = read_lines(LABELLED / "conversations" / f"{other}.jsonl")
    messages = [line["turns"][0]["message"] for line in lines if line["turns"][0]["must"]]
    facts = [read_lines(path)[FACT_QUESTIONS] for path in sorted(data.glob("qa/*/questions.jsonl"))]
    random = Random(slug)
    general = [each["question"] for own in facts for each in random.sample(own, 4)]
    asked = random.sample(messages, 16) + general
    return [[{"message": each, "expect": "elsewhere", "lesson": "", "must": []}] for each in asked]


def _as_turn(fact: Mapping[str, Any]) -> dict[str, Any]:
    expect = "answer" if fact["passage"] else "decline"
    must = [fact["answer"]] if fact["passage"] else []
    wanted = {"expect": expect, "lesson": fact["passage"], "must": must}
    return {"message": fact["question"], "is_fact": True, **wanted}
