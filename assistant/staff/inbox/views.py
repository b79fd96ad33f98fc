"""The mentors' inbox, and a student's way to a reply."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.db import transaction
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_safe

from assistant.models import MentorQuestion, MentorReply
from assistant.replies.html import render_staff_text
from assistant.runtime.mentor_brief import translate_labels
from assistant.runtime.pictures import picture_response
from assistant.staff.inbox.forms import PublishForm, ReplyForm
from assistant.staff.inbox.replies import send_reply
from courses.access import NotAvailable
from courses.faq.forms import save_verified
from courses.models import Cohort, VerifiedAnswer
from courses.views import request_user

PAGE_SIZE = 30

_form_methods = require_http_methods(["GET", "HEAD", "POST"])


@require_safe
@login_required
def inbox(request: HttpRequest) -> HttpResponse:
    user = request_user(request)
    if not (user.is_superuser or Cohort.objects.taught_by(user).exists()):
        raise NotAvailable(_("This page is for mentors and editors."))
    questions = MentorQuestion.objects.answerable_by(user)
    flagged = VerifiedAnswer.objects.needing_review()
    lists = {
        "open": questions.waiting(),
        "answered": questions.exclude(answered_at=None).order_by("-answered_at"),
        "review": questions.filter(
            pk__in=MentorReply.objects.filter(published__in=flagged).values("question")
        ),
    }
    tab = request.GET.get("show", "")
    tab = tab if tab in lists else "open"
    rows = lists[tab].select_related("student", "course", "cohort").defer("briefing")
    page = Paginator(rows, PAGE_SIZE).get_page(request.GET.get("page"))
    context = {"tab": tab, "page": page, "to_review": lists["review"].count()}
    return render(request, "inbox/inbox.html", context)


@_form_methods
@login_required
def question_page(request: HttpRequest, pk: int) -> HttpResponse:
    user = request_user(request)
    rows = MentorQuestion.objects.answerable_by(user).select_related("student", "course", "cohort")
    question = rows.select_related("turn").filter(pk=pk).first()
    form = ReplyForm(request.POST or None)
    if question is None:
        return _gone_page(request)
    if form.is_valid():
        return _send(request, question, form.cleaned_data["text"])
    replies = question.replies.select_related("author", "published__lesson")
    rendered = [(row, render_staff_text(row.text)) for row in replies]
    context = {"question": question, "replies": rendered, "form": form}
    context["briefing"] = translate_labels(question.briefing)
    return render(request, "inbox/question.html", context)


@require_safe
@login_required
def question_picture(request: HttpRequest, pk: int, number: int) -> HttpResponseBase:
    rows = MentorQuestion.objects.answerable_by(request_user(request)).select_related("turn")
    return picture_response(request, get_object_or_404(rows, pk=pk).turn, number)


@_form_methods
@login_required
@transaction.atomic
def publish_page(request: HttpRequest, pk: int) -> HttpResponse:
    user = request_user(request)
    if user.is_launched:
        raise NotAvailable(_("Other cohorts share this course, so only its own team can publish."))
    rows = MentorReply.objects.filter(question__in=MentorQuestion.objects.answerable_by(user))
    source = get_object_or_404(rows.select_for_update(), pk=pk)
    form = PublishForm(request.POST or None, source, user)
    if form.is_valid():
        save_verified(form.instance)
        source.published = form.instance
        source.save(update_fields=["published"])
        messages.success(request, _("Published. Pandu now gives this answer to other students."))
        return redirect(source.question)
    return render(request, "inbox/publish.html", {"reply": source, "form": form})


@require_safe
@login_required
def open_reply(request: HttpRequest, pk: int) -> HttpResponse:
    if question := MentorQuestion.objects.filter(student=request_user(request), pk=pk).first():
        return redirect(question.conversation_url)
    messages.info(request, _("That conversation has been deleted."))
    return redirect("notifications")


def _send(request: HttpRequest, question: MentorQuestion, text: str) -> HttpResponse:
    try:
        send_reply(question, request_user(request), text)
    except NotAvailable:
        return _gone_page(request)
    messages.success(request, _("Your reply is sent."))
    return redirect(question)


def _gone_page(request: HttpRequest) -> HttpResponse:
    """The page for a deleted question, which gives the mentor back what they typed."""
    typed = ReplyForm(request.POST)
    text = typed.cleaned_data["text"] if typed.is_valid() else ""
    return render(request, "inbox/gone.html", {"text": text}, status=404)
