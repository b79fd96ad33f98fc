"""Courses of any size, made of another's sentences and their vectors."""

import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from random import Random
from unittest.mock import patch

import numpy as np
from tqdm import tqdm

from courses.models import Course, Passage, Sentence
from text.encoding.encoders import Embedder, Vector
from transfer.imports.pipeline import import_course

PASSAGES_A_LESSON = 10
HEADING = "Bagian"


class Filler:
    """Passages made of a course's sentences, drawn at random."""

    def __init__(self, course: Course) -> None:
        sentences = Sentence.objects.filter(course=course)
        rows = sentences.values_list("text", "embedding")
        self._vectors = {text: np.array(vector, np.float32) for text, vector in rows}
        free = sentences.filter(text__regex=r"[a-z]\.$")
        self._pool = sorted(set(free.values_list("text", flat=True)))
        self._length = round(sentences.count() / Passage.objects.filter(course=course).count())
        self._random = Random(9)

    def course(self, slug: str, passages: int) -> Course:
        filler = {f"filler-{n}": self._lesson() for n in range(passages // PASSAGES_A_LESSON)}
        with tempfile.TemporaryDirectory() as folder, self._known_vectors():
            for key, text in filler.items():
                (Path(folder) / f"{key}.md").write_text(text, encoding="utf-8")
            return import_course(Path(folder), slug).course

    def fill_site(self, courses: int, passages: int) -> None:
        for number in tqdm(range(Course.objects.count(), courses), "Other courses"):
            self.course(f"other-{number}", passages)

    def _lesson(self) -> str:
        passages = (self._random.sample(self._pool, self._length) for _ in range(PASSAGES_A_LESSON))
        return "\n\n".join(f"## {HEADING}\n\n{' '.join(each)}" for each in passages)

    @contextmanager
    def _known_vectors(self) -> Iterator[None]:
        compute = Embedder.sentence

        def sentence(model: Embedder, text: str) -> Vector:
            known = self._vectors.get(text.removeprefix(f"{HEADING}: "))
            return compute(model, text) if known is None else known

        with patch.object(Embedder, "sentence", sentence):
            yield
