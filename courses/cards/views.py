"""The pages on which editors write, accept, edit and reject a course's cards."""

from http import HTTPStatus
from itertools import pairwise

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.db import transaction
from django.db.models import Max, Q
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.http import require_http_methods

from courses.cards.forms import CardForm, NewCardForm
from courses.models import CardState, Course, PracticeCard
from courses.models.cards import PracticeCardQuerySet
from courses.views import request_user

CARDS_A_PAGE = 60
OUTDATED = "outdated"
TABS = {
    CardState.DRAFT.value: gettext_lazy("To decide"),
    OUTDATED: gettext_lazy("Outdated"),
    CardState.ACCEPTED.value: CardState.ACCEPTED.label,
    CardState.REJECTED.value: CardState.REJECTED.label,
}


@require_http_methods(["GET", "HEAD", "POST"])
@login_required
@transaction.atomic
def cards_page(request: HttpRequest, slug: str) -> HttpResponse:
    course = get_object_or_404(Course.objects.editable_by(request_user(request)), slug=slug)
    cards = PracticeCard.objects.filter(lesson__course=course).order_by("lesson", "pk")
    cards = cards.select_related("lesson__course").defer("lesson__body")
    tab = request.GET.get("show", "") if request.GET.get("show") in TABS else CardState.DRAFT.value
    page = Paginator(_in_tab(cards, tab), CARDS_A_PAGE).get_page(request.GET.get("page"))
    if is_sent := request.method == "POST":
        shown = cards.filter(pk__in=_numbers(request.POST.getlist("card"))[:CARDS_A_PAGE])
        shown = shown.select_for_update(of=["self"], no_key=True)
        forms = [CardForm(card, request.POST, asks_proof=tab == OUTDATED) for card in shown]
        if all(form.is_valid() for form in forms):
            _save(request, forms, cards, tab)
            return redirect(request.get_full_path() + _place_after(request.POST, forms))
        messages.error(request, _("Nothing was saved. Mend what is marked below."))
    else:
        forms = [CardForm(card, asks_proof=tab == OUTDATED) for card in page]
    context = {
        "course": course,
        "tab": tab,
        "tabs": [(name, title, _in_tab(cards, name).count()) for name, title in TABS.items()],
        "page": page,
        "forms": forms,
        "newest": request.POST.get("newest") or cards.aggregate(pk=Max("pk", default=0))["pk"],
    }
    status = HTTPStatus.BAD_REQUEST if is_sent else HTTPStatus.OK
    return render(request, "review/cards.html", context, status=status)


@require_http_methods(["GET", "HEAD", "POST"])
@login_required
def new_card_page(request: HttpRequest, slug: str) -> HttpResponse:
    course = get_object_or_404(Course.objects.editable_by(request_user(request)), slug=slug)
    form = NewCardForm(course, request.POST or None, request.GET.get("lesson", ""))
    if form.is_valid():
        card = form.save()
        messages.success(request, _("The card is saved, and students get it."))
        return redirect(f"{request.path}?lesson={card.lesson_id}")
    status = HTTPStatus.BAD_REQUEST if form.is_bound else HTTPStatus.OK
    return render(request, "review/new_card.html", {"course": course, "form": form}, status=status)


def _in_tab(cards: PracticeCardQuerySet, tab: str) -> PracticeCardQuerySet:
    if tab == OUTDATED:
        outdated = cards.worth_keeping().unproven().exclude(lesson__published=None)
        return outdated.exclude(state=CardState.REJECTED)
    return (
        cards.filter(state=tab) if tab == CardState.REJECTED else cards.filter(state=tab).proven()
    )


def _save(
    request: HttpRequest, forms: list[CardForm], cards: PracticeCardQuerySet, tab: str
) -> None:
    """Save every edit on the page, and the decision of the button that was pressed."""
    data = request.POST
    for form in forms:
        form.save_changes()
    if len(forms) < len(data.getlist("card")):
        messages.warning(request, _("Some cards were replaced meanwhile, and were left out."))
    as_shown = ~Q(state=CardState.REJECTED) if tab == OUTDATED else Q(state=tab)
    for state in (CardState.ACCEPTED, CardState.REJECTED):
        single = Q(pk__in=_numbers(data.getlist(state)))
        if cards.filter(single).exclude(as_shown | Q(state=state)).exists():
            messages.warning(request, _("Someone decided on that card meanwhile, and that stands."))
        # A lesson's button leaves alone what was written after the page was shown.
        newest = max(_numbers(data.getlist("newest")), default=0)
        lessons = _numbers(data.getlist(f"{state}-lesson"))
        whole = _in_tab(cards, tab).filter(lesson__in=lessons, pk__lte=newest)
        cards.filter(single & as_shown | Q(pk__in=whole)).update(state=state)
    if cards.filter(pk__in=_numbers(data.getlist(CardState.ACCEPTED))).unproven().exists():
        note = _("Students get this card once its proof is a sentence of the published lesson.")
        messages.warning(request, note)


def _place_after(data: QueryDict, forms: list[CardForm]) -> str:
    """The fragment of the card after the one decided on, so that the editor keeps their place."""
    ids = [form.instance.pk for form in forms]
    decided = _numbers([*data.getlist(CardState.ACCEPTED), *data.getlist(CardState.REJECTED)])
    following = [after for before, after in pairwise(ids) if before in decided]
    return f"#card-{following[0]}" if following else ""


def _numbers(texts: list[str]) -> list[int]:
    return [int(text) for text in texts if text.isascii() and text.isdecimal() and len(text) < 19]
