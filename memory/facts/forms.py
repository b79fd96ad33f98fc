from django import forms
from django.utils.translation import gettext_lazy as _

from memory.facts.candidates import is_secret
from memory.models import LONGEST_STATEMENT
from text.clean import clean
from text.terms import split_words


class CorrectionForm(forms.Form):
    text = forms.CharField(
        label=_("What Pandu should remember"),
        max_length=LONGEST_STATEMENT,
        widget=forms.Textarea({"rows": 3}),
    )

    def clean_text(self) -> str:
        text = " ".join(clean(self.cleaned_data["text"]).split())
        if not split_words(text):
            raise forms.ValidationError(_("Write it in a few words, or delete it instead."))
        if len(text) > LONGEST_STATEMENT:
            raise forms.ValidationError(_("That is too long. Say it in fewer words."))
        if is_secret(text):
            raise forms.ValidationError(
                _("Pandu doesn’t remember passwords, contact details or account numbers.")
            )
        return text
