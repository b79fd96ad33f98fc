"""The admin's forms for editing a fallback template and for trying a question."""

from typing import Any

from django import forms
from django.db.models import TextChoices
from django.template.loader import render_to_string
from django.utils.safestring import SafeString
from django.utils.translation import gettext_lazy as _
from unfold.widgets import (
    UnfoldAdminRadioSelectWidget,
    UnfoldAdminSelectWidget,
    UnfoldAdminTextareaWidget,
    UnfoldAdminTextInputWidget,
)

from budgets.fallbacks.placeholders import PLACEHOLDERS
from budgets.fallbacks.publication import validate_body, validate_questions
from budgets.models import FallbackTemplate
from budgets.replay.limits import tool_choices
from courses.admin.lessons import LessonState
from courses.adminkit.base import clean_line
from courses.adminkit.markdown import MarkdownWidget
from courses.models import Course, Module, User
from courses.models.choices import Language
from text.clean import clean

LONGEST_TRIED = 600

_SCRIPT = forms.widgets.Script("js/admin/fallbacks.js", type="module")


class OnSave(TextChoices):
    PUBLISH = "publish", _("Publish: students can get this reply")
    DRAFT = "draft", _("Keep as a draft: students see no change")
    HIDE = "hide", _("Unpublish: students no longer get this reply")


class BodyWidget(MarkdownWidget):
    class Media:
        js = [_SCRIPT]

    def __init__(self) -> None:
        super().__init__(
            {"rows": 14}, backup=True, preview="admin:budgets_fallbacktemplate_preview"
        )

    def render(self, name: str, value: Any, attrs: Any = None, renderer: Any = None) -> SafeString:
        editor = super().render(name, value, attrs, renderer)
        context = {"editor": editor, "placeholders": PLACEHOLDERS.values()}
        return render_to_string("admin/fallbacks/body.html", context)


class ModuleSelect(UnfoldAdminSelectWidget):
    """A select whose options name their course, so that the page can filter them by it."""

    def create_option(self, name: str, value: Any, *args: Any, **kwargs: Any) -> dict[str, Any]:
        option: dict[str, Any] = super().create_option(name, value, *args, **kwargs)
        if value:
            option["attrs"]["data-course"] = value.instance.course_id
        return option


def course_field(user: User) -> "forms.ModelChoiceField[Course]":
    """A choice of the courses that the user may edit. Only ops may leave it empty."""
    courses = Course.objects.editable_by(user)
    is_only = not user.is_ops and courses.count() == 1
    return forms.ModelChoiceField(
        courses,
        label=_("Course"),
        required=not user.is_ops,
        empty_label=_("The whole site") if user.is_ops else None if is_only else _("Choose…"),
        widget=UnfoldAdminSelectWidget,
    )


def module_field(user: User, label: Any, empty: Any) -> "forms.ModelChoiceField[Module]":
    modules = Module.objects.filter(course__in=Course.objects.editable_by(user))
    return forms.ModelChoiceField(
        modules.order_by("course", "position"),
        label=label,
        required=False,
        empty_label=empty,
        widget=ModuleSelect,
    )


def _check_module(form: forms.BaseForm, name: str, course: Course | None) -> None:
    module = form.cleaned_data.get(name)
    if module and "course" not in form.errors and module.course != course:
        problem = _("This module belongs to “%(course)s”. Choose that course, or no module.")
        form.add_error(name, problem % {"course": module.course})


class TemplateForm(forms.ModelForm[FallbackTemplate]):
    tool = forms.ChoiceField(
        label=_("Tool"),
        choices=tool_choices,
        initial="search_modules",
        widget=UnfoldAdminSelectWidget,
        help_text=_("Where the assistant looks for the answer to such a question."),
    )
    language = forms.ChoiceField(
        label=_("Language"),
        choices=[("", _("Either language")), *Language.choices],
        required=False,
        widget=UnfoldAdminSelectWidget,
        help_text=_("A template in the student’s language comes first."),
    )
    on_save = forms.ChoiceField(
        label=_("On saving"), choices=OnSave.choices, widget=UnfoldAdminRadioSelectWidget
    )
    # The length is checked once line ends are counted as one character.
    body = forms.CharField(label=_("Text"), widget=BodyWidget)

    class Meta:
        model = FallbackTemplate
        fields = ["title", "course", "module", "tool", "language", "questions", "body"]
        widgets = {"questions": UnfoldAdminTextareaWidget({"rows": 4})}
        help_texts = {
            "title": _("Only staff see it."),
            "questions": _(
                "One on each line, as a student would ask it. With none, the template answers "
                "whenever its tool is stopped or fails."
            ),
        }

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        is_current = getattr(self.instance, "state", None) == LessonState.PUBLISHED
        self.initial["on_save"] = OnSave.PUBLISH if is_current else OnSave.DRAFT
        if self.instance.pk:
            module: Any = self.fields["module"]
            module.queryset = module.queryset.filter(course=self.instance.course_id)

    def clean_title(self) -> str:
        return clean_line(self, "title")

    def clean_questions(self) -> str:
        return validate_questions(self.cleaned_data["questions"])

    def clean_body(self) -> str:
        return validate_body(self.cleaned_data["body"])

    def clean(self) -> None:
        super().clean()
        _check_module(self, "module", self.cleaned_data.get("course", self.instance.course))


class TrialForm(forms.Form):
    question = forms.CharField(
        label=_("A student’s question"), max_length=LONGEST_TRIED, widget=UnfoldAdminTextInputWidget
    )
    troubled_tool = forms.ChoiceField(
        label=_("What went wrong"), required=False, widget=UnfoldAdminSelectWidget
    )
    with_drafts = forms.BooleanField(label=_("As if the drafts were published"), required=False)

    class Media:
        js = [_SCRIPT]

    def __init__(self, user: User, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.label_suffix = ""
        self.fields["course"] = course_field(user)
        self.fields["open_module"] = module_field(
            user, _("Where the student is reading"), _("No lesson is open")
        )
        tool: Any = self.fields["troubled_tool"]
        tool.choices = [
            ("", _("No model answered")),
            (_("A tool was stopped or failed"), tool_choices()),
        ]
        self.order_fields(["question", "course", "open_module"])

    def clean_question(self) -> str:
        return str(self.fields["question"].clean(clean(self.cleaned_data["question"])))

    def clean(self) -> None:
        super().clean()
        _check_module(self, "open_module", self.cleaned_data.get("course"))
