"""A slot as a mentor types it: a day, a time and a length, in their own zone."""

from datetime import UTC, datetime, timedelta
from typing import Any, cast
from zoneinfo import ZoneInfo

from django import forms
from django.core.exceptions import ValidationError
from django.db.models import Q, QuerySet
from django.forms.utils import from_current_timezone
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from common.times import validate_year, zone_name
from content.limits import MOST_SEATS
from courses.mentoring.series import MOST_WEEKS, SlotEdit, edit_series, later_slots, publish_series
from courses.mentoring.slots import LONGEST_DAYS
from courses.models import Cohort, Course, Enrolment, Role, Slot, User
from courses.models.choices import validate_timezone
from courses.models.mentoring import LONGEST_DESCRIPTION, MOST_CANCEL_HOURS

MINUTE = timedelta(minutes=1)
# These fields of the form are the slot's own.
PLAIN = ("title", "mentor", "cancel_hours", "place", "link", "description", "recording_url")


def _link_field(label: Any, help_text: Any) -> forms.URLField:
    # A browser's own URL field would refuse "meet.example.com/abc".
    return forms.URLField(
        label=label,
        help_text=help_text,
        required=False,
        max_length=500,
        assume_scheme="https",
        widget=forms.TextInput({"inputmode": "url", "autocapitalize": "none"}),
    )


class SlotForm(forms.Form):
    # The zone that the form named, even if the account's changes before it is sent.
    zone = forms.CharField(widget=forms.HiddenInput, validators=[validate_timezone])
    title = forms.CharField(label=_("Title"), max_length=200)
    mentor = forms.ModelChoiceField(User.objects.none(), label=_("mentor"), required=False)
    day = forms.DateField(
        label=_("Date"),
        widget=forms.DateInput({"type": "date"}, "%Y-%m-%d"),
        validators=[validate_year],
    )
    time = forms.TimeField(widget=forms.TimeInput({"type": "time"}, "%H:%M"))
    minutes = forms.IntegerField(
        label=_("Length in minutes"), min_value=1, max_value=LONGEST_DAYS * 24 * 60, initial=60
    )
    weeks = forms.IntegerField(
        label=_("Number of weeks"),
        min_value=1,
        max_value=MOST_WEEKS,
        initial=1,
        help_text=_("With more than 1, it repeats every week at the same time."),
    )
    is_class = forms.BooleanField(
        label=_("A live class for the whole cohort, with no booking"), required=False
    )
    capacity = forms.IntegerField(
        label=_("Seats"), min_value=1, max_value=MOST_SEATS, initial=1, required=False
    )
    cancel_hours = forms.IntegerField(
        label=_("cancellation deadline"),
        min_value=0,
        max_value=MOST_CANCEL_HOURS,
        initial=2,
        required=False,
        help_text=_("Students can cancel until this many hours before the start."),
    )
    place = forms.CharField(label=_("place"), max_length=200, required=False)
    link = _link_field(_("Meeting link"), _("Only those who attend can see it."))
    description = forms.CharField(
        label=_("description"),
        required=False,
        widget=forms.Textarea({"rows": 3, "maxlength": LONGEST_DESCRIPTION}),
    )
    recording_url = _link_field(_("link to the recording"), "")
    and_following = forms.BooleanField(
        label=_("Make the same changes to the following weeks"), required=False
    )

    def __init__(self, data: Any, user: User, cohort: Cohort, slot: Slot | None = None) -> None:
        initial = _values_of(slot) if slot else {"mentor": user.pk}
        super().__init__(data, initial={"zone": timezone.get_current_timezone_name(), **initial})
        self.user, self.cohort, self.slot = user, cohort, slot
        self.later = list(later_slots(user, slot)) if slot else []
        zone = zone_name(timezone.localtime(slot.starts_at if slot else None))
        self.fields["time"].label = _("Start time (%(zone)s)") % {"zone": zone}
        cast(Any, self.fields["mentor"]).queryset = _staff_of(cohort, slot)
        offered = {
            "mentor": Course.objects.editable_by(user).filter(pk=cohort.course_id).exists(),
            "weeks": slot is None,
            "recording_url": slot is not None and slot.has_begun,
            "and_following": bool(self.later),
        }
        self.fields = {key: field for key, field in self.fields.items() if offered.get(key, True)}
        # Only what this person changed is saved, so a form left open undoes nobody's work.
        for field in self.fields.values():
            field.show_hidden_initial = slot is not None

    def clean_place(self) -> str:
        place = cast(str, self.cleaned_data["place"])
        if "://" in place and "place" in self.changed_data:
            raise ValidationError(_("Everyone can see the place. Put this in the meeting link."))
        return place

    def clean(self) -> dict[str, Any]:
        values = self.cleaned_data
        values["cancel_hours"] = values.get("cancel_hours") or 0
        if values.get("is_class"):
            values["capacity"] = None
        elif not values.get("capacity") and "capacity" not in self.errors:
            self.add_error("capacity", _("Say how many students can book."))
        if "zone" in self.errors:
            raise ValidationError(_("The form’s time zone is missing. Open the page again."))
        if {"day", "time"} <= values.keys():
            with timezone.override(ZoneInfo(values["zone"])):
                typed = datetime.combine(values["day"], values["time"])
                values["start"] = from_current_timezone(typed)
        return values

    def save(self) -> bool:
        """Save the slots. False if that was refused: the form then holds the reasons."""
        if not self.is_valid():
            return False
        try:
            if self.slot:
                later = self.later if self.cleaned_data.get("and_following") else []
                edit_series(self.slot, self._revision(), later)
            else:
                publish_series(self._first_slot(), self.cleaned_data["weeks"])
        except ValidationError as error:
            self.add_error(None, ValidationError(error.messages))
        return not self.errors

    def _first_slot(self) -> Slot:
        values = {"mentor": self.user, **self.cleaned_data}
        return Slot(
            cohort=self.cohort,
            starts_at=values["start"],
            ends_at=values["start"].astimezone(UTC) + values["minutes"] * MINUTE,
            **{name: values[name] for name in (*PLAIN, "capacity") if name in values},
        )

    def _revision(self) -> SlotEdit:
        values, changed = self.cleaned_data, set(self.changed_data)
        fields = {name: values[name] for name in PLAIN if name in changed}
        if changed & {"is_class", "capacity"}:
            fields["capacity"] = values["capacity"]
        return SlotEdit(
            fields,
            start=values["start"] if changed & {"day", "time"} else None,
            length=values["minutes"] * MINUTE if "minutes" in changed else None,
        )


def _values_of(slot: Slot) -> dict[str, Any]:
    start = timezone.localtime(slot.starts_at)
    return {
        **{name: slot.serializable_value(name) for name in PLAIN},
        "day": start.date(),
        "time": start.time().replace(second=0, microsecond=0),
        "minutes": max((slot.ends_at - slot.starts_at) // MINUTE, 1),
        "is_class": slot.is_class,
        "capacity": slot.capacity or 1,
    }


def _staff_of(cohort: Cohort, slot: Slot | None) -> QuerySet[User]:
    teaching = Q(role=Role.MENTOR, cohort=cohort) | Q(role=Role.EDITOR, course=cohort.course_id)
    staff = Q(pk__in=Enrolment.objects.active().filter(teaching).values("user"), is_active=True)
    return User.objects.filter(staff | Q(pk=slot.mentor_id if slot else None)).order_by("name")
