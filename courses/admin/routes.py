"""The admin's routes that belong to no model."""

from typing import Any

from django.contrib import admin
from django.contrib.contenttypes.models import ContentType
from django.contrib.contenttypes.views import shortcut
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import path

from courses.admin import editor
from courses.admin.navigation import may_open
from courses.adminkit.base import extends_admin_urls


def _view_on_site(request: HttpRequest, content_type_id: str, object_id: str) -> HttpResponse:
    """Check access first: Django's view would give any editor any lesson's URL and title."""
    if not str(content_type_id).isdecimal():
        raise Http404
    if not may_open(request, get_object_or_404(ContentType, pk=content_type_id), object_id):
        raise Http404
    return shortcut(request, content_type_id, object_id)


def _app_index(request: HttpRequest, app_label: str) -> HttpResponse:
    """Redirect an app's page to the home page, since the menu isn't arranged by app."""
    return redirect("admin:index")


@extends_admin_urls
def _editor_urls(urls: list[Any]) -> list[Any]:
    guard = admin.site.admin_view
    replaced: dict[str, Any] = {"view_on_site": _view_on_site, "app_list": _app_index}
    for url in urls:
        if view := replaced.get(getattr(url, "name", "")):
            url.callback = guard(view)
    return [
        path("markdown/preview/", guard(editor.preview), name="markdown-preview"),
        path("markdown/paste/", guard(editor.paste), name="markdown-paste"),
        path("markdown/pictures/", guard(editor.upload), name="markdown-upload"),
        path(
            "markdown/pictures/<str:name>",
            guard(editor.picture, cacheable=True),
            name="markdown-picture",
        ),
        *urls,
    ]
