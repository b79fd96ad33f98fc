"""With no model: fact questions as they were written, and in chat spelling."""

from collections.abc import Sequence
from statistics import fmean

from tqdm import tqdm

from bench.common import converse, print_table, read_lines
from bench.courses import import_passages
from bench.peers.chat_spelling import in_chat_spelling
from bench.peers.contest import Measure, Setup
from bench.retrieval import is_kept
from courses.models import Course
from pandu.simulation.server import Json

SMALL_QUESTIONS = 10


def measure(setup: Setup) -> list[Measure]:
    folder, lexicon = setup.data / "qa" / "tydi-id", setup.data / "slang" / "lexicon.tsv"
    course, everything = import_passages(folder), read_lines(folder / "questions.jsonl")
    chatty = in_chat_spelling([each["question"] for each in everything], lexicon)
    both = [{**each, "chat": text} for each, text in zip(everything, chatty, strict=True)]
    # The search is fitted to every third question, from the first on.
    covered = [each for each in both[1::3] if each["passage"]]
    questions = covered[: SMALL_QUESTIONS if setup.is_small else None]
    kept, first = _shares(course, questions, "question")
    kept_in_chat, first_in_chat = _shares(course, questions, "chat")
    print_table(
        [
            [f"{len(questions)} questions of tydi-id", "Answer kept", "In the first citation"],
            ["As written", f"{kept:.3f}", f"{first:.3f}"],
            ["In chat spelling", f"{kept_in_chat:.3f}", f"{first_in_chat:.3f}"],
        ]
    )
    return [
        Measure("Answer kept", kept, least=0.9),
        Measure("The first citation holds the answer", first, least=0.62),
        Measure("Chat spelling: change in answers kept", kept_in_chat - kept, least=-0.03),
        Measure("Chat spelling: change in first citations", first_in_chat - first, least=-0.03),
    ]


def _shares(course: Course, questions: Sequence[Json], wording: str) -> tuple[float, float]:
    """How often the evidence holds the answer, and how often the first citation does."""
    kept, first = [], []
    for question in tqdm(questions, "No model"):
        record = next(converse(course, [question[wording]]))
        kept.append(is_kept(question, [(e["lesson"], e["text"]) for e in record["evidence"]]))
        first.append(
            is_kept(question, [(e["lesson"], e["quote"]) for e in record["citations"][:1]])
        )
    return fmean(kept), fmean(first)
