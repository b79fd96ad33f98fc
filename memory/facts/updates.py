"""Which older statement a newer one brings up to date, where no known phrasing says so."""

from collections.abc import Sequence

from memory.facts.classifiers import NOBODY
from memory.facts.features import StatementFeatures
from memory.facts.topics import BUSINESS, OTHER, ReplaceRule, topic_named
from memory.facts.words import NUMBER, UNIT, content_words, role, stems

# What each adds to the likeness of their topics.
COSINE, SAME_WORDS, SAME_OPENING = 0.5, 0.6, 0.25
# The least closeness: when the student says that something changed, and when only a figure did.
LEAST_CHANGED, LEAST_RESTATED = 1.05, 1.6
# It takes less on one and the same topic, and more where many things hold at once, as of family.
SAME_TOPIC, MANY_HOLD = -0.2, 0.3


def may_outdate(new: StatementFeatures, is_change: bool) -> bool:
    if role("also").within(new.words) or not _is_personal(new):
        return False
    return is_change or bool(_figures(new))


def find_outdated(
    new: StatementFeatures, is_change: bool, older: Sequence[StatementFeatures]
) -> int | None:
    """The index of the older statement that the new one replaces, if any."""
    margins = {
        place: _closeness(new, old) - least
        for place, old in enumerate(older)
        if (least := _threshold(new, is_change, old)) is not None
    }
    best = max(margins, key=margins.__getitem__, default=None)
    if best is None or margins[best] < 0:
        return None
    # With two products, "sekarang jualan baju" doesn't say which one has ended.
    topic = older[best].topic
    is_one_of_many = sum(older[place].topic == topic for place in margins) > 1
    return None if is_one_of_many and topic_named(topic).replaced is ReplaceRule.ON_CHANGE else best


def _threshold(new: StatementFeatures, is_change: bool, old: StatementFeatures) -> float | None:
    """The closeness from which one replaces the other. None if both can always hold."""
    if not _is_personal(old) or (new.stems <= old.stems and _figures(new) <= _figures(old)):
        return None
    if {new.topic, old.topic}.isdisjoint({"", OTHER}):
        return None  # `claims.superseded` has compared these two
    # The phrasing says that it is on another side of a trade: "I now sell to hotels".
    if old.topic == BUSINESS and new.topic == OTHER and new.predicted.topic != BUSINESS:
        return None
    if old.topic not in ("", OTHER) and not new.may_be_on(old.topic):
        return None
    topic = topic_named(old.predicted.topic)
    is_same_thing = _subject(new) <= _subject(old) or _subject(old) <= _subject(new)
    # "Budgetku sekarang tipis" leaves the amount, and the price of tea that of coffee.
    is_amount = topic.replaced is ReplaceRule.BY_AMOUNT and _figures(old)
    if is_amount and (not _figures(new) or (topic.falls_with and not is_same_thing)):
        return None
    if not is_change:
        return LEAST_RESTATED if is_same_thing and _figures(new) and _figures(old) else None
    if topic.replaced is ReplaceRule.NEVER:
        return LEAST_CHANGED + MANY_HOLD
    return LEAST_CHANGED + SAME_TOPIC * (new.predicted.topic == topic.name)


def _is_personal(fact: StatementFeatures) -> bool:
    """Whether it is about the student. An exercise's steps differ in a figure too, but all stay."""
    is_exercise = "=" in fact.text or role("third_person").within(fact.words)
    is_plain = fact.topic not in ("", OTHER)
    return is_plain or not (is_exercise or fact.predicted.topic == NOBODY)


def _closeness(new: StatementFeatures, old: StatementFeatures) -> float:
    one, other = _subject(new), _subject(old)
    shared = len(one & other) / (min(len(one), len(other)) or 1)
    meaning = new.predicted.likeness(old.predicted) + COSINE * new.cosine(old.vector)
    # Indonesian opens with what it speaks of: "pembukuan sekarang pakai …".
    opens_alike = any(stems(content_words(a.words)[:1]) & b for a, b in ((new, other), (old, one)))
    return meaning + SAME_WORDS * shared + SAME_OPENING * opens_alike


def _subject(fact: StatementFeatures) -> frozenset[str]:
    return stems(tuple(w for w in content_words(fact.words) if w.forms.isdisjoint({NUMBER, UNIT})))


def _figures(fact: StatementFeatures) -> set[str]:
    return {word.text for word in fact.words if NUMBER in word.forms}
