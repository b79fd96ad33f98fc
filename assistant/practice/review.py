"""The daily review in the chat: the next thing that is due, and how much is left."""

from django.urls import reverse
from django.utils.formats import date_format
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from assistant.core.student import StudentContext
from assistant.practice.selection import PracticeItem, flashcard_item
from assistant.replies.markdown import link, paragraphs
from courses.progress.deck import Deck, Flashcard


def deck_of(asker: StudentContext) -> Deck:
    return Deck(asker.student, asker.overview())


def choose_due(asker: StudentContext) -> PracticeItem | None:
    if (due := deck_of(asker).next_prompt()) is None:
        return None
    subject, prompt = due
    if not isinstance(prompt, Flashcard):
        return PracticeItem(prompt)
    item = flashcard_item(prompt.question, prompt.answer, subject.lesson_id)
    return PracticeItem(item, card_id=subject.card_id, proof=subject.proof, is_flashcard=True)


def review_status(asker: StudentContext) -> str:
    """What is left of today's review, or when the next one is."""
    workload = deck_of(asker).workload
    if workload.left:
        return paragraphs(review_link(asker, workload.left), _("Type “more” to go on."))
    if workload.next_on is None:
        return _("You have nothing to review yet. Open a lesson, or ask me to test you.")
    date = {"date": date_format(workload.next_on, "l, j F")}
    standing = link(_("Where you are firm or shaky"), reverse("review", args=[asker.course.slug]))
    return paragraphs(_("Your next review is on %(date)s.") % date, standing)


def review_link(asker: StudentContext, left: int) -> str:
    text = ngettext(
        "%(count)s question to review today", "%(count)s questions to review today", left
    )
    return link(text % {"count": left}, reverse("review", args=[asker.course.slug]))
