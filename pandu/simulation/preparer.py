"""A scripted model that prepares a course from its own words, at the length of a real reply."""

import json
import re
from collections.abc import Iterator
from random import Random

from pandu.simulation.server import Json

# The least and most words of a question, and of a card's answer.
QUESTION_WORDS, ANSWER_WORDS = (8, 14), (5, 12)
PROOF_WORDS = 6
TEMPLATES = (
    "S: Halo {{ student_name }}, ini yang kutemukan di materi kursus. {{ evidence }} Kalau belum "
    "terjawab, coba tanyakan satu hal saja dengan lebih spesifik, atau tanyakan ke mentormu.\n"
    "M: Halo {{ student_name }}, ini jadwal mentoring yang kutemukan. {{ tool_result }} Sesi bisa "
    "kamu pesan atau batalkan sendiri di {{ schedule_link }}."
)


def is_preparing(body: Json) -> bool:
    return body["messages"][-1]["content"].startswith(('{"headings": ', '{"course": '))


def write_preparation(body: Json) -> str:
    content = body["messages"][-1]["content"]
    data = json.loads(content)
    return "\n".join(_lines(data, Random(content))) if "text" in data else TEMPLATES


def _lines(section: Json, random: Random) -> Iterator[str]:
    words = re.findall(r"[^\W\d_]{2,20}", " ".join([*section["headings"], section["text"]]))

    def phrase(lengths: tuple[int, int]) -> str:
        return " ".join(random.choices(words or ["apa"], k=random.randint(*lengths))).lower()

    for _question in range(section["questions"]):
        yield f"Q: {phrase(QUESTION_WORDS)}?"
    sentences = (line for line in section["text"].split("\n") if line.endswith("."))
    proofs = [line for line in sentences if len(line.split()) >= PROOF_WORDS]
    for proof in proofs[: section["cards"]]:
        yield from (f"C: {phrase(QUESTION_WORDS)}?", f"A: {phrase(ANSWER_WORDS)}.", f"P: {proof}")
