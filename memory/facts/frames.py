"""Whether a clause is about the one who wrote it, and on which topic."""

from dataclasses import dataclass, replace

from memory.facts.topics import BUSINESS, OTHER, Cue, ReplaceRule, Topic, cue_at, topics
from memory.facts.words import NUMBER, OWNER, Phrases, Words, content_words, role, skip_phrases

# "budget [iklan bulanan] saya", "my [monthly ad] budget"
MOST_MODIFIERS = 2
# "[sejak akhir tahun lalu] saya …"
LONGEST_LEAD = 4

_DWELLING, _PLATFORM = "@dwelling", "@platform"


@dataclass(frozen=True)
class Frame:
    """A clause in parts. "budget iklanku 2 juta": cue "budget", modifier "iklan", rest "2 juta"."""

    rest: Words
    topic: str = ""
    cue: Words = ()
    kind: Cue | None = None
    modifiers: Words = ()
    # What stands between the person and the cue.
    between: Words = ()
    # It says enough with nothing after its cue: "aku pemula", "aku punya warung".
    is_whole: bool = False
    is_passing: bool = False

    @property
    def is_negated(self) -> bool:
        return role("negation").within((*self.between, *self.cue))


def frame_of(words: Words, is_implied: bool = False) -> Frame | None:
    """Parse a clause, or None if it is not about the writer. `is_implied`: "aku" may be missing."""
    start = skip_phrases(words, _padding())
    if opened := cue_at(words, skip_phrases(words, role("opening")), Cue.OPENS):
        end = skip_phrases(words, role("opening")) + opened[1]
        return _refine(Frame(words[end:], opened[0].name, words[:end], Cue.OPENS))
    if role("my").at(words, start):
        return _refine(_english_possessive(words[start + 1 :]))
    for place in range(start, min(start + LONGEST_LEAD + 1, len(words))):
        if role("me", "us").at(words, place):
            if _is_subject(words, start, place):
                return _refine(_predicate(words[place + 1 :]))
            return _refine(_indonesian_possessive(words[start:place], words[place + 1 :]))
    # "…, jadi data analyst" may as well be what they hope for.
    if is_implied and not role("becoming").at(words):
        return _implied_frame(words[skip_phrases(words, role("opening")) :])
    return None


def _padding() -> Phrases:
    return role("opening", "light", "habit", "change", "also", "past")


def _is_subject(words: Words, start: int, place: int) -> bool:
    """Whether the pronoun is the subject. In "tetangga saya jualan kopi" the neighbour sells."""
    if OWNER in words[place].forms:
        return False
    return place == start or bool(role("leading").at(words, start))


def _implied_frame(words: Words) -> Frame | None:
    if (frame := _refine(_predicate(words))).topic:
        return frame if content_words(frame.cue) else None  # a bare "from …" tells nothing
    place = skip_phrases(words, _padding())
    owned = cue_at(words, place, Cue.HAS)
    if owned and owned[0].replaced is ReplaceRule.BY_AMOUNT:
        end = place + owned[1]
        frame = _refine(Frame(words[end:], owned[0].name, words[place:end], Cue.HAS))
    return frame if frame.topic else None


def _predicate(words: Words) -> Frame:
    skipped = role("light", "habit", "change", "also", "past", "ceased", "negation")
    place = 0
    while True:
        frame = _frame_at_cue(words, place)
        if role("passing").at(words, place) >= max(len(frame.cue) if frame else 0, 1):
            return Frame(words[place:], between=words[:place], is_passing=True)
        if frame:
            return replace(frame, between=words[:place])
        if not (length := skipped.at(words, place)):
            return Frame(words[place:], between=words[:place])
        place += length


def _frame_at_cue(words: Words, place: int) -> Frame | None:
    cued = [(found, kind) for kind in (Cue.DOES, Cue.IS) if (found := cue_at(words, place, kind))]
    if cued:
        (topic, length), kind = max(cued, key=lambda pair: pair[0][1])
        if not topic.needs_habit or role("habit", "ceased", "change").within(words[:place]):
            cue, rest = words[place : place + length], words[place + length :]
            return Frame(rest, topic.name, cue, kind, is_whole=kind is Cue.IS)
    if length := role("has").at(words, place):
        start = skip_phrases(words, role("light", "negation"), place + length)
        if owned := _owned_noun(words[start:]):
            topic, first, end = owned[0], start + owned[1], start + owned[2]
            cue, modifiers = words[first:end], words[place + length : first]
            return Frame(words[end:], topic.name, cue, Cue.HAS, modifiers, is_whole=True)
    return None


def _owned_noun(words: Words, takes_last: bool = False) -> tuple[Topic, int, int] | None:
    """Find the owned noun in the first few words. English puts it last: "my shop's customers"."""
    found = None
    for place in range(MOST_MODIFIERS + 1):
        if role("linking", "preposition").at(words, place):
            break
        if (noun := cue_at(words, place, Cue.HAS)) and place + noun[1] > (found[2] if found else 0):
            found = (noun[0], place, place + noun[1])
            if not takes_last:
                break
    return found


def _english_possessive(words: Words) -> Frame:
    if owned := _owned_noun(words, takes_last=True):
        topic, first, end = owned
        # "my target variable" is no target.
        if topic.names_whom or role("linking").at(words, end):
            return _possessive(topic, words[first:end], words[:first], words[end:])
    return Frame(words, is_passing=role("passing").within(words[: MOST_MODIFIERS + 1]))


def _indonesian_possessive(noun: Words, rest: Words) -> Frame:
    owned = cue_at(noun, 0, Cue.HAS)
    if owned and len(noun) - owned[1] <= MOST_MODIFIERS:
        return _possessive(owned[0], noun[: owned[1]], noun[owned[1] :], rest)
    return Frame((*noun, *rest), is_passing=role("passing", "reporting").within(noun))


def _possessive(topic: Topic, cue: Words, modifiers: Words, rest: Words) -> Frame:
    # "nama kucingku" and "my dog's name" are not the student's name.
    if topic.is_bare and content_words(modifiers):
        whose = cue_at(content_words(modifiers), 0, Cue.HAS)
        if not whose or not whose[0].names_whom:
            return Frame((*cue, *modifiers, *rest))
        topic, cue, modifiers = whose[0], modifiers, cue
    return Frame(rest, topic.name, cue, Cue.HAS, modifiers)


def _refine(frame: Frame) -> Frame:
    """Drop the topic of a cue that says nothing, and narrow a business's to one aspect."""
    if frame.topic == BUSINESS and not frame.is_whole:
        frame = _business_aspect(frame)
    if not frame.topic:
        return frame
    said, topic = content_words(frame.rest), topics()[frame.topic]
    has_number = any(NUMBER in w.forms for w in (*frame.modifiers, *frame.cue, *frame.rest))
    lacks_number = topic.replaced is ReplaceRule.BY_AMOUNT and not has_number
    if lacks_number or not (said or frame.is_whole):
        return Frame((*frame.cue, *frame.modifiers, *frame.rest), between=frame.between)
    # "aku tinggal di kos" doesn't take the place of a city.
    if said and all(_DWELLING in word.forms for word in said):
        return replace(frame, topic=OTHER)
    return frame


def _business_aspect(frame: Frame) -> Frame:
    rest, place = frame.rest, 0
    if role("light").at(frame.cue[-1:]):
        return frame  # "I run a small …"
    while not (side := cue_at(rest, place, Cue.OF_BUSINESS)):
        if not (length := role("light", "habit", "change", "also").at(rest, place)):
            return frame
        place += length
    if _PLATFORM in rest[place].forms and content_words(rest[place + 1 : place + 2]):
        return frame  # "I sell online courses"
    return replace(frame, topic=side[0].name, kind=Cue.OF_BUSINESS)
