"""Mentors and editors write announcements."""

from typing import Any

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.db import transaction
from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST

from courses.access import taught_cohort
from courses.mail import can_send_mail, send_mails
from courses.models import Announcement, Cohort, Course, Enrolment, Role, User
from courses.notices import announce, revise_announcement
from courses.views import request_user
from text.clean import clean


class AnnouncementForm(forms.Form):
    title = forms.CharField(label=_("Title"), max_length=200)
    body = forms.CharField(
        label=_("Text"),
        max_length=10_000,
        widget=forms.Textarea({"rows": 6}),
        help_text=_("You can use Markdown. Announcements are searched like lessons."),
    )
    for_all = forms.BooleanField(label=_("Show it to every cohort"), required=False)
    by_mail = forms.BooleanField(label=_("Also send it by e-mail"), required=False)

    def __init__(self, *args: Any, may_reach_all: bool, may_mail: bool, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for name, is_offered in {"for_all": may_reach_all, "by_mail": may_mail}.items():
            if not is_offered:
                del self.fields[name]

    def clean_title(self) -> str:
        return self.fields["title"].clean(clean(self.cleaned_data["title"]))


@login_required
def announcements(request: HttpRequest, pk: int) -> HttpResponse:
    user = request_user(request)
    cohort = taught_cohort(user, pk)
    edits_course = Course.objects.editable_by(user).filter(pk=cohort.course_id).exists()
    form = AnnouncementForm(
        request.POST or None, may_reach_all=edits_course, may_mail=can_send_mail()
    )
    if form.is_valid():
        _post(cohort, user, **form.cleaned_data)
        messages.success(request, _("The announcement is published."))
        return redirect("cohort-announcements", pk)
    visible = Q(page__cohort=cohort) | Q(page__cohort=None, page__course=cohort.course)
    posted = Announcement.objects.filter(visible).select_related("page__course")
    context = {"cohort": cohort, "form": form, "posted": posted, "edits_course": edits_course}
    return render(request, "courses/announce.html", context)


@login_required
def edit_announcement(request: HttpRequest, pk: int) -> HttpResponse:
    announcement = get_object_or_404(Announcement.objects.editable_by(request_user(request)), pk=pk)
    page = announcement.page
    initial = {"title": page.title, "body": page.body}
    form = AnnouncementForm(
        request.POST or None, initial=initial, may_reach_all=False, may_mail=False
    )
    if form.is_valid():
        revise_announcement(announcement, request_user(request), **form.cleaned_data)
        return redirect(page)
    return render(request, "courses/announcement_form.html", {"form": form, "edited": announcement})


@require_POST
@login_required
def delete_announcement(request: HttpRequest, pk: int) -> HttpResponse:
    page = get_object_or_404(Announcement.objects.editable_by(request_user(request)), pk=pk).page
    page.delete()
    messages.success(request, _("The announcement is deleted."))
    return redirect("announcements", page.course.slug)


@transaction.atomic
def _post(
    cohort: Cohort,
    author: User,
    title: str,
    body: str,
    for_all: bool = False,
    by_mail: bool = False,
) -> None:
    page = announce(cohort.course, None if for_all else cohort, author, title, body).page
    students = Enrolment.objects.active().filter(role=Role.STUDENT, course=cohort.course)
    readers = students if for_all else students.filter(cohort=cohort)
    if by_mail:
        letters = ((row.user, {"page": page}) for row in readers.select_related("user"))
        send_mails(letters, "announcement", cohort.course)
