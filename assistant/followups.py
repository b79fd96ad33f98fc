"""Tell whether a message leans on the one before it, and rewrite it to stand alone."""

import re
from collections.abc import Callable, Set
from dataclasses import dataclass
from enum import Enum, auto
from functools import cache
from importlib.resources import files
from typing import Any

import yaml

from assistant.citations import without_marks
from courses.api import indonesian_root, is_stopword, split_words, stem

LONGEST_FOLLOW_UP = 14  # words
LONGEST_TOPIC = 4

_SWAP = re.compile(
    r"(?:(?:bagaimana )?kalau|bagaimana dengan|(?:what|how) about)(?: (?:yang|untuk|buat|di|pada|pakai|a|an|the|for|in))*"
    r" (?P<new>\S+(?: \S+){0,2}?)(?: (?:itu|sendiri|bagaimana|berapa|caranya|sama|juga))*"
)
_HALF_A_COMPARISON = re.compile(r"\bperbedaan(?:nya)? (?:apa )?(?:sama|dengan)\b|^(?:di)?banding")
_DEFINITION = re.compile(r"apa (?:itu|arti|yang dimaksud) .+|(?:kalau .+|.+ itu(?: seperti)?) apa")
_VERB_AND_OBJECT = re.compile(r"\bcara \w+ (?!bagaimana)\w+")
_PRONOUNS = frozenset({"it", "they", "them"})
_ORDINAL = re.compile(
    r"\b(?:(?:yang|poin|tahap|langkah|cara|bagian|the) )+(?:(?:ke|nomor|no|number) )?(?P<which>\w+)(?: one| step| point)?"
    r"|\b(?:nomor|no|number|poin|point) (?P<number>\d)\b"
)
_LIST_ITEM = re.compile(r"^(?:[-*+]|\d+[.)]) +(.+)$", re.MULTILINE)
_CODE_BLOCK = re.compile(r"```.*?```", re.DOTALL)
_AND = re.compile(r",|\b(?:dan|sama|atau|dengan|vs|and|or)\b")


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


@dataclass(frozen=True)
class Subjects:
    """Tells a course's subjects ("tuple", "ROAS", "harga") from what is asked about them."""

    title_words: Set[str]

    def names_one(self, word: str) -> bool:
        if not _is_content(word) or _points(word) or word.isdigit():
            return False
        is_borrowed_verb = (
            re.match(r"(?:di|nge|meng|mem|men)\w{4}", word) and word not in self.title_words
        )
        return word in self.title_words or not (indonesian_root(word) or is_borrowed_verb)

    def topic_of(self, text: str) -> str:
        words = [word.removesuffix("nya") for word in split_words(text) if _is_content(word)]
        named = [word for word in words if self.names_one(word)]
        # Among few words, all matter: "biaya iklan" is not "iklan".
        chosen = words if len(words) <= 2 and not any(map(_is_verb, words)) else named or words
        return " ".join(list(dict.fromkeys(chosen))[-LONGEST_TOPIC:])


def rewrite(
    text: str, before: Exchange | None, subjects: Subjects, likeness: Callable[[str, str], float]
) -> Rewrite:
    """`likeness` says how alike two words are in meaning."""
    alone = Rewrite(Lean.NONE, text, subjects.topic_of(text))
    words = split_words(text)
    if before is None or len(words) > LONGEST_FOLLOW_UP:
        return alone
    while len(words) > 1 and words[0] in _listed("joining"):
        words = words[1:]
    line = " ".join(words)
    own = tuple(word for word in words if _is_content(word))
    if picked := _picked(line, before, subjects):
        return picked
    if (
        _DEFINITION.fullmatch(line)
        and own
        and not any(map(_points, own))
        and _listed("pointing").isdisjoint(words)
    ):
        return alone
    if not own and _PRONOUNS.isdisjoint(words[3:]):
        return Rewrite(Lean.MORE, _more(words, before), before.topic)
    if (swap := _SWAP.fullmatch(line)) and not any(map(_points, split_words(swap["new"]))):
        return _swapped(swap["new"], before, subjects, likeness)
    topic = " ".join(word for word in before.topic.split() if stem(word) not in map(stem, words))
    joined = _with_topic(text, topic)
    if _leaves_subject_unsaid(words, subjects):
        return Rewrite(Lean.POINTS, joined, before.topic, own)
    if (
        len(own) <= 3
        and not any(map(subjects.names_one, own))
        and not _VERB_AND_OBJECT.search(line)
    ):
        is_yes_or_no = words[-1] == "tidak" and len(own) == 1
        return Rewrite(Lean.POINTS if is_yes_or_no else Lean.MAYBE, joined, before.topic, own)
    return alone


def _with_topic(text: str, topic: str) -> str:
    """The topic takes the place of what pointed to it: "menghitungnya" becomes "menghitung ROAS"."""
    for match in re.finditer(r"\w+", text) if topic else []:
        word = match[0].lower()
        if _points(word) or word in _PRONOUNS:
            named = f"{word.removesuffix('nya')} {topic}" if _points(word) else topic
            return text[: match.start()] + named + text[match.end() :]
    asking = re.search(r"(?: (?:itu|apa|bagaimana|berapa|tidak|kapan))*[?.! ]*$", text)
    assert asking is not None
    return f"{text[: asking.start()]} {topic}{asking[0]}".strip()


def _more(words: list[str], before: Exchange) -> str:
    stems = set(map(stem, words))
    if stems & {"contoh", "misal", "kode", "exampl", "code"}:
        is_english = stems & {"exampl", "code"}
        return f"{'example' if is_english else 'contoh'} {_without_asking(before.question)}"
    if stems & {"cara", "guna", "pakai", "buat", "beda", "penting", "kapan", "how", "use"}:
        return before.question if "lain" in stems else _with_topic(" ".join(words), before.topic)
    return before.question


def _leaves_subject_unsaid(words: list[str], subjects: Subjects) -> bool:
    if words[0] in _listed("opening") or _HALF_A_COMPARISON.search(" ".join(words)):
        return True
    for word, following in zip(words, [*words[1:], ""], strict=True):
        if word in _listed("pointing") or (word in ("that", "this") and not _is_content(following)):
            return True
        if _points(word) and (_is_content(word) or sum(map(_is_content, words)) < 2):
            # In "rumusnya CPC apa", the suffix points forward.
            return not (following and subjects.names_one(following))
        if subjects.names_one(word) and indonesian_root(words[0]):
            return words[-1] in ("juga", "tadi", "tersebut")
    return False


def _swapped(
    new: str, before: Exchange, subjects: Subjects, likeness: Callable[[str, str], float]
) -> Rewrite:
    """Put the new words in place of the word of the last question that is most like them."""
    words = split_words(before.question)
    own = tuple(word for word in new.split() if _is_content(word))
    is_subject = any(map(subjects.names_one, own))

    def fit(word: str) -> float:
        same_role = subjects.names_one(word) == is_subject and _is_verb(word) == _is_verb(new)
        both_titles = word in subjects.title_words and bool(subjects.title_words & set(own))
        return likeness(word, new) + 0.3 * same_role + 0.3 * both_titles

    replaceable = [word for word in words if _is_content(word) and word not in own]
    old = max(replaceable, key=fit, default=None)
    if old is None or (not is_subject and old in before.topic.split()):
        return Rewrite(Lean.SWAPS, f"{before.question.rstrip('?')} {new}", before.topic, own)
    question = " ".join(new if word == old else word for word in words)
    return Rewrite(
        Lean.SWAPS, question, subjects.topic_of(new) if is_subject else before.topic, own
    )


def _picked(line: str, before: Exchange, subjects: Subjects) -> Rewrite | None:
    for match in _ORDINAL.finditer(line):
        which = match["which"] or match["number"]
        number = int(which) if which.isdecimal() and len(which) == 1 else _ordinals().get(which)
        rest = f"{line[: match.start()]} {line[match.end() :]}".split()
        if number is None or any(map(subjects.names_one, rest)):
            continue
        choices = _choices(before)
        if number > len(choices) or not choices:
            return Rewrite(Lean.MORE, before.question, before.topic)
        # An item's name comes before its explanation.
        name = re.split(
            r"(?<=\w)[,;.] |(?<=\w): (?=[a-z])| (?:adalah|yaitu|is) ", choices[number - 1]
        )[0]
        name = " ".join(split_words(name)[:8])
        asked = " ".join(word for word in rest if _is_content(word) or stem(word) == "contoh")
        is_item = name not in " ".join(split_words(before.question))
        question = f"{asked} {name} {before.topic if is_item else ''}".strip()
        return Rewrite(Lean.PICKS, question, name)
    return None


def _choices(before: Exchange) -> list[str]:
    """The list in the last answer, or else the things that its question or first line named."""
    answer = _CODE_BLOCK.sub("", without_marks(before.answer))
    if len(items := _LIST_ITEM.findall(answer)) > 1:
        return items
    named_in_answer = re.split(r": | yaitu ", answer.partition("\n")[0], maxsplit=1)[1:]
    for text in (before.question, *named_in_answer):
        parts = [_without_asking(part) for part in _AND.split(text.partition(". ")[0])]
        if len(named := [part for part in parts if part]) > 1:
            return named
    return []


def _without_asking(text: str) -> str:
    return " ".join(word for word in split_words(text) if _is_content(word))


def _is_content(word: str) -> bool:
    bare = word.removesuffix("nya")
    skipped = _listed("about") | _listed("pointing") | _listed("not_pointing")
    return bool(word) and not (is_stopword(word) or word in skipped or bare in skipped)


def _points(word: str) -> bool:
    return len(word) > 5 and word.endswith("nya") and word not in _listed("not_pointing")


def _is_verb(word: str) -> bool:
    return word.startswith(("me", "di", "ber")) and indonesian_root(word) not in (None, word)


@cache
def _listed(name: str) -> frozenset[str]:
    return frozenset(_data()[name])


@cache
def _ordinals() -> dict[str, int]:
    return {word: number for number, names in _data()["ordinals"].items() for word in names}


@cache
def _data() -> dict[str, Any]:
    return yaml.safe_load((files("assistant") / "data" / "followups.yml").read_bytes())
