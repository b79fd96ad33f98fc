import re
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from assistant.models import MentorReply
from content.limits import LONGEST_ANSWER
from courses.faq.forms import VerifiedAnswerForm
from courses.models import Lesson, User, VerifiedAnswer
from text.clean import clean


class ReplyForm(forms.Form):
    text = forms.CharField(
        label=_("Your reply"),
        max_length=LONGEST_ANSWER,
        widget=forms.Textarea({"rows": 6}),
        help_text=_("You can use Markdown. The student reads it in their conversation."),
    )

    def clean_text(self) -> str:
        return self.fields["text"].clean(clean(self.cleaned_data["text"]))


class PublishForm(VerifiedAnswerForm):
    """Publishes a mentor's reply as a verified answer, or edits the one that was published."""

    is_impersonal = forms.BooleanField(label=_("Nothing in it is about this student"))

    class Meta:
        model = VerifiedAnswer
        fields = ["question", "wordings", "answer", "lesson"]
        widgets = {
            "question": forms.Textarea({"rows": 2}),
            "wordings": forms.Textarea({"rows": 2}),
            "answer": forms.Textarea({"rows": 8}),
        }

    def __init__(self, data: Any, reply: MentorReply, user: User) -> None:
        question, turn = reply.question, reply.question.turn
        lesson = next((citation.quote.lesson_id for citation in turn.cited), turn.open_lesson_id)
        draft = {"question": question.text, "answer": reply.text, "lesson": lesson}
        entry = reply.published or VerifiedAnswer(course=question.course)
        super().__init__(data, instance=entry, initial=None if reply.published else draft)
        self.student = question.student
        field: Any = self.fields["lesson"]
        lessons = Lesson.objects.readable_by(user) | Lesson.objects.filter(pk=entry.lesson_id or 0)
        field.queryset = lessons.filter(course=question.course).defer("body")
        field.empty_label = _("No lesson")

    def clean(self) -> dict[str, Any]:
        data = super().clean()
        for name in ("question", "wordings", "answer"):
            if self._names_student(data.get(name, "")):
                self.add_error(name, _("Take out the student’s name and e-mail address."))
        return data

    def _names_student(self, text: str) -> bool:
        """Whether it has their e-mail or full name. One word may be ordinary: the box covers it."""
        name = self.student.name.split()
        marks = [
            re.escape(mail) for mail in (self.student.email, self.student.contact_email) if mail
        ]
        marks += [r"\s+".join(map(re.escape, name))] if len(name) > 1 else []
        return bool(
            marks and re.search(rf"(?<!\w)(?:{'|'.join(marks)})(?!\w)", text, re.IGNORECASE)
        )
