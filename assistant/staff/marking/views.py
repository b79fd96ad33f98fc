"""The marking page's request for drafted remarks."""

from http import HTTPStatus
from typing import Any

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, JsonResponse
from django.shortcuts import get_object_or_404
from django.urls import reverse
from django.utils import translation
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from assistant.staff.marking.remarks import DraftedRemarks, Remark, draft_remarks
from courses.assignments.forms import MarkForm
from courses.assignments.marks import mark_of
from courses.models import Course, Submission
from courses.search.results import Quote
from courses.views import request_user

MOST_SOURCES = 3


@require_POST
@login_required
def drafted_remarks(request: HttpRequest, pk: int) -> JsonResponse:
    """Give a remark for each box of the form, by its field's name. Nothing is saved."""
    markable = Submission.objects.markable_by(request_user(request))
    work = get_object_or_404(markable.select_related("user", "assignment__course"), pk=pk)
    form = MarkForm(None, mark_of(work))
    if request.POST.get("digest") != form.rubric_digest:
        text = _("The rubric was edited meanwhile. Reload the page.")
        refusal = {"code": "rubric_changed", "message": text, "remarks": {}}
        return JsonResponse(refusal, status=HTTPStatus.CONFLICT)
    drafted = draft_remarks(work, form.rubric)
    fields = [*(f"remark_{index}" for index in range(len(form.rubric.criteria))), "feedback"]
    remarks = {
        field: _record(remark, work.assignment.course)
        for field, remark in zip(fields, drafted.remarks, strict=True)
        if remark.text or remark.cited
    }
    return JsonResponse(
        {"code": drafted.obstacle, "message": _message(drafted), "remarks": remarks}
    )


def _message(drafted: DraftedRemarks) -> str:
    if drafted.obstacle:
        return str(drafted.obstacle.label)
    parts = [_("The drafts are under each box. Check them against the work before you use them.")]
    if drafted.unread:
        parts.append(_("The model did not see: %(names)s.") % {"names": ", ".join(drafted.unread)})
    if drafted.is_shortened:
        parts.append(_("The work is long, so the model did not see its middle."))
    return " ".join(parts)


def _record(remark: Remark, course: Course) -> dict[str, Any]:
    """A remark is plain text for the student, so it names its sources in words."""
    text = remark.text
    if text and remark.cited:
        sections = list(dict.fromkeys(map(_section, remark.cited)))[:MOST_SOURCES]
        with translation.override(course.language):
            text += "\n" + _("Source: %(section)s") % {"section": "; ".join(sections)}
    sources = [
        {
            "title": _section(quote),
            "url": f"{reverse('lesson', args=[course.slug, quote.lesson_key])}#{quote.anchor}",
            "text": quote.text,
        }
        for quote in remark.cited
    ]
    return {"text": text, "sources": sources}


def _section(quote: Quote) -> str:
    return " › ".join(quote.headings[:1] + quote.headings[1:][-1:])
