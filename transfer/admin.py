"""The admin's pages for uploads and exports."""

from importlib import import_module
from typing import Any

from django.contrib import admin
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import path, reverse

from courses.adminkit.base import extends_admin_urls
from courses.models import UploadKind
from courses.views import request_user
from transfer.exports.download import export_view

import_module("transfer.uploads.admin")


def _to_imports(request: HttpRequest) -> HttpResponse:
    """The short address of Imports for one table or quiz."""
    if not request_user(request).is_editor:
        raise PermissionDenied
    kind = request.GET.get("kind", UploadKind.ROSTER)
    return redirect(reverse("admin:courses_upload_add", query={"kind": kind}))


@extends_admin_urls
def _transfer_urls(urls: list[Any]) -> list[Any]:
    guard = admin.site.admin_view
    return [
        path("upload/", guard(_to_imports), name="upload"),
        path("courses/course/<int:pk>/export/", guard(export_view), name="courses_course_export"),
        *urls,
    ]
