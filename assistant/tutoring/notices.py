"""What the FAQ and the announcements say about the school's own affairs.

The lessons are left out: one on payment is about the student's customers, not the school's fees.
"""

from itertools import groupby

from assistant.answers.extract import extract
from assistant.searching import Found
from assistant.tools.calls import SEARCH, gather
from assistant.tools.lessons import first_of
from assistant.tools.registry import Result
from assistant.tutoring.topics import result_of
from assistant.work import Work
from courses.api import Evidence, Excerpt, Quote, terms
from courses.models import Lesson, PageKind
from memory.api import Reply, Source

NEWEST_PAGES = 30
NOTICE_TOKENS = 200

_IN_ANY_NOTICE = frozenset(
    terms("kursus kelas modul minggu hari minta dapat course class module week day request get")
)


def find_notice(work: Work) -> None:
    """The entry whose title shares a word with the message, and which shares the most."""
    asker, text = work.asker, work.reading.text
    said = set(terms(text)) - _IN_ANY_NOTICE

    def shared(notice: list[Quote]) -> int:
        in_title = said.intersection(terms(notice[0].headings[-1]))
        in_text = said.intersection(terms(" ".join(each.text for each in notice)))
        return 2 * len(in_title) + len(in_text) if in_title else 0

    def run(deadline: float) -> Result:
        pages = Lesson.pages.readable_by(asker.student).filter(course=asker.course)
        notices = pages.exclude(kind__in=[PageKind.LESSON, PageKind.GLOSSARY])
        newest = notices.order_by("-published").values_list("pk", flat=True)[:NEWEST_PAGES]
        pieces = asker.shelf.whole(newest)
        entries = (list(own) for _, own in groupby(pieces, lambda each: each.section))
        fitting = [each for each in entries if shared(each)]
        quotes = first_of(max(fitting, key=shared) if fitting else [], NOTICE_TOKENS)
        evidence = Evidence(quotes, (Excerpt(quotes[:1], quotes),), 0, True)
        return result_of(Found(evidence, text, "")) if quotes else Result()

    gather(work, SEARCH, f"notices {text}", run)


def quoted_notice(work: Work) -> Reply:
    """Empty if none was found."""
    return extract(work.evidence) if work.evidence.is_covered else Reply("", Source.RULE)
