"""Which sections students are firm or shaky on, by their last answers in review and practice."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import date

from django.db.models import Q, QuerySet

from courses.models import (
    Cohort,
    Lesson,
    PracticeCard,
    Question,
    ReviewItem,
    Role,
    Sentence,
    Subject,
)
from courses.models.review import SUBJECT_FIELDS
from courses.progress.deck import PLACE, describe_place

# A section's title and address.
_Place = tuple[str, str]


@dataclass(frozen=True)
class SectionStanding:
    title: str
    url: str
    # Students' ids. One is shaky if anything that they answered in the section is.
    firm: set[int]
    shaky: set[int]


def section_standings(items: QuerySet[ReviewItem], today: date) -> list[SectionStanding]:
    """The sections of these items, the shakiest first, in a fixed number of queries."""
    answers: defaultdict[Subject, list[tuple[int, bool]]] = defaultdict(list)
    for user, firm_until, *subject in items.values_list("user", "firm_until", *SUBJECT_FIELDS):
        answers[Subject(*subject)].append((user, firm_until is not None and today <= firm_until))
    sections: dict[_Place, SectionStanding] = {}
    places = _places_of_proofs(list(answers)) | _places_of_questions(list(answers))
    for subject, (title, url) in places.items():
        key = title, url.partition("#")[0]
        section = sections.setdefault(key, SectionStanding(title, url, set(), set()))
        for user, is_firm in answers[subject]:
            (section.firm if is_firm else section.shaky).add(user)
        section.firm.difference_update(section.shaky)
    return sorted(sections.values(), key=lambda section: (-len(section.shaky), section.url))


def cohort_items(cohort: Cohort) -> QuerySet[ReviewItem]:
    """The items of a cohort's students in its course, for staff whose access has been checked."""
    course, students = cohort.course_id, cohort.enrolments.active().filter(role=Role.STUDENT)
    return ReviewItem.objects.filter(
        Q(card__lesson__course=course)
        | Q(question__quiz__course=course)
        | Q(lesson__course=course),
        user__in=students.values("user"),
    )


def _places_of_proofs(subjects: list[Subject]) -> dict[Subject, _Place]:
    cards = PracticeCard.objects.in_use().filter(pk__in=[s.card_id for s in subjects if s.card_id])
    proofs = {s: (s.lesson_id, s.proof) for s in subjects if s.lesson_id}
    for pk, lesson, proof in cards.values_list("pk", "lesson", "proof"):
        proofs[Subject(card_id=pk)] = lesson, proof
    lessons = Lesson.objects.filter(pk__in={lesson for lesson, _proof in proofs.values()})
    sentences = Sentence.objects.filter(
        version__in=lessons.values("published"), text__in={text for _id, text in proofs.values()}
    )
    rows = sentences.order_by("-position").values_list("version__lesson", "text", *PLACE)
    found = {(lesson, text): describe_place(*place) for lesson, text, *place in rows}
    return {subject: found[proof] for subject, proof in proofs.items() if proof in found}


def _places_of_questions(subjects: list[Subject]) -> dict[Subject, _Place]:
    """A question stands for its whole lesson, or for its quiz if it names none."""
    rows = Question.objects.filter(
        pk__in=[subject.question_id for subject in subjects if subject.question_id],
        quiz__is_published=True,
    ).select_related("quiz", "lesson__course", "lesson__published")
    return {
        Subject(question_id=row.pk): (
            (row.lesson.published.title, row.lesson.get_absolute_url())
            if row.lesson and row.lesson.published
            else (row.quiz.title, row.quiz.get_absolute_url())
        )
        for row in rows.defer("lesson__body", "lesson__published__body")
        if row.quiz.is_open_book
    }
