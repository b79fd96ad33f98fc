"""Find people's names in a text, also with what Indonesian attaches to their end."""

import re
from collections.abc import Callable, Iterable
from functools import cache
from itertools import takewhile

from text.terms import indonesian_root, is_stopword
from text.wordlists import roles, words

# Of a part of a name. Shorter ones are too often ordinary words.
SHORTEST_NAME = 3

_POSSESSIVE = "nya|ny|ku|mu|ne"
_PARTICLE = "lah|kah|tah|pun|kan|dong|donk|sih|deh|kok|nih|tuh|mah|lho|loh|aja"
_ENDING = rf"(?=(?i:(?:{_POSSESSIVE})?(?:{_PARTICLE}){{0,2}})(?![^\W_]))"
_BEFORE = re.compile(r"([^\W_]*)(?:(?<=\bn)\.)?[ :*_]*$")
_AFTER = re.compile(r"[ *_]*([^\W_]*)")
_NEARBY = 40  # characters


class NameFinder:
    """Tells people's names from the ordinary words that they may also be.

    For a student called Bulan, "aku bulan" and "Bulan mau tanya" name her, and "berapa bulan" (how
    many months) doesn't. `is_term` says whether two words go together, as "titik impas" (break-even
    point) do, so that they are not taken for Titik.
    """

    def __init__(self, names: Iterable[str], is_term: Callable[[str], bool] | None = None) -> None:
        known, self._is_term = set(names), is_term
        self.regex = f"(?i:{name_regex(known)})"
        self._names = {name.lower() for name in known}
        # Pandu writes a name as the account spells it, so there small letters tell nothing.
        self._uncapitalised = {name for name in known if name.islower()}

    def is_name(self, match: re.Match[str]) -> bool:
        """Whether a match of `regex` means the person."""
        typed, name = match[0], match[0].lower()
        head = match.string[max(match.start() - _NEARBY, 0) : match.start()]
        ending, tail = _split_word(match.string[match.end() : match.end() + _NEARBY])
        if ending and _is_word(name + ending.lower()):  # "istilah", for Isti
            return False
        before, after = _neighbour(_BEFORE, head), _neighbour(_AFTER, tail)
        cues = roles("name-cues")
        if not _is_word(name) or before in cues["introduces"] or self._names & {before, after}:
            return True
        if not ending and self._is_in_term(before, name, after):
            return False
        if name not in _everyday() and not typed.islower():  # also after a number: "19.00 Dina"
            return True
        if before.isdecimal() or before in cues["counts"]:
            return False
        if before and not typed.islower():
            return True
        if after[:1].isdecimal() or after in cues["points"]:
            return False
        if name not in _everyday() or name in self._uncapitalised or not typed.islower():
            return True
        is_subject = not before and (not after or after in cues["acts"])
        return is_subject or before in cues["presents"]

    def _is_in_term(self, before: str, name: str, after: str) -> bool:
        cues = roles("name-cues")
        pairs = (before, f"{before} {name}"), (after, f"{name} {after}")
        return any(
            self._is_term and other.isalpha() and not is_stopword(other) and self._is_term(pair)
            for other, pair in pairs
            if other not in cues["presents"] and other not in cues["acts"]
        )

    def sub(self, replacement: str, text: str) -> str:
        return re.sub(self.regex, lambda hit: replacement if self.is_name(hit) else hit[0], text)


def name_regex(names: Iterable[str]) -> str:
    """A regex for any of the names. In "Sitinya" it matches "Siti", and in "Sitiii2" all."""
    longest_first = sorted(set(filter(None, names)), key=lambda name: (-len(name), name))
    spelt = "|".join(map(_spelling, longest_first)) or "(?!)"
    return rf"(?<![^\W_])(?:{spelt})\d*{_ENDING}"


def names_and_parts(names: Iterable[str]) -> list[str]:
    """The names and addresses, and each word of a name."""
    whole = list(names)
    words = (word for name in whole if "@" not in name for word in re.findall(r"[^\W_]+", name))
    return [*whole, *(word for word in words if len(word) >= SHORTEST_NAME)]


def _spelling(name: str) -> str:
    # In Markdown any sign may have been escaped, and in chat the last letter is drawn out.
    return r"\\?".join(map(re.escape, name)) + "+" * name[-1].isalpha()


def _split_word(text: str) -> tuple[str, str]:
    """The letters that a text opens with, and the rest."""
    ending = "".join(takewhile(str.isalpha, text))
    return ending, text[len(ending) :]


def _neighbour(pattern: re.Pattern[str], text: str) -> str:
    """The next word on one side, or nothing where the clause ends."""
    found = pattern.search(text)
    return found[1].lower() if found else ""


def _is_word(word: str) -> bool:
    is_root = word.isascii() and word.isalpha() and indonesian_root(word) == word
    return is_root or is_stopword(word) or word in _everyday()


@cache
def _everyday() -> frozenset[str]:
    """Words so common that in small letters they are hardly a name, as "dewi" (goddess) is."""
    return words("everyday-names") | words("thesaurus") | words("stopwords-id")
