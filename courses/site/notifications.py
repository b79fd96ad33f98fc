"""A person's notifications: the page behind the bell, and what an open chat asks for."""

from django import forms
from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse, HttpResponseBadRequest, JsonResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from courses.models import Notification
from courses.views import request_user

PAGE_SIZE = 30


class ReadForm(forms.Form):
    read = forms.IntegerField()


@require_safe
@never_cache
@login_required
def notifications_page(request: HttpRequest) -> HttpResponse:
    """List them. Those that are shown count as read from then on."""
    own = Notification.objects.readable_by(request_user(request)).select_related("course")
    page = Paginator(own, PAGE_SIZE).get_page(request.GET.get("page"))
    own.filter(pk__in=[row.pk for row in page if not row.is_read]).update(is_read=True)
    return render(request, "courses/notifications.html", {"page": page})


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
@login_required
def unread_notifications(request: HttpRequest) -> HttpResponse:
    """Count the unread, and give the newest. A post first marks one as read."""
    unread = Notification.objects.unread_by(request_user(request))
    if request.method == "POST":
        if not (form := ReadForm(request.POST)).is_valid():
            return HttpResponseBadRequest()
        unread.filter(pk=form.cleaned_data["read"]).update(is_read=True)
    if (row := unread.first()) is None:
        return JsonResponse({"count": 0, "newest": None})
    newest = {"id": row.pk, "text": row.text, "link": row.link}
    return JsonResponse({"count": unread.count(), "newest": newest})
