"""What a change form showed when it was opened, and how a sent form differs from the stored row."""

import hashlib
import re
from collections.abc import Iterator
from datetime import datetime
from typing import Any

from django import forms
from django.db.models import Model, QuerySet
from django.http import HttpRequest, QueryDict
from django.utils import formats, timezone
from django.utils.text import capfirst
from django.utils.translation import gettext as _

from courses.adminkit.diffs import Difference, diff_text
from text.clean import clean

_CONTROL = re.compile(r"^_|^csrfmiddlewaretoken$|_FORMS$|-id$")


def fingerprint(model_admin: Any, request: HttpRequest, row: Model) -> str:
    """Hash a row's values as `fields-inlines`, which also shows changes made outside the admin."""
    form = model_admin.get_form(request, row, change=True)(instance=row)
    fields = [_comparable(form.initial.get(name)) for name in form.fields]
    parent = type(row)._base_manager.filter(pk=row.pk)
    inlines = [
        list(_inline_rows(inline, request, row, parent))
        for inline in model_admin.get_inline_instances(request, row)
        if inline.has_change_permission(request, row)
    ]
    return f"{hash_values(fields)}-{hash_values(inlines)}"


def hash_values(values: object) -> str:
    return hashlib.sha256(repr(values).encode()).hexdigest()[:20]


def sent_texts(data: QueryDict, fields: dict[str, forms.Field]) -> Iterator[tuple[str, str]]:
    """What was typed into a form, by label, for when its row is gone."""
    for name in data:
        # The parts of an inline or of a compound widget have names of their own.
        field = fields.get(name)
        is_typed = isinstance(field, forms.CharField) if field else not _CONTROL.search(name)
        if is_typed and (text := clean("\n".join(data.getlist(name))).strip()):
            yield str(field.label if field else name), text


def _inline_rows(
    inline: Any, request: HttpRequest, row: Model | None, parents: QuerySet[Any]
) -> Iterator[object]:
    link = inline.get_formset(request, row).fk.name
    rows = inline.model._base_manager.filter(**{f"{link}__in": parents})
    yield from rows.order_by("pk").values_list()
    for nested in getattr(inline, "inlines", []):
        yield from _inline_rows(nested(inline.model, inline.admin_site), request, None, rows)


def _comparable(value: Any) -> object:
    if isinstance(value, list | tuple | QuerySet):
        return sorted(str(_comparable(item)) for item in value)
    if isinstance(value, datetime):
        return value.timestamp()
    return str(value.pk if isinstance(value, Model) else value)


def form_differences(form: Any, heading: str = "") -> Iterator[Difference]:
    """Diff each changed field from its stored value to the sent one. Validate the form first."""
    for name in form.changed_data:
        field = form[name]
        if field.is_hidden or field.field.widget.needs_multipart_form:
            continue
        sent = form.cleaned_data.get(name, field.data)
        if lines := diff_text(_display(field.field, field.initial), _display(field.field, sent)):
            yield Difference(" · ".join(filter(None, [heading, str(field.label)])), lines)


def inline_differences(formset: Any) -> Iterator[Difference]:
    kind = capfirst(formset.model._meta.verbose_name)
    for number, form in enumerate(formset.forms, 1):
        if hasattr(form, "cleaned_data"):
            yield from form_differences(form, f"{kind} {number}")
    known = {form.instance.pk for form in formset.initial_forms}
    for row in formset.get_queryset():
        if row.pk not in known:
            label = _("%(kind)s that was added meanwhile, and will stay") % {"kind": kind}
            yield Difference(label, diff_text("", str(row)))


def _display(field: forms.Field, value: Any) -> str:
    if isinstance(value, list | tuple | QuerySet):
        return "\n".join(sorted(_display(field, item) for item in value))
    if isinstance(field, forms.BooleanField):
        return _("Yes") if value else _("No")
    if value in (None, ""):
        return ""
    if isinstance(field, forms.ChoiceField):
        choices: Any = field.choices
        labels = {str(key): str(label) for key, label in choices}
        return labels.get(str(field.prepare_value(value)), str(value))
    if isinstance(value, datetime) and timezone.is_aware(value):
        value = timezone.localtime(value)
    return clean(str(formats.localize(value))).strip()


def recreate_deleted_rows(data: QueryDict, formset: Any, row: Model) -> QueryDict:
    """Turn inline rows that someone deleted into new ones, or the form could never be saved."""
    prefix, key = formset.get_default_prefix(), formset.model._meta.pk.name
    try:
        total, initial = (int(str(data[f"{prefix}-{n}_FORMS"])) for n in ("TOTAL", "INITIAL"))
    except (KeyError, ValueError):
        return data
    rows = formset.model._base_manager.filter(**{formset.fk.name: row})
    stored = {str(pk) for pk in rows.values_list("pk", flat=True)}
    numbers = range(min(total, formset.absolute_max))
    kept = [n for n in numbers[:initial] if data.get(f"{prefix}-{n}-{key}") in stored]
    if len(kept) == initial:
        return data
    order = kept + sorted(set(numbers) - set(kept))
    places = {str(old): new for new, old in enumerate(order)}
    revived = QueryDict(mutable=True)
    for name, values in data.lists():
        number, _dash, rest = name.removeprefix(f"{prefix}-").partition("-")
        if not name.startswith(f"{prefix}-") or number not in places:
            revived.setlist(name, values)
        elif rest != key or places[number] < len(kept):
            revived.setlist(f"{prefix}-{places[number]}-{rest}", values)
    revived[f"{prefix}-INITIAL_FORMS"] = str(len(kept))
    return revived
