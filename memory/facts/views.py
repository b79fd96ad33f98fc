"""The student's own page of what Pandu remembers. Nobody else can open it, staff included."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from courses.access import NotAvailable
from courses.views import request_user
from memory.facts import erasure
from memory.facts.forms import CorrectionForm
from memory.facts.store import MOST_OTHERS, correct_fact
from memory.models import Statement


@require_safe
@login_required
def memory_page(request: HttpRequest) -> HttpResponse:
    student = request_user(request)
    statements = Statement.objects.readable_by(student)
    rows = statements.select_related("course", "turn__conversation").only(
        *("text", "topic", "said_at", "is_corrected", "course__title", "course__slug"),
        *("turn__created_at", "turn__conversation__title"),
    )
    context = {
        "facts": rows.facts().order_by("course__title", "course", "-said_at", "start"),
        "others": rows.filter(topic="")[:MOST_OTHERS],
        "has_anything": statements.exists(),
        "is_on": erasure.has_memory(student.pk),
    }
    return render(request, "memory/memory.html", context)


@require_http_methods(["GET", "HEAD", "POST"])
@login_required
def fact_page(request: HttpRequest, pk: int) -> HttpResponse:
    student = request_user(request)
    gone = NotAvailable(_("Pandu doesn’t remember this. It may have been deleted or replaced."))
    if (fact := Statement.objects.readable_by(student).facts().filter(pk=pk).first()) is None:
        raise gone
    posted = request.POST if request.method == "POST" else None
    form = CorrectionForm(posted, initial={"text": fact.text})
    if not form.is_valid():
        return render(request, "memory/fact.html", {"form": form, "fact": fact})
    if not correct_fact(student, pk, form.cleaned_data["text"]):
        raise gone
    messages.success(request, _("Saved. Pandu will use your wording from now on."))
    return redirect("memory")


@require_POST
@login_required
def delete_fact(request: HttpRequest, pk: int) -> HttpResponse:
    erasure.delete_fact(request_user(request), pk)
    messages.success(request, _("Pandu has forgotten it."))
    return redirect("memory")


@require_POST
@login_required
def delete_memory(request: HttpRequest) -> HttpResponse:
    erasure.erase_memory(request_user(request))
    messages.success(request, _("Pandu has forgotten everything that it remembered about you."))
    return redirect("memory")


@require_POST
@login_required
def switch_memory(request: HttpRequest) -> HttpResponse:
    if (choice := request.POST.get("memory")) in ("on", "off"):
        erasure.switch_memory(request_user(request), is_on=choice == "on")
    return redirect("memory")
