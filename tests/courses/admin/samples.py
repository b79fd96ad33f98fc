"""A row for every model in the admin, so that each has a list and a change page to look at."""

from django.contrib import admin
from django.db import models
from django.utils import timezone

from courses.models import Lesson, Module
from lms.encryption import Secret
from lms.models import ToolKey

# Where the plainest values won't do.
VALUES = {
    "courses.school": {"pk": 1},
    "courses.upload": {"slug": "contoh", "files": [["contoh.pdf", "imports/contoh"]]},
    "lms.followedcourse": {"token": Secret("")},
    "lms.webhook": {"url": "https://hooks.example/pandu", "is_active": False},
    "budgets.sitebudget": {"pk": 1},
}


def fill_admin():
    ToolKey.objects.signing()
    for model in admin.site._registry:
        row_of(model)


def row_of(model):
    rows = model._default_manager
    if row := rows.first():
        return row
    needed = [
        each
        for each in model._meta.fields
        if not (each.blank or each.null or each.has_default() or each.auto_created)
    ]
    values = {each.name: _plain(each) for each in needed}
    if issubclass(model, Lesson):
        module = row_of(Module)
        values |= {"course": module.course, "module": module, "key": model._meta.model_name}
    return rows.create(**values | VALUES.get(model._meta.label_lower, {}))


def _plain(field):
    if field.is_relation:
        return row_of(field.related_model)
    if field.choices:
        return field.flatchoices[0][0]
    kinds = {
        models.EmailField: "contoh@example.com",
        models.CharField | models.TextField: "Contoh",
        models.DateTimeField: timezone.now(),
        models.DateField: timezone.localdate(),
        models.JSONField: [],
    }
    return next((value for kind, value in kinds.items() if isinstance(field, kind)), 1)
