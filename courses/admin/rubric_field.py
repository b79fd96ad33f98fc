"""The rubric editor: rows that a script keeps in one hidden field, as `Rubric.as_json` has them."""

import json
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.template.loader import render_to_string
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from content.rubrics import MAX_CRITERIA, MAX_LEVELS, Criterion, Level, Rubric, parse_points
from text.clean import clean


class RubricWidget(forms.Widget):
    class Media:
        js = [forms.widgets.Script("js/admin/rubric.js", type="module")]

    def render(self, name: str, value: Any, attrs: Any = None, renderer: Any = None) -> SafeString:
        context = {
            "name": name,
            "value": json.dumps(value.as_json()) if isinstance(value, Rubric) else value or "[]",
            "most_criteria": MAX_CRITERIA,
            "most_levels": MAX_LEVELS,
        }
        return render_to_string("admin/parts/rubric.html", context)

    def id_for_label(self, id_: str) -> str:
        return ""


class RubricField(forms.Field):
    widget = RubricWidget

    def to_python(self, value: Any) -> Rubric:
        """Read the rows, without those that were left blank."""
        try:
            rows = enumerate(json.loads(value or "[]"), 1)
            criteria = [_criterion(number, **row) for number, row in rows]
        except (ValueError, TypeError, AttributeError, RecursionError):
            raise ValidationError(_("The rubric could not be read. Open the page again.")) from None
        return Rubric(tuple(e for e in criteria if e.name or e.description or e.levels))

    def validate(self, value: Rubric) -> None:
        if problems := list(value.problems()):
            raise ValidationError(problems)


def _criterion(number: int, name: str, description: str, levels: list[list[str]]) -> Criterion:
    found = []
    for figure, text in levels:
        if (points := parse_points(figure)) is not None:
            found.append(Level(points, clean(text).strip()))
        elif figure.strip() or text.strip():
            problem = _("each level needs its points, like 10 or 2.5.")
            details = {"n": number, "problem": problem}
            raise ValidationError(_("Criterion %(n)d: %(problem)s") % details)
    return Criterion(" ".join(clean(name).split()), tuple(found), clean(description).strip())
