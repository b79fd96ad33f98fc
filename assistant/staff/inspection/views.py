"""Staff's pages for conversations. None that shows one is cached, so every reading is logged."""

from uuid import UUID

from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.db.models import Count, Exists, OuterRef, Q
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from assistant.runtime.pictures import picture_response
from assistant.staff.inspection.access import open_conversation, open_turn
from assistant.staff.inspection.explanation import explain_turn
from assistant.staff.inspection.transcript import exchanges
from budgets.models import TurnMetric
from courses.access import taught_cohort
from courses.models import Role
from courses.models.user import named
from courses.views import request_user
from memory.api import Source
from memory.models import RULE_ORIGIN, Conversation, Rating, Turn
from text.clean import clean

PAGE_SIZE = 30

_WAS_RATED_DOWN = Exists(TurnMetric.objects.filter(pk=OuterRef("turns"), was_rated_down=True))
_MARKS = {
    "disliked": Q(turns__rating=Rating.DOWN) | Q(_WAS_RATED_DOWN),
    "unanswered": Q(turns__source=Source.NOT_FOUND),
    "unsure": Q(turns__is_sure=False),
    "ruled": Q(turns__origin__startswith=RULE_ORIGIN),
}


@require_safe
@login_required
def cohort_list(request: HttpRequest, pk: int) -> HttpResponse:
    """List a cohort's conversations, without their text or titles, which are first questions."""
    user = request_user(request)
    cohort, text = taught_cohort(user, pk), clean(request.GET.get("q", "")).strip()[:200]
    students = cohort.enrolments.filter(role=Role.STUDENT).values("user")
    rows = Conversation.objects.inspectable_by(user).filter(
        Exists(Turn.objects.filter(conversation=OuterRef("pk"))),
        named(text, "student"),
        course=cohort.course,
        student__in=students,
    )
    page = Paginator(rows.values_list("pk", flat=True), PAGE_SIZE).get_page(request.GET.get("page"))
    counts = {name: Count("turns", filter=mark) for name, mark in _MARKS.items()}
    listed = Conversation.objects.filter(pk__in=list(page)).annotate(size=Count("turns"), **counts)
    ordered = listed.select_related("student").order_by("-updated_at")
    context = {"cohort": cohort, "text": text, "page": page, "conversations": ordered}
    return render(request, "inspection/cohort.html", context)


@require_safe
@never_cache
@login_required
def conversation_page(request: HttpRequest, pk: UUID) -> HttpResponse:
    opened = open_conversation(request_user(request), pk)
    turns = opened.conversation.turns.order_by("number").defer("evidence", "packed", "packets")
    page = Paginator(turns, PAGE_SIZE).get_page(request.GET.get("page"))
    context = {"opened": opened, "page": page, "exchanges": exchanges(opened, list(page))}
    return render(request, "inspection/conversation.html", context)


@require_safe
@never_cache
@login_required
def why_page(request: HttpRequest, pk: UUID) -> HttpResponse:
    opened, turn = open_turn(request_user(request), pk)
    context = {
        "opened": opened,
        "exchange": exchanges(opened, [turn])[0],
        "why": explain_turn(opened, turn),
        "place": f"?page={(turn.number - 1) // PAGE_SIZE + 1}#turn-{turn.pk}",
    }
    return render(request, "inspection/why.html", context)


@require_safe
@never_cache
@login_required
def turn_picture(request: HttpRequest, pk: UUID, number: int) -> HttpResponseBase:
    """A picture can't be redacted, so it is only for those who may know the student's name."""
    _opened, turn = open_turn(request_user(request), pk, must_be_named=True)
    return picture_response(request, turn, number)
