"""The form in which a rule is written, and the one on which a message is tried."""

from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.utils.translation import gettext_lazy as _
from unfold.widgets import (
    UnfoldAdminCheckboxSelectMultipleWidget,
    UnfoldAdminRadioSelectWidget,
    UnfoldAdminSelectWidget,
    UnfoldAdminTextareaWidget,
)

from courses.adminkit.base import clean_line
from courses.models import Course, User
from memory.models import StoredRule
from memory.rule import Action, Rule
from memory.rules.phrases import spellings
from memory.rules.trial import vocabulary
from text.clean import clean

MOST_RULES = 100
MOST_PHRASES = 200
MOST_EXAMPLES = 20
LONGEST_LINE = 300
LONGEST_TEXT = 4000


def course_field(user: User) -> forms.ModelChoiceField[Course]:
    courses = Course.objects.editable_by(user)
    return forms.ModelChoiceField(
        courses,
        label=_("Course"),
        required=not user.is_ops,
        empty_label=_("The whole site") if user.is_ops else None,
        widget=UnfoldAdminSelectWidget,
    )


def initial_from(rule: Rule) -> dict[str, Any]:
    lines = {name: "\n".join(getattr(rule, name)) for name in ("phrases", "examples", "withheld")}
    return vars(rule) | lines | {"name": str(rule.name)}


def _checkboxes(label: Any, choices: Any, help_text: Any = "") -> forms.MultipleChoiceField:
    return forms.MultipleChoiceField(
        label=label,
        choices=lambda: list(choices().items()),
        required=False,
        help_text=help_text,
        widget=UnfoldAdminCheckboxSelectMultipleWidget,
    )


class RuleForm(forms.ModelForm[StoredRule]):
    kinds = _checkboxes(_("Kinds of message"), lambda: vocabulary().kinds)
    except_kinds = _checkboxes(
        _("Except these kinds"),
        lambda: vocabulary().kinds,
        _("Under “assistant off” and “hints only”, these are answered with no model or lessons."),
    )
    tools = _checkboxes(_("Allowed tools"), lambda: vocabulary().tools())

    class Meta:
        model = StoredRule
        fields = [
            *("name", "course", "built_in", "is_enabled", "position"),
            *("phrases", "examples", "kinds", "on_quiz_question", "during_attempt", "except_kinds"),
            *("action", "tools", "withheld", "text_id", "text_en"),
        ]
        widgets = {
            "built_in": forms.HiddenInput,
            "action": UnfoldAdminRadioSelectWidget,
            **{
                name: UnfoldAdminTextareaWidget({"rows": 4})
                for name in ("phrases", "examples", "withheld", "text_id", "text_en")
            },
        }
        help_texts = {
            "name": _("Only staff see it."),
            "position": _("Of several rules that would reply, the lowest number does."),
            "phrases": _("One on each line. Capitals, punctuation and chat spelling don’t matter."),
            "examples": _("One on each line. A message must ask the same thing to fit."),
            "withheld": _("One on each line. For a topic, list the words that name it."),
            "text_en": _("Markdown. With only one language filled in, everyone gets that one."),
        }

    def clean_name(self) -> str:
        return (
            clean_line(self, "name") if self.fields["name"].required else self.cleaned_data["name"]
        )

    def clean_phrases(self) -> str:
        return _clean_lines(self.cleaned_data["phrases"], MOST_PHRASES)

    def clean_withheld(self) -> str:
        return _clean_lines(self.cleaned_data["withheld"], MOST_PHRASES)

    def clean_examples(self) -> str:
        return _clean_lines(self.cleaned_data["examples"], MOST_EXAMPLES)

    def clean_text_id(self) -> str:
        return _clean_reply(self.cleaned_data["text_id"])

    def clean_text_en(self) -> str:
        return _clean_reply(self.cleaned_data["text_en"])

    def clean(self) -> None:
        super().clean()
        if not self.errors:
            self._check_action(self.cleaned_data)
            self._check_limits(self.cleaned_data)

    def _check_action(self, data: dict[str, Any]) -> None:
        conditions = ("phrases", "examples", "kinds", "on_quiz_question", "during_attempt")
        action, has_text = data["action"], data["text_id"] or data["text_en"]
        if action == Action.REPLY and not has_text:
            self.add_error("text_id", _("Write the reply, in at least one language."))
        if action in (Action.REPLY, Action.MENTOR) and not any(map(data.get, conditions)):
            problem = _(
                "Give a condition, or this would be the reply to every message. "
                "To stop all answers, choose “Assistant off”."
            )
            self.add_error("phrases", problem)
        if action == Action.WITHHOLD and not data["withheld"]:
            self.add_error("withheld", _("Give the words to withhold."))
        if set(data["kinds"]) & set(data["except_kinds"]):
            self.add_error("except_kinds", _("A kind can’t be both a condition and an exception."))

    def _check_limits(self, data: dict[str, Any]) -> None:
        others = StoredRule.objects.filter(course=data["course"]).exclude(pk=self.instance.pk)
        if data["built_in"] and (twin := others.filter(built_in=data["built_in"]).first()):
            problem = _("This built-in rule is already adapted here, as “%(name)s”. Edit that one.")
            self.add_error("course", problem % {"name": twin})
        elif others.count() >= MOST_RULES:
            problem = _("A course, or the site, may have %(most)d rules.")
            self.add_error("course", problem % {"most": MOST_RULES})


class TrialForm(forms.Form):
    """A message to try on the rules. Its prefix keeps it apart from the rule's own form."""

    prefix = "trial"

    message = forms.CharField(
        label=_("A student’s message"),
        max_length=LONGEST_TEXT,
        widget=UnfoldAdminTextareaWidget({"rows": 2}),
    )
    reply = forms.CharField(
        label=_("A reply to check for withheld words (optional)"),
        max_length=LONGEST_TEXT,
        required=False,
        widget=UnfoldAdminTextareaWidget({"rows": 1}),
    )
    in_attempt = forms.BooleanField(label=_("A graded attempt is running"), required=False)

    def __init__(self, user: User, data: Any = None, asks_course: bool = True) -> None:
        super().__init__(data)
        if asks_course:
            self.fields = {"course": course_field(user), **self.fields}

    def clean_message(self) -> str:
        return clean(self.cleaned_data["message"])

    def clean_reply(self) -> str:
        return clean(self.cleaned_data["reply"])


def _clean_lines(text: str, most: int) -> str:
    typed = (" ".join(line.split()) for line in clean(text).splitlines())
    lines = list(dict.fromkeys(filter(None, typed)))
    if len(lines) > most:
        raise ValidationError(_("Give %(most)d lines at most.") % {"most": most})
    for line in lines:
        if len(line) > LONGEST_LINE:
            raise ValidationError(
                _("A line may have %(most)d characters.") % {"most": LONGEST_LINE}
            )
        if not spellings(line):
            raise ValidationError(_("“%(line)s” has no word to look for.") % {"line": line})
    return "\n".join(lines)


def _clean_reply(text: str) -> str:
    if len(text := clean(text).strip()) > LONGEST_TEXT:
        raise ValidationError(_("A reply may have %(most)d characters.") % {"most": LONGEST_TEXT})
    return text
