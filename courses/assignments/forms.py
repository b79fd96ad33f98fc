"""The forms of a student's work, a mentor's mark and an extension."""

import hashlib
import json
from datetime import datetime
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.utils import timezone
from django.utils.formats import number_format
from django.utils.text import Truncator
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from common.times import validate_year, zone_name
from content.rubrics import Criterion, Rating
from courses.assignments.marks import Verdict
from courses.assignments.uploads import LONGEST_LINK, LONGEST_TEXT, MOST_LINKS
from courses.models import Mark, Submission
from text.clean import clean

LONGEST_REMARK, LONGEST_FEEDBACK = 2000, 10_000


class _TypedText(forms.CharField):
    """Optional text that is cleaned first, so a line break counts once, as it did in the box."""

    def __init__(self, label: Any, max_length: int, rows: int, **options: Any) -> None:
        box = forms.Textarea({"rows": rows, "dir": "auto"})
        super().__init__(label=label, max_length=max_length, required=False, widget=box, **options)

    def to_python(self, value: Any) -> str | None:
        return super().to_python(clean(value or ""))


class WorkForm(forms.Form):
    """A draft's words. Its links are checked only on handing in, so a half-typed one is kept."""

    version = forms.IntegerField(widget=forms.HiddenInput)
    remove = forms.IntegerField(required=False)
    text = _TypedText(gettext_lazy("Your answer"), LONGEST_TEXT, rows=8)
    links = _TypedText(gettext_lazy("Links"), MOST_LINKS * (LONGEST_LINK + 1), rows=2)

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        most = {"most": number_format(LONGEST_TEXT, force_grouping=True)}
        self.fields["text"].help_text = _("Up to %(most)s characters.") % most
        text = _("Up to %(most)d, one on each line. Make sure that your mentor may open them.")
        self.fields["links"].help_text = text % {"most": MOST_LINKS}

    @classmethod
    def of(cls, draft: Submission | None) -> "WorkForm":
        draft = draft or Submission()
        words = {"text": draft.text, "links": "\n".join(draft.links)}
        return cls(initial=words | {"version": draft.version})

    def clean_links(self) -> list[str]:
        return self.cleaned_data["links"].split()


def web_addresses(links: list[str]) -> list[str]:
    """Complete links as people paste them, such as "bit.ly/x". Raises `ValidationError`."""
    if len(links) > MOST_LINKS:
        raise ValidationError(_("Give up to %(most)d links.") % {"most": MOST_LINKS}, "links")
    return [_web_address(link) for link in links]


def _web_address(link: str) -> str:
    try:
        address = forms.URLField(max_length=LONGEST_LINK, assume_scheme="https").clean(link)
    except ValidationError:
        address = ""
    if not address.startswith(("https://", "http://")):
        text = _("“%(link)s” is not a web address. Put only links here, one on each line.")
        raise ValidationError(text % {"link": Truncator(link).chars(60)}, "link")
    return address


class MarkForm(forms.Form):
    """A verdict under one mark's rubric, with the fields `level_N` and `remark_N` from 0."""

    version = forms.IntegerField(widget=forms.HiddenInput)
    # Of the rubric and pass mark that were shown. A level is sent as its place in that rubric.
    digest = forms.CharField(widget=forms.HiddenInput)
    score = forms.DecimalField(
        label=gettext_lazy("score"), required=False, min_value=0, max_value=100, decimal_places=2
    )
    feedback = _TypedText(gettext_lazy("Feedback on the whole"), LONGEST_FEEDBACK, rows=4)
    asks_retry = forms.BooleanField(
        label=gettext_lazy("Ask for another try"),
        required=False,
        help_text=gettext_lazy(
            "This try then doesn’t pass, and they can hand in again, also after the cut-off."
        ),
    )
    reason = _TypedText(
        gettext_lazy("Why it changes"),
        500,
        rows=2,
        help_text=gettext_lazy("The student reads this."),
    )

    def __init__(self, data: Any, mark: Mark) -> None:
        self.rubric = mark.rubric
        rules = json.dumps([self.rubric.as_json(), mark.pass_mark])
        self.rubric_digest = hashlib.sha256(rules.encode()).hexdigest()
        initial = {
            name: getattr(mark, name) for name in ("version", "score", "feedback", "asks_retry")
        }
        super().__init__(data, initial=initial | {"digest": self.rubric_digest})
        for index, criterion in enumerate(self.rubric.criteria):
            self._add_criterion(index, criterion, mark.ratings[index])
        if self.rubric:
            del self.fields["score"]

    def _add_criterion(self, index: int, criterion: Criterion, rating: Rating) -> None:
        self.fields[f"level_{index}"] = forms.TypedChoiceField(
            choices=[(place, level.figure) for place, level in enumerate(criterion.levels)],
            coerce=int,
            empty_value=None,
            required=False,
            initial=rating.level,
            widget=forms.RadioSelect,
        )
        remark = _TypedText(_("Remark"), LONGEST_REMARK, rows=2, initial=rating.remark)
        self.fields[f"remark_{index}"] = remark

    def clean(self) -> None:
        if self.cleaned_data.get("digest") != self.rubric_digest:
            text = _("The rubric or the pass mark was edited meanwhile. Check, and save again.")
            raise ValidationError(text, "rubric_changed")

    def criteria(self) -> list[dict[str, Any]]:
        """For the page: each criterion with its levels' buttons and its remark's box."""
        return [
            {
                "criterion": criterion,
                "levels": list(zip(criterion.levels, self[f"level_{index}"], strict=True)),
                "remark": self[f"remark_{index}"],
            }
            for index, criterion in enumerate(self.rubric.criteria)
        ]

    def verdict(self) -> Verdict:
        data, places = self.cleaned_data, range(len(self.rubric.criteria))
        ratings = [Rating(data[f"level_{index}"], data[f"remark_{index}"]) for index in places]
        return Verdict(ratings, data.get("score"), data["feedback"], data["asks_retry"])


class ExtensionForm(forms.Form):
    due_at = forms.DateTimeField(
        label=gettext_lazy("due date"),
        required=False,
        validators=[validate_year],
        widget=forms.DateTimeInput({"type": "datetime-local"}, "%Y-%m-%dT%H:%M"),
    )

    def __init__(self, data: Any, usual: datetime, **kwargs: Any) -> None:
        super().__init__(data, **kwargs)
        self.usual = usual
        text = _("In %(zone)s. The cut-off moves with it if need be. Empty it to take it back.")
        self.fields["due_at"].help_text = text % {"zone": zone_name(timezone.localtime())}

    def clean_due_at(self) -> datetime | None:
        wanted: datetime | None = self.cleaned_data["due_at"]
        if wanted and wanted <= self.usual:
            raise ValidationError(_("This is no later than it is due for everyone."), "not_later")
        return wanted
