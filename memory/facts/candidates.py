"""Find what a message tells about its writer, with no model. When in doubt, it is no fact."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from memory.facts.clauses import Clause, Mood, has_question, sentences_in
from memory.facts.pasted import blank_pasted
from memory.facts.topics import BACKGROUND, OTHER, TOOL
from memory.facts.words import (
    NUMBER,
    UNIT,
    Phrases,
    Words,
    content_words,
    role,
    skip_phrases,
    stems,
    words_of,
)
from memory.models import LONGEST_STATEMENT

MOST_FACTS, MOST_OTHERS = 10, 6
LEAST_CONTENT_WORDS = 2

# Kinds of message, as `Turn.intent` has them.
STATEMENT, FEEDBACK, DISTRESS, FORGET = "statement", "feedback", "distress", "forget"
_WANTS_FEEDBACK = frozenset({FEEDBACK, "coaching"})
OWN_WORK = frozenset({"apply", "draft", "calculate", *_WANTS_FEEDBACK})
_ABOUT_THEM = frozenset({STATEMENT, "apply", "draft"})

_CLOSING = re.compile(r"[%+)\"”'’`]*")
_PRIVATE = re.compile(r"\d(?:[ -]?\d){9}|\w@\w+\.\w")
_HASHTAG = re.compile(r"(?<!\S)#[^\W\d]")


@dataclass(frozen=True)
class FactCandidate:
    start: int
    end: int
    text: str
    # Empty if it is not plainly a fact.
    topic: str = ""
    is_change: bool = False


@dataclass(frozen=True)
class Denial:
    """A claim that something doesn't hold, or no longer does."""

    stems: frozenset[str]
    topic: str = ""


@dataclass(frozen=True)
class MessageFacts:
    told: tuple[FactCandidate, ...] = ()
    denials: tuple[Denial, ...] = ()


def extract_candidates(message: str, intent: str = "") -> MessageFacts:
    """Find the clauses that have the form of a statement. `store` sifts them by their meaning."""
    if intent in (DISTRESS, FORGET):
        return MessageFacts()
    text = blank_pasted(message, wants_feedback=intent in _WANTS_FEEDBACK)
    is_ad = intent in _WANTS_FEEDBACK or _looks_like_ad(text)
    sentences = list(sentences_in(text, is_implied=intent in _ABOUT_THEM and not is_ad))
    found, is_change = [], False
    denials: list[Denial] = []
    for clauses in sentences:
        if is_ad and _is_ad_copy(tuple(word for part in clauses for word in part.words)):
            continue
        denials += _denials(clauses)
        for fact in _candidates(message, _merge_loose(clauses, intent), intent):
            found.append(replace(fact, is_change=fact.is_change or is_change))
        # "Ralat." is said of what follows it.
        is_change = all(
            not content_words(c.words) and role("change").within(c.words) for c in clauses
        )
    facts = [fact for fact in found if fact.topic][:MOST_FACTS]
    others = [other for other in found if not other.topic]
    return MessageFacts((*facts, *others[:MOST_OTHERS]), tuple(denials))


def is_secret(text: str) -> bool:
    return bool(_PRIVATE.search(text)) or role("secret").within(words_of(text))


def signals_change(text: str) -> bool:
    return role("change", "altered").within(words_of(text))


def _looks_like_ad(text: str) -> bool:
    return bool(_HASHTAG.search(text)) or role("hawking").within(words_of(text))


def _is_ad_copy(words: Words) -> bool:
    """Whether the words are ad copy. Beside an advertisement, only a plain "aku" is the student."""
    is_asking = role("asking", "asking_first").within(words)
    return not role("me", "my").within(words) or (role("hawking").within(words) and not is_asking)


def _merge_loose(clauses: list[Clause], intent: str) -> list[Clause]:
    """Merge neighbours that are no plain fact: apart, neither may say what it is about."""
    joined: list[Clause] = []
    is_as_for = not _any_asks(clauses) and role("as_for").at(clauses[0].words)
    for given in clauses:
        clause = Clause(given.words, Mood.TELLS) if is_as_for else given
        last = joined[-1] if joined else None
        if last and _is_loose(last, intent) and _is_loose(clause, intent):
            words = (*last.words, *clause.words)
            if words[-1].end - words[0].start <= LONGEST_STATEMENT:
                clause = replace(joined.pop(), words=words)
        joined.append(clause)
    return joined


def _any_asks(clauses: list[Clause]) -> bool:
    return any(clause.mood is Mood.ASKS for clause in clauses)


def _is_loose(clause: Clause, intent: str) -> bool:
    is_over = clause.has_ceased or clause.is_past
    return clause.mood is Mood.TELLS and not (_topic_of(clause, intent) or is_over)


def _candidates(message: str, clauses: list[Clause], intent: str) -> Iterator[FactCandidate]:
    ended = next((c for c in clauses if c.has_ceased or (c.is_past and _any_change(clauses))), None)
    is_change = bool(ended) or any(
        role("change").within(part.words) and not content_words(part.words) for part in clauses
    )
    later = clauses[clauses.index(ended) + 1 :] if ended else []
    successor = next((clause for clause in later if clause.mood is Mood.TELLS), None)
    for clause in clauses:
        words, topic = clause.words, _topic_of(clause, intent)
        if clause is ended and successor and (successor.topic or _refers_back(successor)):
            continue  # what ended is not kept beside what took its place
        if ended and clause is successor and _refers_back(clause):
            words, topic = (*ended.words, *words), ended.topic or OTHER
        figure = _stated_figure(clause)
        if figure or topic or _is_worth_keeping(clause, _any_asks(clauses), clause is clauses[0]):
            candidate = _candidate_of(message, figure or words)
            if len(candidate.text) <= LONGEST_STATEMENT and not is_secret(candidate.text):
                changed = is_change or role("change").within(words)
                yield replace(candidate, topic=topic, is_change=changed)


def _any_change(clauses: list[Clause]) -> bool:
    return any(role("change").within(part.words) for part in clauses if not part.is_past)


def _refers_back(clause: Clause) -> bool:
    """Whether it takes its subject from the clause before, as "…, sekarang baju" does."""
    start = skip_phrases(clause.words, role("opening", "light"))
    switches = role("switch").within(clause.words[start : start + 3])
    return role("change").within(clause.words) and (not clause.topic or switches)


def _topic_of(clause: Clause, intent: str) -> str:
    frame = clause.frame
    if clause.mood is not Mood.TELLS or not frame or frame.is_passing:
        return ""
    if frame.topic:
        return BACKGROUND if clause.is_past or clause.has_ceased else frame.topic
    is_lasting = intent == STATEMENT or role("habit").within(frame.between)
    return OTHER if is_lasting and len(content_words(frame.rest)) >= LEAST_CONTENT_WORDS else ""


def _is_worth_keeping(clause: Clause, is_asked: bool, is_first: bool) -> bool:
    """Whether it may be a statement, which chat writes with no "aku" as often as with one."""
    # With nothing before it, "not a fan of …" contrasts nothing.
    if not (clause.mood is Mood.TELLS or (clause.mood is Mood.CONTRASTS and is_first)):
        return False
    if clause.frame and clause.frame.is_passing:
        return False
    size = len(content_words(clause.words))
    return size >= LEAST_CONTENT_WORDS or (size == 1 and len(clause.words) > 1 and not is_asked)


def _stated_figure(clause: Clause) -> Words:
    """The figure that a question states: "ctr iklanku 0,5%" of "ctr iklanku 0,5% jelek ga?"."""
    words = clause.words
    figures = [place for place, word in enumerate(words) if NUMBER in word.forms]
    if clause.mood is not Mood.ASKS or not figures:
        return ()
    end = skip_phrases(words, Phrases(UNIT), figures[-1] + 1)
    is_own = role("me", "my").within(words[: figures[0]])
    # With nothing after it, the figure is what is asked: "aku lulus kuis 1 ga?"
    return (
        words[:end]
        if is_own and content_words(words[end:]) and not has_question(words[:end])
        else ()
    )


def _denials(clauses: list[Clause]) -> Iterator[Denial]:
    held = [c for c in clauses if c.frame and not (c.has_ceased or c.is_past or c.frame.is_negated)]
    affirmed = stems(tuple(word for part in held for word in part.words))
    is_change = _any_change(clauses)
    for clause in clauses:
        frame = clause.frame
        if clause.mood is Mood.CONTRASTS and (held or (is_change and not _any_asks(clauses))):
            denied, topic = content_words(clause.words), held[0].topic if held else ""
        elif frame and (clause.has_ceased or (clause.is_past and is_change)):
            denied, topic = content_words(frame.rest) or content_words(frame.cue), frame.topic
        elif frame and frame.topic and frame.is_negated:
            denied, topic = content_words(frame.rest), frame.topic
        else:
            continue
        if left := stems(denied) - affirmed:
            yield Denial(left, "" if topic == TOOL else topic)


def _candidate_of(message: str, words: Words) -> FactCandidate:
    start = words[min(skip_phrases(words, role("opening")), len(words) - 1)].start
    closing = _CLOSING.match(message, words[-1].end)
    end = closing.end() if closing else words[-1].end
    return FactCandidate(start, end, " ".join(message[start:end].split()))
