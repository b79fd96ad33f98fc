from itertools import groupby
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from courses.models import Course
from lms.lti.targets import Placement, placements_in
from lms.models import Platform


class LinkForm(forms.Form):
    course = forms.ModelChoiceField(
        Course.objects.none(), label=_("course"), to_field_name="slug", empty_label=None
    )

    def __init__(self, platform: Platform, data: Any, suggested: str) -> None:
        super().__init__(data, initial={"course": suggested})
        self.fields["course"].queryset = platform.courses.all()  # type: ignore[attr-defined]


class PlacementForm(forms.Form):
    targets = forms.MultipleChoiceField(error_messages={"required": _("Choose what to add.")})

    def __init__(self, course: Course, data: Any, takes_several: bool) -> None:
        super().__init__(data)
        self.takes_several = takes_several
        self.placements = {placement.name: placement for placement in placements_in(course)}
        choices = [(name, placement.title) for name, placement in self.placements.items()]
        self.fields["targets"].choices = choices  # type: ignore[attr-defined]

    def by_module(self) -> list[tuple[Any, list[Placement]]]:
        groups = groupby(self.placements.values(), lambda placement: placement.module)
        return [(module, list(placements)) for module, placements in groups]

    def clean_targets(self) -> list[Placement]:
        names = dict.fromkeys(self.cleaned_data["targets"])
        if len(names) > 1 and not self.takes_several:
            raise forms.ValidationError(_("Your LMS takes one at a time."))
        return [self.placements[name] for name in names]
