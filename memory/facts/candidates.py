"""What a message tells about its writer, with no model. When in doubt, it is no fact."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from memory.facts.clauses import Clause, Mood, asks, sentences_in
from memory.facts.pasted import own_part
from memory.facts.topics import BACKGROUND, OTHER, TOOL
from memory.facts.words import NUMBER, UNIT, Phrases, Words, after, content, role, stems, words_of
from memory.models import LONGEST_STATEMENT

MOST_FACTS, MOST_OTHERS = 10, 6
LEAST_CONTENT_WORDS = 2

# Kinds of message, as `Turn.intent` has them.
STATEMENT, FEEDBACK, DISTRESS, FORGET = "statement", "feedback", "distress", "forget"
OWN_WORK = frozenset({"apply", "draft", FEEDBACK, "calculate"})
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
    """That something doesn't hold, or no longer does."""

    stems: frozenset[str]
    topic: str = ""


@dataclass(frozen=True)
class MessageFacts:
    told: tuple[FactCandidate, ...] = ()
    denials: tuple[Denial, ...] = ()


def extract_candidates(message: str, intent: str = "") -> MessageFacts:
    """The clauses that have the form of a statement. `keeping` sifts them by their meaning."""
    if intent in (DISTRESS, FORGET):
        return MessageFacts()
    text = own_part(message, wants_feedback=intent == FEEDBACK)
    is_ad = intent == FEEDBACK or _hawks(text)
    sentences = list(sentences_in(text, is_implied=intent in _ABOUT_THEM and not is_ad))
    told, is_change = [], False
    denials: list[Denial] = []
    for clauses in sentences:
        if is_ad and _is_copy(tuple(word for each in clauses for word in each.words)):
            continue
        denials += _denials(clauses)
        for each in _told(message, _joined(clauses, intent), intent):
            told.append(replace(each, is_change=each.is_change or is_change))
        # "Ralat." is said of what follows it.
        is_change = all(not content(c.words) and role("change").within(c.words) for c in clauses)
    facts = [each for each in told if each.topic][:MOST_FACTS]
    others = [each for each in told if not each.topic]
    return MessageFacts((*facts, *others[:MOST_OTHERS]), tuple(denials))


def is_secret(text: str) -> bool:
    return bool(_PRIVATE.search(text)) or role("secret").within(words_of(text))


def tells_of_change(text: str) -> bool:
    return role("change", "altered").within(words_of(text))


def _hawks(text: str) -> bool:
    return bool(_HASHTAG.search(text)) or role("hawking").within(words_of(text))


def _is_copy(words: Words) -> bool:
    """Beside an advertisement, only a plain "aku" is the student."""
    is_asking = role("asking", "asking_first").within(words)
    return not role("me", "my").within(words) or (role("hawking").within(words) and not is_asking)


def _joined(clauses: list[Clause], intent: str) -> list[Clause]:
    """What is no plain fact stays with its neighbour: apart, neither may say what it is about."""
    joined: list[Clause] = []
    is_as_for = not _asks(clauses) and role("as_for").at(clauses[0].words)
    for each in clauses:
        clause = Clause(each.words, Mood.TELLS) if is_as_for else each
        last = joined[-1] if joined else None
        if last and _is_loose(last, intent) and _is_loose(clause, intent):
            words = (*last.words, *clause.words)
            if words[-1].end - words[0].start <= LONGEST_STATEMENT:
                clause = replace(joined.pop(), words=words)
        joined.append(clause)
    return joined


def _asks(clauses: list[Clause]) -> bool:
    return any(each.mood is Mood.ASKS for each in clauses)


def _is_loose(clause: Clause, intent: str) -> bool:
    is_over = clause.has_ceased or clause.is_past
    return clause.mood is Mood.TELLS and not (_topic_of(clause, intent) or is_over)


def _told(message: str, clauses: list[Clause], intent: str) -> Iterator[FactCandidate]:
    ended = next((e for e in clauses if e.has_ceased or (e.is_past and _changes(clauses))), None)
    is_change = bool(ended) or any(
        role("change").within(each.words) and not content(each.words) for each in clauses
    )
    later = clauses[clauses.index(ended) + 1 :] if ended else []
    successor = next((each for each in later if each.mood is Mood.TELLS), None)
    for clause in clauses:
        words, topic = clause.words, _topic_of(clause, intent)
        if clause is ended and successor and (successor.topic or _leans_back(successor)):
            continue  # what ended is not kept beside what took its place
        if ended and clause is successor and _leans_back(clause):
            words, topic = (*ended.words, *words), ended.topic or OTHER
        figure = _figure_told(clause)
        if figure or topic or _is_worth_keeping(clause, _asks(clauses), clause is clauses[0]):
            told = _cut(message, figure or words)
            if len(told.text) <= LONGEST_STATEMENT and not is_secret(told.text):
                changed = is_change or role("change").within(words)
                yield replace(told, topic=topic, is_change=changed)


def _changes(clauses: list[Clause]) -> bool:
    return any(role("change").within(each.words) for each in clauses if not each.is_past)


def _leans_back(clause: Clause) -> bool:
    """ "…, sekarang baju" and "…, pindah ke minuman" don't say what they are about."""
    start = after(clause.words, role("opening", "light"))
    switches = role("switch").within(clause.words[start : start + 3])
    return role("change").within(clause.words) and (not clause.topic or switches)


def _topic_of(clause: Clause, intent: str) -> str:
    frame = clause.frame
    if clause.mood is not Mood.TELLS or not frame or frame.is_passing:
        return ""
    if frame.topic:
        return BACKGROUND if clause.is_past or clause.has_ceased else frame.topic
    is_lasting = intent == STATEMENT or role("habit").within(frame.between)
    return OTHER if is_lasting and len(content(frame.rest)) >= LEAST_CONTENT_WORDS else ""


def _is_worth_keeping(clause: Clause, is_asked: bool, is_first: bool) -> bool:
    """Whether it may be a statement, which chat writes with no "aku" as often as with one."""
    # With nothing before it, "not a fan of …" contrasts nothing.
    if not (clause.mood is Mood.TELLS or (clause.mood is Mood.CONTRASTS and is_first)):
        return False
    if clause.frame and clause.frame.is_passing:
        return False
    size = len(content(clause.words))
    return size >= LEAST_CONTENT_WORDS or (size == 1 and len(clause.words) > 1 and not is_asked)


def _figure_told(clause: Clause) -> Words:
    """What a question tells on its way: "ctr iklanku 0,5%" of "ctr iklanku 0,5% jelek ga?"."""
    words = clause.words
    figures = [place for place, word in enumerate(words) if NUMBER in word.forms]
    if clause.mood is not Mood.ASKS or not figures:
        return ()
    end = after(words, Phrases(UNIT), figures[-1] + 1)
    is_own = role("me", "my").within(words[: figures[0]])
    # With nothing after it, the figure is what is asked: "aku lulus kuis 1 ga?"
    return words[:end] if is_own and content(words[end:]) and not asks(words[:end]) else ()


def _denials(clauses: list[Clause]) -> Iterator[Denial]:
    held = [e for e in clauses if e.frame and not (e.has_ceased or e.is_past or e.frame.is_negated)]
    affirmed = stems(tuple(word for each in held for word in each.words))
    for clause in clauses:
        frame = clause.frame
        if clause.mood is Mood.CONTRASTS and (held or (_changes(clauses) and not _asks(clauses))):
            denied, topic = content(clause.words), held[0].topic if held else ""
        elif frame and (clause.has_ceased or (clause.is_past and _changes(clauses))):
            denied, topic = content(frame.rest) or content(frame.cue), frame.topic
        elif frame and frame.topic and frame.is_negated:
            denied, topic = content(frame.rest), frame.topic
        else:
            continue
        if left := stems(denied) - affirmed:
            yield Denial(left, "" if topic == TOOL else topic)


def _cut(message: str, words: Words) -> FactCandidate:
    start = words[min(after(words, role("opening")), len(words) - 1)].start
    closing = _CLOSING.match(message, words[-1].end)
    end = closing.end() if closing else words[-1].end
    return FactCandidate(start, end, " ".join(message[start:end].split()))
