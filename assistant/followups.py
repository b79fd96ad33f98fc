"""Tell whether a message leans on the one before it, and rewrite it to stand alone."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum, auto

from assistant.citations import without_marks
from assistant.subjects import (
    Subjects,
    content_words,
    is_content,
    is_verb,
    listed,
    ordinal,
    points,
)
from courses.api import indonesian_root, split_words, stem

LONGEST_FOLLOW_UP = 14  # words

_PRONOUNS = frozenset({"it", "they", "them"})
_DEFINITION = re.compile(r"apa (?:itu|arti|yang dimaksud) .+|(?:kalau .+|.+ itu(?: seperti)?) apa")
_VERB_AND_OBJECT = re.compile(r"\bcara \w+ (?!bagaimana)\w+")
_HALF_A_COMPARISON = re.compile(
    r"^(?:apa )?perbedaan(?:nya)? (?:apa )?(?:sama|dengan)\b|^dibanding"
)
_SWAP = re.compile(
    r"(?:(?:bagaimana )?kalau|bagaimana dengan|(?:what|how) about)"
    r"(?: (?:yang|untuk|buat|di|pada|pakai|mau|a|an|the|for|in))*"
    r" (?P<new>\S+(?: \S+){0,2}?)(?: (?:itu|sendiri|bagaimana|berapa|caranya|sama|juga))*"
)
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
    if not own and _PRONOUNS.isdisjoint(words[3:]):
        return Rewrite(Lean.MORE, _more(line, before), before.topic)
    has_pointer = any(map(points, own)) or not listed("pointing").isdisjoint(words)
    if _DEFINITION.fullmatch(line) and not has_pointer:
        return alone
    if (swap := _SWAP.fullmatch(line)) and not any(map(points, own)):
        return _swapped(swap["new"], before, subjects, likeness)
    joined = _with_topic(text, before.topic)
    if _leaves_subject_unsaid(words, subjects):
        return Rewrite(Lean.POINTS, joined, before.topic, own)
    if len(own) > 3 or any(map(subjects.names_one, own)) or _VERB_AND_OBJECT.search(line):
        return alone
    is_yes_or_no = words[-1] == "tidak" and len(own) == 1
    return Rewrite(Lean.POINTS if is_yes_or_no else Lean.MAYBE, joined, before.topic, own)


def _leaves_subject_unsaid(words: list[str], subjects: Subjects) -> bool:
    if words[0] in listed("opening") or _HALF_A_COMPARISON.search(" ".join(words)):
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
    said = set(map(stem, split_words(text)))
    if not (topic := " ".join(word for word in topic.split() if stem(word) not in said)):
        return text
    for match in re.finditer(r"\w+", text):
        word = match[0].lower()
        if points(word) or word == "nya" or word in _PRONOUNS:
            kept = "" if word in _PRONOUNS else word.removesuffix("nya")
            return text[: match.start()] + f"{kept} {topic}".strip() + text[match.end() :]
    tail = next(_ASKING_TAIL.finditer(text))
    return f"{text[: tail.start()]} {topic}{tail[0]}".strip()


def _more(line: str, before: Exchange) -> str:
    stems = set(map(stem, line.split()))
    if stems & {"contoh", "misal", "kode"}:
        return " ".join(["contoh", *content_words(before.question)])
    if stems & {"exampl", "code"}:
        return " ".join(["example", *content_words(before.question)])
    asks_anew = stems & {"cara", "guna", "pakai", "buat", "beda", "penting", "kapan", "how", "use"}
    return _with_topic(line, before.topic) if asks_anew and "lain" not in stems else before.question


def _swapped(new: str, before: Exchange, subjects: Subjects, likeness: Likeness) -> Rewrite:
    """Put the new words in place of the word of the last question that is most like them."""
    own = tuple(content_words(new))
    is_subject = any(map(subjects.names_one, own))

    def fit(word: str) -> float:
        same_role = subjects.names_one(word) == is_subject and is_verb(word) == is_verb(new)
        both_titles = word in subjects.title_words and not subjects.title_words.isdisjoint(own)
        return likeness(word, new) + 0.3 * same_role + 0.3 * both_titles

    replaceable = [word for word in content_words(before.question)[-12:] if word not in own]
    old = max(replaceable, key=fit, default=None)
    if old is None or (not is_subject and old in before.topic.split()):
        return Rewrite(Lean.SWAPS, f"{new} {before.topic}", before.topic, own)
    question = " ".join(new if word == old else word for word in split_words(before.question))
    topic = subjects.topic_of(new) if is_subject else before.topic
    return Rewrite(Lean.SWAPS, question, topic, own)


def _picked(line: str, before: Exchange, subjects: Subjects) -> Rewrite | None:
    for match in _ORDINAL.finditer(line):
        number = ordinal(match["which"])
        rest = f"{line[: match.start()]} {line[match.end() :]}".split()
        if number is None or any(map(subjects.names_one, rest)):
            continue
        choices = _choices(before)
        if number > len(choices) or not choices:
            return None
        # An item's name comes before its explanation.
        name = " ".join(split_words(_ITEM_NAME_END.split(choices[number - 1])[0])[:8])
        asked = [word for word in rest if is_content(word) or stem(word) == "contoh"]
        was_asked = name in " ".join(split_words(before.question))
        question = " ".join([*asked, name, *([] if was_asked else [before.topic])])
        return Rewrite(Lean.PICKS, question, name)
    return None


def _choices(before: Exchange) -> list[str]:
    """The list in the last answer, or else the things that its question or first line named."""
    answer = _CODE_BLOCK.sub("", without_marks(before.answer))
    if len(items := _LIST_ITEM.findall(answer)) > 1:
        return items
    named_in_answer = re.split(r": | yaitu ", answer.partition("\n")[0], maxsplit=1)[1:]
    for text in (before.question, *named_in_answer):
        parts = [" ".join(content_words(part)) for part in _AND.split(text.partition(". ")[0])]
        if len(named := [part for part in parts if part]) > 1:
            return named
    return []
