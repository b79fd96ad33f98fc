"""The forms for a card: one of many on the editors' page, and a new one."""

from typing import Any

from django import forms
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from content.cards import find_proof
from content.limits import LONGEST_CARD_PROOF
from courses.models import CardState, Course, Lesson, PracticeCard, Sentence
from text.clean import clean


class _Wording(forms.ModelForm[PracticeCard]):
    class Meta:
        model = PracticeCard
        fields = ["question", "answer", "proof"]
        widgets = {
            "question": forms.Textarea({"rows": 2}),
            "answer": forms.Textarea({"rows": 2}),
            "proof": forms.Textarea({"rows": 2, "maxlength": LONGEST_CARD_PROOF}),
        }

    def clean_question(self) -> str:
        return " ".join(clean(self.cleaned_data["question"]).split())

    def clean_answer(self) -> str:
        return clean(self.cleaned_data["answer"]).strip()

    def _proof_in(self, lesson: Lesson) -> str:
        sentences = Sentence.objects.filter(version=lesson.published_id)
        quoted = self.cleaned_data["proof"][:LONGEST_CARD_PROOF]
        if proof := find_proof(quoted, sentences.values_list("text", flat=True)):
            return proof
        raise forms.ValidationError(_("Paste one whole sentence of the published lesson."))


class NewCardForm(_Wording):
    """A card that an editor writes, which so needs no accepting."""

    class Meta(_Wording.Meta):
        fields = ["lesson", *_Wording.Meta.fields]
        labels = {"lesson": gettext_lazy("Lesson")}
        help_texts = {"proof": gettext_lazy("Paste one whole sentence of the published lesson.")}

    def __init__(self, course: Course, data: Any, lesson: str) -> None:
        card = PracticeCard(state=CardState.ACCEPTED, is_edited=True)
        super().__init__(data, instance=card, initial={"lesson": lesson})
        lessons = Lesson.objects.filter(course=course).exclude(published=None).defer("body")
        field: Any = self.fields["lesson"]
        field.queryset = lessons.order_by("module__position", "module_id", "position")
        field.empty_label = _("Choose…")

    def clean_proof(self) -> str:
        lesson = self.cleaned_data.get("lesson")
        return self._proof_in(lesson) if lesson else self.cleaned_data["proof"]


class CardForm(_Wording):
    """A card's wording. Only what was changed on this page is saved, so editors can share it."""

    def __init__(self, card: PracticeCard, data: Any = None, *, asks_proof: bool) -> None:
        super().__init__(data, instance=card, prefix=str(card.pk), use_required_attribute=False)
        if not asks_proof:
            del self.fields["proof"]
        for field in self.fields.values():
            field.show_hidden_initial = True

    def clean_proof(self) -> str:
        is_changed = "proof" in self.changed_data
        return self._proof_in(self.instance.lesson) if is_changed else self.instance.proof

    def clean(self) -> None:
        """Show what another editor saved in a field meanwhile, and let the next try replace it."""
        for name in [name for name in self.changed_data if name in self.cleaned_data]:
            key, stored = self[name].html_initial_name, self.initial[name]
            seen, own = self.data.get(key, stored), self.cleaned_data[name]
            if stored.split() not in (seen.split(), own.split()):
                problem = _("Someone changed this to “%(text)s”. Save again to replace that.")
                self.add_error(name, problem % {"text": stored})
                self.data = {**dict(self.data.items()), key: stored}

    def save_changes(self) -> None:
        if changes := {name: self.cleaned_data[name] for name in self.changed_data}:
            PracticeCard.objects.filter(pk=self.instance.pk).update(is_edited=True, **changes)
