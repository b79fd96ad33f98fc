"""The admin's pages for uploads and exports."""

from importlib import import_module
from typing import Any

from django.contrib import admin
from django.urls import path

from courses.adminkit.base import extends_admin_urls
from transfer.exports.download import export_view

import_module("transfer.uploads.admin")


@extends_admin_urls
def _transfer_urls(urls: list[Any]) -> list[Any]:
    guard = admin.site.admin_view
    return [
        path("courses/course/<int:pk>/export/", guard(export_view), name="courses_course_export"),
        *urls,
    ]
