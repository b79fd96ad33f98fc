"""The forms that close a gap: review its wordings, and edit a draft."""

from collections.abc import Iterator, Sequence
from typing import Any

from django import forms
from django.utils.text import Truncator
from django.utils.translation import gettext_lazy as _

from assistant.staff.curriculum.lists import MOST_WORDINGS
from assistant.staff.curriculum.sections import LessonSection
from budgets.fallbacks import publication
from budgets.models import FallbackTemplate
from content.limits import LONGEST_LIKELY_QUESTION
from courses.faq.forms import VerifiedAnswerForm, save_verified
from courses.models import Course, Lesson, User, VerifiedAnswer
from text.clean import clean


class ReviewForm(forms.Form):
    """A section, and a row for each wording. None is kept or sent unless it is ticked."""

    section = forms.ChoiceField(label=_("The section that answers it"))

    def __init__(self, data: Any, sections: Sequence[LessonSection], wordings: list[str]) -> None:
        super().__init__(data)
        self._sections = {section.key: section for section in sections}
        field: Any = self.fields["section"]
        field.choices = [("", _("Choose…")), *((s.key, s.title) for s in self._sections.values())]
        # The last row is for a wording of the editor's own.
        self._count = MOST_WORDINGS + 1 if self.is_bound else len(wordings) + 1
        for n in range(self._count):
            self.fields[f"keep_{n}"] = forms.BooleanField(required=False, initial=not wordings[n:])
            self.fields[f"text_{n}"] = forms.CharField(
                required=False,
                max_length=LONGEST_LIKELY_QUESTION,
                initial="".join(wordings[n : n + 1]),
                widget=forms.Textarea({"rows": 2, "placeholder": _("A wording of your own")}),
            )

    def suggest(self, sections: Sequence[LessonSection]) -> None:
        """List these first as well."""
        field: Any = self.fields["section"]
        blank, *every = field.choices
        nearest = [(section.key, section.title) for section in sections]
        field.choices = [blank, (_("The nearest sections"), nearest), (_("All sections"), every)]

    @property
    def rows(self) -> Iterator[tuple[forms.BoundField, forms.BoundField]]:
        for n in range(self._count):
            if not self.is_bound or f"text_{n}" in self.data:
                yield self[f"keep_{n}"], self[f"text_{n}"]

    def clean_section(self) -> LessonSection:
        return self._sections[self.cleaned_data["section"]]

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        ticked = (data.get(f"text_{n}", "") for n in range(self._count) if data.get(f"keep_{n}"))
        lines = (" ".join(clean(text).split()) for text in ticked)
        data["wordings"] = list(dict.fromkeys(filter(None, lines)))
        if not (data["wordings"] or self.errors):
            self.add_error(None, _("Tick at least one wording, or write your own."))
        return data


class AnswerForm(VerifiedAnswerForm):
    class Meta:
        model = VerifiedAnswer
        fields = ["question", "wordings", "answer", "lesson"]
        widgets = {
            "question": forms.Textarea({"rows": 2}),
            "wordings": forms.Textarea({"rows": 3}),
            "answer": forms.Textarea({"rows": 12}),
        }

    def __init__(self, data: Any, course: Course) -> None:
        super().__init__(data, instance=VerifiedAnswer(course=course))
        field: Any = self.fields["lesson"]
        field.queryset, field.empty_label = course.lessons.defer("body"), _("No lesson")

    def fill(self, wordings: list[str], text: str, lesson: Lesson) -> None:
        question, others = wordings[0], "\n".join(wordings[1:])
        self.initial = {"question": question, "wordings": others, "answer": text, "lesson": lesson}

    def publish(self, author: User) -> None:
        save_verified(self.instance)


class TemplateForm(forms.ModelForm[FallbackTemplate]):
    class Meta:
        model = FallbackTemplate
        fields = ["questions", "body", "module"]
        widgets = {"questions": forms.Textarea({"rows": 4}), "body": forms.Textarea({"rows": 12})}
        help_texts = {"module": _("With a module, it answers only once that module has opened.")}

    def __init__(self, data: Any, course: Course, tool: str) -> None:
        super().__init__(data, instance=FallbackTemplate(course=course, tool=tool))
        field: Any = self.fields["module"]
        field.queryset, field.empty_label = course.modules.all(), _("Every module")
        self.fields["questions"].required = True

    def fill(self, wordings: list[str], text: str, lesson: Lesson) -> None:
        # A module's template is missed when the search fails, so it is kept for a closed lesson.
        is_open = Lesson.objects.readable_by(User.objects.preview_student()).contains(lesson)
        module = None if is_open else lesson.module_id
        self.initial = {"questions": "\n".join(wordings), "body": text, "module": module}

    def clean_questions(self) -> str:
        questions = publication.validate_questions(self.cleaned_data["questions"])
        return self.fields["questions"].clean(questions)

    def clean_body(self) -> str:
        return publication.validate_body(self.cleaned_data["body"])

    def publish(self, author: User) -> None:
        self.instance.title = Truncator(self.instance.questions.partition("\n")[0]).chars(80)
        publication.publish(self.save(), author)
