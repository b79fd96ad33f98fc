"""One card on the editors' page."""

from typing import Any

from django import forms
from django.utils.translation import gettext as _

from content.cards import find_proof
from content.limits import LONGEST_CARD_PROOF
from courses.models import PracticeCard, Sentence
from text.clean import clean


class CardForm(forms.ModelForm[PracticeCard]):
    """A card's wording. Only what was changed on this page is saved, so editors can share it."""

    class Meta:
        model = PracticeCard
        fields = ["question", "answer", "proof"]
        widgets = {name: forms.Textarea({"rows": 2}) for name in fields}

    def __init__(self, card: PracticeCard, data: Any = None, *, asks_proof: bool) -> None:
        super().__init__(data, instance=card, prefix=str(card.pk), use_required_attribute=False)
        self.fields["proof"].widget.attrs["maxlength"] = LONGEST_CARD_PROOF
        if not asks_proof:
            del self.fields["proof"]
        for field in self.fields.values():
            field.show_hidden_initial = True

    def clean_question(self) -> str:
        return " ".join(clean(self.cleaned_data["question"]).split())

    def clean_answer(self) -> str:
        return clean(self.cleaned_data["answer"]).strip()

    def clean_proof(self) -> str:
        if "proof" not in self.changed_data:
            return self.instance.proof
        sentences = Sentence.objects.filter(version=self.instance.lesson.published_id)
        quoted = self.cleaned_data["proof"][:LONGEST_CARD_PROOF]
        if proof := find_proof(quoted, sentences.values_list("text", flat=True)):
            return proof
        raise forms.ValidationError(_("Paste one whole sentence of the published lesson."))

    def save_changes(self) -> None:
        if changes := {name: self.cleaned_data[name] for name in self.changed_data}:
            PracticeCard.objects.filter(pk=self.instance.pk).update(is_edited=True, **changes)
