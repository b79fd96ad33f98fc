"""The pages on which an editor closes a gap."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.http import require_http_methods, require_POST

from assistant.models import QuestionGroup
from assistant.staff.curriculum.anonymity import without_hidden
from assistant.staff.curriculum.drafts import Author, draft_answer
from assistant.staff.curriculum.forms import AnswerForm, ReviewForm, TemplateForm
from assistant.staff.curriculum.lists import Card, cards_of
from assistant.staff.curriculum.sections import LessonSection, keep_as_likely, sections_of
from assistant.staff.curriculum.views import back_to_inbox
from courses.access import NotAvailable
from courses.models import Course, Lesson
from courses.search.index import CourseIndex
from courses.search.pipeline import search_index
from courses.search.results import SearchRequest
from courses.views import request_user
from text.spelling import normalise

SUGGESTED = 3

_NOTES = {
    Author.MODEL: gettext_lazy("A model wrote this draft. Check it against its sources below."),
    Author.NO_MODEL: gettext_lazy("There is no model, so the draft is the section’s own text."),
    Author.CAP_REACHED: gettext_lazy("A cap is reached, so the draft is the section’s own text."),
    Author.MODEL_FAILED: gettext_lazy("The model failed, so the draft is the section’s own text."),
    Author.NOT_COVERED: gettext_lazy(
        "The model found no answer in this section. The draft is the section’s own text."
    ),
}


@require_http_methods(["GET", "HEAD", "POST"])
@login_required
def review(request: HttpRequest, pk: int) -> HttpResponse:
    """Review a group's wordings, and keep them for a section or draft an answer from it."""
    card = _editable_card(request, pk)
    course = card.group.course
    index, sections = CourseIndex(course, request_user(request)), sections_of(course)
    form = ReviewForm(request.POST or None, sections, card.samples)
    if not form.is_valid():
        asked = SearchRequest(normalise(without_hidden(card.wordings[0][0])))
        nearest = search_index(index, asked).nearest
        found = [(LessonSection(*quote.section), quote.text) for quote in nearest]
        suggested = [pair for pair in found if pair[0] in sections][:SUGGESTED]
        form.suggest([section for section, _sentence in suggested])
        context = {"card": card, "form": form, "suggested": suggested}
        return render(request, "curriculum/review.html", context)
    section, wordings = form.cleaned_data["section"], form.cleaned_data["wordings"]
    if "draft" not in request.POST:
        keep_as_likely(section, wordings)
        return _closed(request, card, _("Saved. These questions now lead to that section."))
    draft = draft_answer(index, section, wordings)
    draft_form = _draft_form(request.POST["draft"], None, card)
    draft_form.fill(wordings, draft.text, Lesson.objects.get(pk=section.lesson_id))
    context = {"note": _NOTES[draft.author], "cited": draft.cited}
    return _draft_page(request, card, draft_form, context)


@require_POST
@login_required
@transaction.atomic
def publish(request: HttpRequest, pk: int) -> HttpResponse:
    card = _editable_card(request, pk)
    form = _draft_form(request.POST.get("kind", ""), request.POST, card)
    if not form.is_valid():
        return _draft_page(request, card, form, {})
    form.publish(request_user(request))
    return _closed(request, card, _("Published. The questions come back if they fail again."))


def _editable_card(request: HttpRequest, pk: int) -> Card:
    user = request_user(request)
    groups = QuestionGroup.objects.filter(course__in=Course.objects.editable_by(user), pk=pk)
    cards = cards_of(list(groups.select_related("course")), user)
    if not (cards and cards[0].wordings):
        raise NotAvailable(_("These questions are not of your course, or they were deleted."))
    return cards[0]


def _draft_form(kind: str, data: object, card: Card) -> AnswerForm | TemplateForm:
    course = card.group.course
    return TemplateForm(data, course, card.tool) if kind == "template" else AnswerForm(data, course)


def _draft_page(
    request: HttpRequest, card: Card, form: AnswerForm | TemplateForm, context: dict[str, object]
) -> HttpResponse:
    kind = "template" if isinstance(form, TemplateForm) else "answer"
    values = {"group": card.group, "form": form, "kind": kind, **context}
    return render(request, "curriculum/draft.html", values)


def _closed(request: HttpRequest, card: Card, notice: str) -> HttpResponse:
    QuestionGroup.objects.filter(pk=card.group.pk).update(handled_at=timezone.now())
    messages.success(request, notice)
    return back_to_inbox(request)
