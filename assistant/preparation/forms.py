"""The form for one section's likely questions."""

from typing import Any, Self

from django import forms
from django.utils.translation import gettext as _

from assistant.preparation.jobs import Section
from content.limits import LONGEST_HEADING_PATH, LONGEST_LIKELY_QUESTION
from text.clean import clean

MOST_QUESTIONS = 500


class QuestionsForm(forms.Form):
    heading = forms.CharField(
        max_length=LONGEST_HEADING_PATH, required=False, widget=forms.HiddenInput
    )
    anchor = forms.SlugField(max_length=32, widget=forms.HiddenInput)
    # The ids of those shown, so that one which was added meanwhile is not taken for deleted.
    seen = forms.RegexField(r"^\d{1,18}( \d{1,18})*$", required=False, widget=forms.HiddenInput)
    texts = forms.CharField(required=False, widget=forms.Textarea({"rows": 6}))

    @classmethod
    def of(cls, section: Section, questions: dict[int, str]) -> Self:
        initial: dict[str, Any] = {
            "heading": section.heading,
            "anchor": section.anchor,
            "seen": " ".join(map(str, questions)),
            "texts": "\n".join(questions.values()),
        }
        return cls(initial=initial, auto_id=f"{section.anchor}-%s")

    def clean_seen(self) -> list[int]:
        return [int(pk) for pk in self.cleaned_data["seen"].split()]

    def clean_texts(self) -> list[str]:
        lines = (" ".join(line.split()) for line in clean(self.cleaned_data["texts"]).split("\n"))
        texts = list(dict.fromkeys(filter(None, lines)))
        if len(texts) > MOST_QUESTIONS:
            problem = _("A section can have %(count)d likely questions at most.")
            raise forms.ValidationError(problem % {"count": MOST_QUESTIONS})
        if long := next((text for text in texts if len(text) > LONGEST_LIKELY_QUESTION), None):
            problem = _(
                "“%(start)s…” is longer than %(count)d characters. Put one question on a line."
            )
            details = {"start": long[:40], "count": LONGEST_LIKELY_QUESTION}
            raise forms.ValidationError(problem % details)
        return texts
