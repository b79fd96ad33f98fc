"""How fast a course is indexed, and what a larger course or site adds to a question's time."""

import time
from collections.abc import Sequence
from statistics import fmean

from tqdm import tqdm

from bench.common import print_table
from bench.peers import stacks, traffic
from bench.peers.contest import Measure, PanduChat, Setup, fair_provider, milliseconds, own_seconds
from bench.peers.filler import Filler
from courses.models import Course, Lesson, Passage, Sentence
from courses.search.indexer import embed_pending, refresh_statistics

INDEXED_SENTENCES = 500
USUAL_PASSAGES, LARGER_BY = 500, 10
COURSES, OTHER_PASSAGES = 50, 100
# A small run divides each size by this.
SMALLER_BY = 10


def measure(setup: Setup) -> list[Measure]:
    slug, divisor = ("demo", SMALLER_BY) if setup.is_small else ("python-id", 1)
    source, labels = setup.course(slug), traffic.openings(setup.data, slug)
    labels = labels[: len(labels) // divisor]
    indexed, by_pytorch = _indexing(source, INDEXED_SENTENCES // divisor)
    filler = Filler(source)
    usual = filler.course("usual", USUAL_PASSAGES // divisor)
    large = filler.course("large", USUAL_PASSAGES * LARGER_BY // divisor)
    few = Course.objects.count()
    usual_seconds, large_seconds = _mean_seconds(labels, usual, large)
    filler.fill_site(COURSES // divisor, OTHER_PASSAGES // divisor)
    [crowded_seconds] = _mean_seconds(labels, usual)
    timed = [
        (usual, few, usual_seconds),
        (large, few, large_seconds),
        (usual, Course.objects.count(), crowded_seconds),
    ]
    rows = (
        [f"{Passage.objects.filter(course=course).count():,}", str(courses), milliseconds(seconds)]
        for course, courses, seconds in timed
    )
    print_table([["Passages", "Courses on the site", "Own time, mean ms"], *rows])
    print(f"Sentences indexed a second: {indexed:.0f}, and {by_pytorch:.0f} on PyTorch.\n")
    return [
        Measure("Indexing speed ÷ PyTorch's", indexed / by_pytorch, least=2),
        Measure("Own time, large course ÷ usual", large_seconds / usual_seconds, most=1.5),
        Measure("Own time, many courses ÷ few", crowded_seconds / usual_seconds, most=1.5),
    ]


def _mean_seconds(labels: Sequence[traffic.Label], *courses: Course) -> list[float]:
    """The courses take turns at each message. The first only warms them."""
    with fair_provider() as provider:
        _warming, *rows = (
            [own_seconds(PanduChat(course), label, provider) for course in courses]
            for label in tqdm(labels, "Questions")
        )
    return [fmean(column) for column in zip(*rows, strict=True)]


def _indexing(course: Course, count: int) -> tuple[float, float]:
    """Sentences a second. Pandu's time includes reading them and storing the vectors."""
    rows = dict(Sentence.objects.filter(course=course).values_list("pk", "text")[:count])
    Sentence.objects.filter(pk__in=rows).update(embedding_model="")
    pytorch = stacks.embeddings()
    pytorch.embed_query("")
    started = time.perf_counter()
    embed_pending(Lesson.pages.filter(course=course))
    between = time.perf_counter()
    pytorch.embed_documents(list(rows.values()))
    ended = time.perf_counter()
    refresh_statistics()
    return len(rows) / (between - started), len(rows) / (ended - between)
