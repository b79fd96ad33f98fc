"""Store freshly written cards as drafts, without undoing what an editor did."""

from collections.abc import Iterable

from django.db import transaction

from content.cards import CardContent
from courses.models import CardState, Lesson, PracticeCard
from text.clean import fold_text


@transaction.atomic
def store_drafts(lesson: Lesson, heading: str, cards: Iterable[CardContent]) -> list[PracticeCard]:
    """Replace a section's untouched drafts, and return the new ones.

    Each proof must be one that `find_proof` gave. Edited, accepted and rejected cards stay, and
    while their proof stands, a new card with that proof or that question is left out.
    """
    stored = PracticeCard.objects.filter(lesson=lesson)
    untouched = stored.filter(heading=heading, state=CardState.DRAFT, is_edited=False)
    # Locked first, or a card that an editor accepts meanwhile would be deleted all the same.
    stored.filter(pk__in=[card.pk for card in untouched.select_for_update()]).delete()
    kept = list(stored.proven())
    proofs, questions = {card.proof for card in kept}, {fold_text(card.question) for card in kept}
    fresh = {fold_text(card.question): card for card in cards if card.proof not in proofs}
    return PracticeCard.objects.bulk_create(
        PracticeCard(lesson=lesson, heading=heading, **vars(card))
        for question, card in fresh.items()
        if question not in questions
    )
