"""Who has earned a certificate.

It can't be taken back unseen, so it asks for more than finishing the course: also what was added
to a module that the student had finished, and what is only a draft for now.
"""

from collections.abc import Callable
from typing import Any

from django.db.models import Exists, F, OuterRef, Q, QuerySet
from django.utils.text import Truncator
from django.utils.translation import gettext as _

from courses.activities.kinds import KINDS, ActivityKind
from courses.models import Certificate, Course, CourseCompletion, Enrolment, Role
from formats.certificates.fonts import missing_characters

Completions = QuerySet[CourseCompletion]


def name_problem(name: str) -> str:
    """Why a name can't stand on a certificate. Empty if it can."""
    if missing := missing_characters(name):
        text = _("A certificate can’t print these characters of the name: %(characters)s")
        return text % {"characters": " ".join(missing)}
    return "" if any(map(str.isalnum, name)) else _("A certificate needs your name.")


def earned(completions: Completions) -> Completions:
    """Those that are due a certificate, given a name that can be printed."""
    return _candidates(completions).filter(~_owes_a_draft())


def held_by_drafts(completions: Completions) -> Completions:
    return _candidates(completions).filter(_owes_a_draft())


def draft_titles(course: Course) -> str:
    """Name the drafts that certificates would wait for."""
    rows = (row for kind in KINDS for row in kind.drafts().filter(course=course))
    return Truncator(", ".join(f"“{row.title}”" for row in rows)).chars(150)


def _candidates(completions: Completions) -> Completions:
    """Students without a certificate who have done all that is published. Access may have ended."""
    own = {"user": OuterRef("user"), "course": OuterRef("course")}
    return completions.filter(
        Exists(Enrolment.objects.filter(**own, role=Role.STUDENT, is_suspended=False)),
        ~Exists(Certificate.objects.filter(**own)),
        ~_owes(lambda kind: kind.required()),
        course__has_certificate=True,
        user__is_active=True,
        user__is_simulated=False,
    ).exclude(user__viewing_as__course=F("course"))


def _owes_a_draft() -> Q:
    return Q(_owes(lambda kind: kind.drafts()), course__waits_for_drafts=True)


def _owes(rows_of: Callable[[ActivityKind], QuerySet[Any]]) -> Q:
    user, owes = OuterRef(OuterRef("user")), Q()
    for kind in KINDS:
        undone = rows_of(kind).filter(~Exists(kind.finished(user, OuterRef("pk"))))
        owes |= Q(Exists(undone.filter(course=OuterRef("course"))))
    return owes
