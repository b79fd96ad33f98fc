"""Which older facts a newer one repeats or contradicts. One that it only resembles stays."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from itertools import takewhile

from memory.facts.candidates import Denial
from memory.facts.clauses import sentences_in
from memory.facts.frames import Frame, frame_of
from memory.facts.topics import BACKGROUND, BUSINESS, OTHER, Cue, ReplaceRule, topic_named
from memory.facts.words import NUMBER, UNIT, Words, content_words, load_data, role, stems, words_of
from text.terms import stem
from text.thesaurus import synonyms


@dataclass(frozen=True)
class Claim:
    topic: str
    # Stems: of the words that name the topic, and of what is said about it.
    cue: frozenset[str]
    values: frozenset[str]
    numbers: tuple[str, ...]
    # The values before any preposition: "keripik" of "jualan keripik di lampung".
    thing: frozenset[str]
    # What an amount is for, with its synonyms.
    purpose: frozenset[str]
    # What it calls the amount or thing, with its synonyms: "budget", "anggaran".
    name: frozenset[str]
    is_negated: bool
    is_added: bool


def claim_of(text: str, topic: str) -> Claim:
    words = words_of(text)
    frame = _current_frame(text) or frame_of(words, is_implied=True) or Frame(words)
    tells_apart = frame.kind is Cue.IS or topic_named(topic).names_whom
    said = (*(frame.cue if tells_apart else ()), *frame.modifiers, *frame.rest)
    thing = tuple(takewhile(lambda word: not role("preposition").at((word,)), frame.rest))
    return Claim(
        topic=topic,
        cue=stems(content_words(frame.cue)),
        values=stems(_without_amounts(said)),
        numbers=tuple(w.text for w in said if NUMBER in w.forms or _is_scale(w.text)),
        thing=stems(_without_amounts(thing)),
        purpose=_with_synonyms(_without_amounts(_purpose(frame))),
        name=_with_synonyms(content_words(frame.cue) if frame.kind is Cue.HAS else ()),
        is_negated=frame.is_negated,
        is_added=role("also").within(words),
    )


def repeats(new: Claim, old: Claim) -> bool:
    """Whether the new claim says nothing that the old one doesn't."""
    if (new.topic, new.is_negated) != (old.topic, old.is_negated):
        return False
    has_same_numbers = not new.numbers or new.numbers == old.numbers
    is_same_kind = new.cue == old.cue or topic_named(new.topic).replaced is not ReplaceRule.NEVER
    return has_same_numbers and is_same_kind and new.values <= old.values


def superseded(new: Claim, is_change: bool, older: Sequence[Claim]) -> list[int]:
    """The indexes of the older claims that the new one replaces. `older` has the newest first."""
    same = [place for place, old in enumerate(older) if old.topic == new.topic]
    found = [place for place in same if _differs_in_one_point(new, older[place])]
    # Facts with no topic in particular are compared by their meaning, in `updates`.
    if not found and not (new.is_added or new.is_negated or new.topic == OTHER):
        rivals = [place for place in same if _is_rival(new, is_change, older[place])]
        best = max((_similarity(new, older[place]) for place in rivals), default=0)
        closest = [place for place in rivals if _similarity(new, older[place]) == best]
        # With two products, "sekarang jualan baju" doesn't say which one has ended.
        found = closest if len(closest) == 1 else []
    if new.topic != BUSINESS:
        return found
    # The old trade takes along what was said of it, such as its price.
    gone = frozenset().union(*(older[place].thing for place in found)) - new.values
    along = (p for p, old in enumerate(older) if _falls_with(old, BUSINESS) and gone & old.values)
    return sorted({*found, *along})


def denies(denial: Denial, old: Claim) -> bool:
    if old.is_negated or old.topic == BACKGROUND:
        return False
    is_related = not denial.topic or not old.topic or _falls_with(old, denial.topic)
    return is_related and denial.stems <= old.values | old.cue | set(old.numbers)


def is_echo(deleted: Claim, words: Words) -> bool:
    """Whether these words say again what was forgotten, as "caption buat jualan kopiku" may."""
    present = stems(words)
    keywords = (deleted.thing or deleted.values) | {n for n in deleted.numbers if n[0].isdecimal()}
    on_topic = deleted.cue | topic_named(deleted.topic).asked
    is_specific = len(keywords) > 1 or not present.isdisjoint(on_topic)
    return bool(keywords) and keywords <= present and is_specific


def mentions(claim: Claim, words: Words) -> bool:
    """Whether these words hold its figures, or any word of what it says."""
    present = stems(words)
    if claim.numbers:
        has_figures = set(claim.numbers) <= {word.text for word in words}
        return has_figures or not present.isdisjoint(claim.thing)
    return not present.isdisjoint(claim.values)


def _current_frame(text: str) -> Frame | None:
    """The frame of what is true now: of "dulu jualan kopi, sekarang baju", the second half."""
    clauses = next(sentences_in(text, is_implied=True), [])
    first, others = next(iter(clauses), None), clauses[1:]
    if first and first.frame and others and (first.has_ceased or first.is_past):
        return Frame(others[-1].words, cue=first.frame.cue)
    return None


def _falls_with(claim: Claim, topic: str) -> bool:
    return topic in (claim.topic, topic_named(claim.topic).falls_with)


def _differs_in_one_point(new: Claim, old: Claim) -> bool:
    """Whether they differ only in a number, in yes or no, or in a word and its opposite."""
    if new.values == old.values:
        return (bool(new.values) and _is_same_amount(new, old)) or new.cue == old.cue
    if old.is_negated and not old.values and not new.is_negated:
        return new.topic == BUSINESS  # "aku belum punya usaha"
    sides = [(_sides(new.values, pair), _sides(old.values, pair)) for pair in _opposites()]
    is_opposite = any(one and other and one.isdisjoint(other) for one, other in sides)
    rest = [claim.values.difference(*(s for o in _opposites() for s in o)) for claim in (new, old)]
    is_same_thing = rest[0] == rest[1] or not rest[0].isdisjoint(rest[1])
    return is_opposite and is_same_thing and new.is_negated == old.is_negated and not new.is_added


def _is_rival(new: Claim, is_change: bool, old: Claim) -> bool:
    match topic_named(new.topic).replaced:
        case ReplaceRule.ALWAYS:
            # One that says more may only add a detail: "aku tinggal di dekat kampus".
            is_restated = len(new.values) <= len(old.values)
            return not old.is_negated and (is_change or is_restated)
        case ReplaceRule.BY_AMOUNT:
            is_for_another = new.purpose and old.purpose and new.purpose.isdisjoint(old.purpose)
            return not is_for_another and _is_same_amount(new, old)
        case ReplaceRule.ON_CHANGE:
            return is_change
    return is_change and (new.cue == old.cue or not new.values) and _similarity(new, old) > 1


def _is_same_amount(new: Claim, old: Claim) -> bool:
    """Whether they name one amount. A topic has several, such as a salary and a turnover."""
    return not (new.name and old.name) or not new.name.isdisjoint(old.name)


def _similarity(new: Claim, old: Claim) -> int:
    return (new.cue == old.cue) + len(new.values & old.values)


def _purpose(frame: Frame) -> Words:
    rest = frame.rest
    before = tuple(takewhile(lambda word: NUMBER not in word.forms, rest))
    named = [rest[p + 1] for p in range(len(rest) - 1) if role("purpose").at(rest, p)]
    return (*frame.modifiers, *before, *named)


def _with_synonyms(words: Words) -> frozenset[str]:
    return stems(words) | {stem(synonym) for word in words for synonym in synonyms(word.text)}


def _without_amounts(words: Words) -> Words:
    return tuple(word for word in content_words(words) if word.forms.isdisjoint({NUMBER, UNIT}))


def _is_scale(word: str) -> bool:
    return word in ("ribu", "juta", "k")


def _sides(values: frozenset[str], sides: list[frozenset[str]]) -> set[int]:
    return {place for place, side in enumerate(sides) if side & values}


@cache
def _opposites() -> list[list[frozenset[str]]]:
    lines = load_data("words")["opposites"]
    return [[frozenset(map(stem, side.split())) for side in line.split("|")] for line in lines]
