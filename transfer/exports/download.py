"""The admin's page for exporting a course."""

from contextlib import ExitStack
from tempfile import TemporaryFile

from django.contrib import admin, messages
from django.http import FileResponse, HttpRequest, HttpResponseBase
from django.shortcuts import get_object_or_404
from django.template.response import TemplateResponse
from django.utils.translation import gettext as _

from common.connections import release_connection
from courses.models import Course
from courses.views import request_user
from transfer.exports.bundle import ExportBundle
from transfer.exports.writer import ExportRefused, build_bundle, export_omissions, write_zip


def export_view(request: HttpRequest, pk: int) -> HttpResponseBase:
    course = get_object_or_404(Course.objects.editable_by(request_user(request)), pk=pk)
    bundle = build_bundle(course)
    if request.method == "POST":
        release_connection()
        try:
            return _download(bundle)
        except ExportRefused as error:
            messages.error(request, str(error))
    context = admin.site.each_context(request) | {
        "title": _("Export"),
        "opts": Course._meta,
        "original": course,
        "notes": bundle.notes,
        "not_carried": export_omissions(),
    }
    return TemplateResponse(request, "admin/imports/export.html", context)


def _download(bundle: ExportBundle) -> FileResponse:
    """Send the ZIP once it is written whole: a fault in mid-stream would leave a broken archive."""
    with ExitStack() as cleanup:
        write_zip(bundle, file := cleanup.enter_context(TemporaryFile()))
        cleanup.pop_all()
    file.seek(0)
    return FileResponse(file, as_attachment=True, filename=f"{bundle.course.slug}.zip")
