"""The form for a verified answer, written in the admin or from a mentor's reply."""

from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils.translation import gettext as _

from courses.faq.pages import publish_faq
from courses.models import Course, VerifiedAnswer
from courses.models.faq import QUESTION_TAKEN
from formats.base.values import BadValue
from formats.tables.faq import parse_wordings
from text.clean import clean


class VerifiedAnswerForm(forms.ModelForm[VerifiedAnswer]):
    """Validate and save it in one transaction. With no course field, the instance's is meant."""

    def clean_question(self) -> str:
        return self.fields["question"].clean(" ".join(clean(self.cleaned_data["question"]).split()))

    def clean_answer(self) -> str:
        return self.fields["answer"].clean(clean(self.cleaned_data["answer"]))

    def clean_wordings(self) -> str:
        try:
            return parse_wordings(clean(self.cleaned_data["wordings"]))
        except BadValue as error:
            raise ValidationError(str(error)) from None

    def clean(self) -> dict[str, Any]:
        """Check the constraints, which Django skips where the course is read-only."""
        data = self.cleaned_data
        if "course" in self.errors:
            return data
        course = data.get("course", self.instance.course)
        if (lesson := data.get("lesson")) and lesson.course != course:
            self.add_error("lesson", _("The lesson must belong to the answer’s course."))
        if "question" in data and self._is_taken(course, data["question"]):
            self.add_error("question", QUESTION_TAKEN)
        return data

    def _is_taken(self, course: Course | None, question: str) -> bool:
        # Until the commit, so that the second post of a double click sees the first.
        courses = Course.objects.filter(pk=course.pk) if course else Course.objects.order_by("pk")
        list(courses.select_for_update(no_key=True).values("pk"))
        same = VerifiedAnswer.objects.filter(course=course, question__iexact=question)
        return same.exclude(pk=self.instance.pk).exists()


@transaction.atomic
def save_verified(entry: VerifiedAnswer) -> None:
    """Save and publish an answer, marking it as checked against its lesson's current version."""
    entry.mark_checked()
    entry.save()
    publish_faq(entry.course)
