from uuid import UUID

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from assistant.runtime.conversations import conversation_for
from courses.access import NotAvailable, course_for
from courses.views import request_user


@require_safe
@login_required
def chat_page(request: HttpRequest, slug: str, pk: UUID | None = None) -> HttpResponse:
    """The page's script fetches everything else through the API."""
    course = course_for(request_user(request), slug)
    if not course.has_assistant:
        raise NotAvailable(_("This course has no assistant."))
    conversation = conversation_for(request_user(request), pk) if pk else None
    if conversation and conversation.course != course:
        return redirect("conversation", conversation.course.slug, pk)
    return render(request, "assistant/chat.html", {"course": course, "conversation": conversation})
