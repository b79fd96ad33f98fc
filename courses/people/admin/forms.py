from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.db.models import QuerySet
from django.utils.translation import gettext_lazy as _
from unfold import widgets

from common.times import validate_year
from courses.adminkit.base import clean_line
from courses.models import Cohort, Course, Enrolment, JoinLink, User
from courses.people.enrolments import check_move, find_enrolment
from courses.people.forms import AddressField, NameField


def editable_cohorts(user: User) -> QuerySet[Cohort]:
    rows = Cohort.objects.filter(course__in=Course.objects.editable_by(user))
    return rows.select_related("course").order_by("course", "-starts_on", "-pk")


class CohortField(forms.ModelChoiceField[Cohort]):
    def __init__(self, queryset: QuerySet[Cohort], **options: Any) -> None:
        options.setdefault("label", _("Cohort"))
        super().__init__(queryset, **{**options, "widget": widgets.UnfoldAdminSelectWidget})

    def label_from_instance(self, cohort: Cohort) -> str:
        return f"{cohort.course} · {cohort}"


class EndDateField(forms.SplitDateTimeField):
    """An optional date and time, where a date alone means the end of that day."""

    widget = widgets.UnfoldAdminSplitDateTimeWidget
    default_validators = [validate_year]

    def __init__(self, **options: Any) -> None:
        options.setdefault("label", _("Access ends"))
        options.setdefault("help_text", _("Leave it empty for no end. The time is optional."))
        super().__init__(**{"required": False, **options})

    def clean(self, value: Any) -> Any:
        day, time = value or (None, None)
        return super().clean([day, time or (day and "23:59:59")])


class NewEnrolmentForm(forms.ModelForm[Enrolment]):
    """Validate a new enrolment, which `enrol` then saves. The admin adds `place`, a cohort."""

    email = AddressField(widget=widgets.UnfoldAdminEmailInputWidget)
    name = NameField(
        required=False,
        widget=widgets.UnfoldAdminTextInputWidget,
        help_text=_("Someone who already has an account keeps their name."),
    )
    ends_at = EndDateField()

    class Meta:
        model = Enrolment
        fields = ["role", "ends_at"]

    def clean(self) -> None:
        if self.errors:
            return
        email, role, cohort = (self.cleaned_data[key] for key in ("email", "role", "place"))
        if find_enrolment(email, cohort.course, role, cohort):
            raise ValidationError(_("This person already has this role in the course."))


class EnrolmentForm(forms.ModelForm[Enrolment]):
    ends_at = EndDateField()

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if "cohort" in self.fields:
            self.fields["cohort"] = CohortField(
                self.instance.course.cohorts.all(),
                help_text=_("A student who moves keeps their progress, but not their bookings."),
            )

    def clean_cohort(self) -> Cohort:
        check_move(self.instance, self.cleaned_data["cohort"])
        return self.cleaned_data["cohort"]


class MoveForm(forms.Form):
    cohort = CohortField(
        Cohort.objects.none(),
        help_text=_("A student who moves keeps their progress, but not their bookings."),
    )


class EndDateForm(forms.Form):
    ends_at = EndDateField()


class CohortForm(forms.ModelForm[Cohort]):
    def clean_name(self) -> str:
        name = clean_line(self, "name")
        course = self.cleaned_data.get("course") or self.instance.course_id
        others = Cohort.objects.filter(course=course).exclude(pk=self.instance.pk)
        if others.filter(name__iexact=name).exists():
            raise ValidationError(_("The course already has a cohort of this name."))
        return name

    def clean_starts_on(self) -> Any:
        validate_year(self.cleaned_data["starts_on"])
        return self.cleaned_data["starts_on"]


class JoinLinkForm(forms.ModelForm[JoinLink]):
    expires_at = EndDateField(label=_("Expires"), required=True, help_text="")

    def clean_seats(self) -> int:
        if self.cleaned_data["seats"] < self.instance.taken:
            taken = {"taken": self.instance.taken}
            raise ValidationError(_("%(taken)d seats are taken already.") % taken)
        return self.cleaned_data["seats"]
