"""Tell whether a message leans on the one before it, and rewrite it to stand alone."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum, auto
from itertools import pairwise, takewhile

from assistant.replies.citations import without_marks
from assistant.understand.subjects import (
    Subjects,
    acts,
    content_words,
    defined_in,
    is_content,
    is_verb,
    listed,
    ordinal,
    points,
)
from courses.api import indonesian_root, split_words, stem

LONGEST_FOLLOW_UP = 14  # words
# How alike an ordinary word must be to one of the topic to replace it: "kecil" and "besar".
LEAST_LIKENESS = 0.5

_PRONOUNS = frozenset({"it", "they", "them"})
_DEFINITION = re.compile(r"apa (?:itu|arti|yang dimaksud) .+|(?:kalau .+|.+ itu(?: seperti)?) apa")
_VERB_AND_OBJECT = re.compile(r"\bcara \w+ (?!bagaimana)\w+")
_HALF_A_COMPARISON = re.compile(
    r"^(?:apa )?perbedaan(?:nya)? (?:apa )?(?:sama|dengan)\b|^dibanding"
)
_SWAP = re.compile(
    r"(?:(?:bagaimana )?kalau|bagaimana dengan|(?:what|how) about)"
    r"(?P<link>(?: (?:yang|untuk|buat|di|pada|pakai|mau|a|an|the|for|in))*)"
    r" (?P<new>\S+(?: \S+){0,2}?)(?: (?:itu|sendiri|bagaimana|berapa|caranya|sama|juga))*"
)
_SUFFIX_APART = re.compile(r"(?<=\w{3})[- ]nya\b")
_THE_PART = re.compile(r"(?:what|which|where|how)(?: \w+){1,2} the \w+(?: \w+)?")
_CHANGE = re.compile(r"\b(\w+)( (?:jadi|menjadi|ke) )(\w+)")
_ORDINAL = re.compile(
    r"\b(?:(?:yang|poin|tahap|langkah|cara|bagian|nomor|no|ke|the|number|point|step) )+"
    r"(?P<which>\w+)(?: one| step| point)?"
)
_ASKING_TAIL = re.compile(r"(?: (?:itu|apa|bagaimana|berapa|tidak|kapan))*[?.! ]*$")
_LIST_ITEM = re.compile(r"^(?:[-*+]|\d+[.)]) +(.+)$", re.MULTILINE)
_ITEM_NAME_END = re.compile(r"(?<=\w)[,;.] |(?<=\w): (?=[a-z])| (?:adalah|yaitu|is) ")
_CODE_BLOCK = re.compile(r"```.*?```", re.DOTALL)
_AND = re.compile(r",|\b(?:dan|sama|atau|dengan|vs|and|or)\b")

Likeness = Callable[[str, str], float]


class Lean(Enum):
    NONE = auto()
    MAYBE = auto()  # it names no subject, but nothing in it points back
    POINTS = auto()  # "cara menghapusnya?"
    MORE = auto()  # "contohnya?", "jelaskan lagi"
    SWAPS = auto()  # "kalau tuple?"
    PICKS = auto()  # "yang kedua bagaimana?"


@dataclass(frozen=True)
class Exchange:
    """The question before, as it stood alone, what it was about, and its answer."""

    question: str
    topic: str
    answer: str = ""


@dataclass(frozen=True)
class Rewrite:
    lean: Lean
    question: str
    topic: str
    # What the message itself asks about. Evidence that fits only the old topic doesn't answer it.
    own_words: tuple[str, ...] = ()

    @property
    def needs_topic(self) -> bool:
        """Whether it asks nothing by itself, as "bayar tidak?" and "cara menghapusnya?" do."""
        return self.lean is Lean.POINTS and all(acts(word, "cara") for word in self.own_words)


def rewrite(text: str, before: Exchange | None, subjects: Subjects, likeness: Likeness) -> Rewrite:
    """`text` is in standard spelling. `likeness` says how alike two words are in meaning."""
    alone = Rewrite(Lean.NONE, text, subjects.topic_of(text))
    words = split_words(text)
    if before is None or not 0 < len(words) <= LONGEST_FOLLOW_UP:
        return alone
    while len(words) > 1 and words[0] in listed("joining"):
        words = words[1:]
    line, own = " ".join(words), tuple(filter(is_content, words))
    if picked := _picked(line, before, subjects):
        return picked
    if not own and "balik" in map(stem, words) and _CHANGE.search(before.question):
        return Rewrite(Lean.SWAPS, _CHANGE.sub(r"\3\2\1", before.question, 1), before.topic)
    if not own and _PRONOUNS.isdisjoint(words[3:]):
        return Rewrite(Lean.MORE, _more(line, before), before.topic)
    has_pointer = any(map(points, own)) or not listed("pointing").isdisjoint(words)
    if _DEFINITION.fullmatch(line) and not has_pointer:
        return alone
    if (swap := _SWAP.fullmatch(line)) and not any(map(points, own)):
        return _swapped(swap["new"], "yang" in swap["link"], before, subjects, likeness)
    if (lean := _lean_of(words, own, subjects)) is Lean.NONE:
        return alone
    return Rewrite(lean, _with_topic(text, before.topic), before.topic, own)


def _lean_of(words: list[str], own: tuple[str, ...], subjects: Subjects) -> Lean:
    line = " ".join(words)
    if _leaves_subject_unsaid(words, subjects):
        return Lean.MAYBE if _may_bring_subject(words) else Lean.POINTS
    if any(map(subjects.names_one, own)):
        # "Cara generate-nya" and "what are the signs?" name only a part of something.
        is_part = _SUFFIX_APART.search(line) or _THE_PART.fullmatch(line)
        return Lean.MAYBE if is_part and subjects.title_words.isdisjoint(own) else Lean.NONE
    if len(own) > 3 or _VERB_AND_OBJECT.search(line):
        return Lean.NONE
    return Lean.POINTS if words[-1] == "tidak" and len(own) == 1 else Lean.MAYBE


def _may_bring_subject(words: list[str]) -> bool:
    """In "harga jual menentukannya bagaimana", the suffix points at the message's own words."""
    return any(
        points(word) and acts(word, before) and is_content(before) and not is_verb(before)
        for before, word in pairwise(words)
    )


def _leaves_subject_unsaid(words: list[str], subjects: Subjects) -> bool:
    if words[0] in listed("opening") or _HALF_A_COMPARISON.search(" ".join(words)):
        return True
    if "it" in words[:2] or "them" in words[:2]:  # "read it back"
        return True
    says_little = sum(map(is_content, words)) < 2
    for word, following in zip(words, [*words[1:], ""], strict=True):
        if word in listed("pointing") or (word in ("that", "this") and not is_content(following)):
            return True
        if points(word) and (is_content(word) or says_little):
            # In "rumusnya CPC apa", the suffix points forward.
            return not subjects.names_one(following)
        # Every English word looks like a subject, but English keeps its pronouns.
        if subjects.names_one(word) and (indonesian_root(words[0]) or word == words[0]):
            return words[-1] in ("juga", "tadi", "tersebut") and word != words[0]
    return False


def _with_topic(text: str, topic: str) -> str:
    """The topic takes the place of its pointer: "menghitungnya" becomes "menghitung ROAS"."""
    if half := _HALF_A_COMPARISON.search(" ".join(split_words(text))):
        other = content_words(half.string[half.end() :])
        return " ".join(["apa perbedaan", topic, "dengan", *other])
    said = set(map(stem, split_words(text)))
    if not (topic := " ".join(word for word in topic.split() if stem(word) not in said)):
        return text
    for match in re.finditer(r"\w+", text):
        word = match[0].lower()
        if points(word) or word == "nya" or word in _PRONOUNS:
            kept = "" if word in _PRONOUNS else word.removesuffix("nya")
            start = re.sub("-$", " ", text[: match.start()])
            return start + f"{kept} {topic}".strip() + text[match.end() :]
    tail = next(_ASKING_TAIL.finditer(text))
    return f"{text[: tail.start()]} {topic}{tail[0]}".strip()


def _more(line: str, before: Exchange) -> str:
    stems = set(map(stem, line.split()))
    if stems & {"contoh", "misal", "kode"}:
        return " ".join(["contoh", *_asked_about(before)])
    if stems & {"exampl", "code"}:
        return " ".join(["example", *_asked_about(before)])
    if stems & {"kenapa", "mengapa", "why"} and len(stems) <= 2:
        return " ".join([line, *_asked_about(before)])
    asks_anew = stems & listed("asking_anew")
    return _with_topic(line, before.topic) if asks_anew and "lain" not in stems else before.question


def _asked_about(before: Exchange) -> list[str]:
    is_definition = defined_in(before.question) and before.topic
    return before.topic.split() if is_definition else content_words(before.question)


def _swapped(
    new: str, is_attribute: bool, before: Exchange, subjects: Subjects, likeness: Likeness
) -> Rewrite:
    """Ask the last question again, with the new words in it."""
    own, topic = tuple(content_words(new)), before.topic.split()
    is_subject = any(map(subjects.names_one, own))
    if is_attribute and len(topic) > 1 and len(new.split()) == 1 and not is_verb(new):
        old, is_subject = topic[-1], False  # "yang panas", after "audiens dingin"
    elif is_subject and topic and defined_in(before.question) == before.topic:
        old = before.topic
    elif not (old := _most_like(new, before, subjects, likeness)):
        return Rewrite(Lean.SWAPS, f"{new} {before.topic}", before.topic, own)
    about = subjects.topic_of(new) if is_subject else _replaced(before.topic, old, new)
    return Rewrite(Lean.SWAPS, _replaced(before.question, old, new), about, own)


def _most_like(new: str, before: Exchange, subjects: Subjects, likeness: Likeness) -> str:
    """The word of the last question that the new words stand in for, if any."""
    own, asked = content_words(new), split_words(before.question)
    is_subject = any(map(subjects.names_one, own))
    is_action = is_verb(new) or (not is_subject and new.startswith(("di", "nge")))
    verbs = {word for earlier, word in pairwise(["", *asked]) if acts(word, earlier)}

    def fit(word: str) -> float:
        is_alike = is_action or subjects.names_one(word) == is_subject
        same_role = is_alike and (word in verbs) == is_action
        both_titles = word in subjects.title_words and not subjects.title_words.isdisjoint(own)
        return likeness(word, new) + 0.3 * same_role + 0.3 * both_titles

    replaceable = [word for word in content_words(before.question)[-12:] if word not in own]
    old = max(replaceable, key=fit, default="") if own else ""
    takes_topic = old in before.topic.split() and not is_subject
    return "" if takes_topic and likeness(old, own[0]) < LEAST_LIKENESS else old


def _replaced(text: str, old: str, new: str) -> str:
    words = f" {' '.join(split_words(text))} ".replace(f" {old} ", f" {new} ").split()
    return " ".join(dict.fromkeys(words))


def _picked(line: str, before: Exchange, subjects: Subjects) -> Rewrite | None:
    for match in _ORDINAL.finditer(line):
        number = ordinal(match["which"])
        rest = f"{line[: match.start()]} {line[match.end() :]}".split()
        if number is None or any(map(subjects.names_one, rest)):
            continue
        choices, is_bare = _choices(before), not any(map(is_content, rest))
        if number > len(choices) or not choices:
            return Rewrite(Lean.MORE, before.question, before.topic) if is_bare else None
        # An item's name comes before its explanation.
        item = split_words(_ITEM_NAME_END.split(choices[number - 1])[0])
        name = " ".join([*item[:2], *takewhile(lambda word: not is_verb(word), item[2:8])])
        asked = [word for word in rest if is_content(word) or stem(word) == "contoh"]
        was_asked = name in " ".join(split_words(before.question))
        question = " ".join([*asked, name, *([] if was_asked else [before.topic])])
        return Rewrite(Lean.PICKS, question, name)
    return None


def _choices(before: Exchange) -> list[str]:
    """The list in the last answer, or else the things that its question or a line of it named."""
    answer = _CODE_BLOCK.sub("", without_marks(before.answer))
    if len(items := _LIST_ITEM.findall(answer)) > 1:
        return items
    named_in_answer = re.findall(r"(?:: | yaitu )(.+)", answer)
    for text in (before.question, *named_in_answer):
        parts = [" ".join(content_words(part)) for part in _AND.split(text.partition(". ")[0])]
        if len(named := [part for part in parts if part]) > 1:
            return named
    return []
