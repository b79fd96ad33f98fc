"""What the classifier sees of a message besides its meaning: words, themes, form and spellings."""

import re
from collections.abc import Iterator, Set
from functools import cache
from importlib.resources import files
from itertools import combinations, groupby, pairwise

import yaml

from assistant.understand.courtesies import without_courtesies
from text.clean import clean
from text.spelling import normalise
from text.terms import is_stopword, split_words, stem

THEMES = files("assistant.understand.intents") / "themes.yml"
MOST_WORDS = 40
PASTED_WORDS = 6
SIZES = (1, 2, 3, 4, 6)
# Marks the feature of a stem that is common in the examples.
STEM_PREFIX = "~"

# "cek captionku: …" is told by what comes before the colon, whatever the caption is about.
_PASTED = re.compile(r"(?<=[^\W\d]):\s+(.+)|[\"“]([^\"“”]+)[\"”]")
_NUMBER = re.compile(r"\d+(?:[.,]\d+)*")
_UNIT = re.compile(r"(?<=\d)(?=(?:rb|jt|k|ribu|juta)\b)")
_CLITIC = re.compile(r"^ku(?=\w{4})|(?<=\w{3})(?:ku|mu|nya)$")


def standard_text(message: str) -> str:
    """The message in standard spelling. Of a long one, only the ends, where people ask."""
    standard = without_courtesies(normalise(_UNIT.sub(" ", clean(message).lower())))
    words = _PASTED.sub(_shorten, standard).split()
    if len(words) > MOST_WORDS:
        words = words[: MOST_WORDS // 2] + words[-MOST_WORDS // 2 :]
    return " ".join(words)


def without_pasted(message: str) -> str:
    return _PASTED.sub(" ", message)


def stems(text: str) -> list[str]:
    return [stem(word) for word in _words(text)]


def word_features(text: str, common: Set[str]) -> set[str]:
    """Words, stems and pairs. Rare stems are "_", so "apa itu _" (what is _) fits any subject."""
    words = _words(text)
    roots = [stem(word) if stem(word) in common else "_" for word in words]
    pairs = pairwise(["^", *roots, "$"])
    return {*words, *(STEM_PREFIX + root for root in roots), *map(" ".join, pairs)}


def theme_features(text: str) -> set[str]:
    """Themes, alone and in pairs: "cancel" says little, but "cancel" with "session" says much."""
    found = sorted(f"@{theme}" for theme in (*themes_in(text), *_form_themes(text)))
    return {*found, *map("".join, combinations(found, 2))}


def form_features(text: str) -> set[str]:
    """A message's outline, how it opens, how much it names, and whether a -nya ("its") points back.

    The outline of "apa itu arus kas" is "apa itu _", and that of any lone term is "_".
    """
    forms = [_form(word) for word in _words(text)]
    outline = [form for form, _ in groupby(forms)]
    named = forms.count("_")
    return {
        f"&={' '.join(outline)}",
        f"&^{''.join(forms[:1])}",
        *(f"&{'<' if named < size else '>='}{size}" for size in SIZES),
        "&its" if "-nya" in forms else "&plain",
    }


def themes_in(text: str) -> set[str]:
    return {theme for word in _words(text) for theme in _themes_of(word)}


def looks_like_question(text: str) -> bool:
    """Whether it has a question mark or word, or ends as "boleh tidak" (may I or not) does."""
    return "?" in text or "asks" in themes_in(text) or _words(text)[-1:] in (["tidak"], ["belum"])


def letter_features(text: str) -> set[str]:
    """Character n-grams, which survive typos and affixes."""
    padded = [f"<{word}>" for word in _words(text)]
    return {
        f"#{word[start : start + size]}"
        for word in padded
        for size in (3, 4, 5)
        for start in range(len(word) - size + 1)
    }


def _words(text: str) -> list[str]:
    return split_words(_NUMBER.sub("0", text))


def _form(word: str) -> str:
    if is_stopword(word) or word.isdecimal():
        return word
    return "-nya" if word.endswith("nya") else "_"


def _form_themes(text: str) -> Iterator[str]:
    if _PASTED.search(text):
        yield "pasted"
    if len(_NUMBER.findall(text)) > 1:
        yield "figures"
    if not looks_like_question(text):
        yield "tells"


def _themes_of(word: str) -> set[str]:
    themes = _themes()
    if word in themes:
        return themes[word]
    bare = _CLITIC.sub("", word)
    is_own = bare != word and (word.endswith("ku") or (word.startswith("ku") and bare in themes))
    return themes.get(bare, set()) | ({"me"} if is_own else set())


@cache
def _themes() -> dict[str, set[str]]:
    themes: dict[str, set[str]] = {}
    for theme, members in yaml.safe_load(THEMES.read_bytes()).items():
        for word in members.split():
            themes.setdefault(word, set()).add(theme)
    return themes


def _shorten(pasted: re.Match[str]) -> str:
    words = pasted[0].split(" ")
    if len(words) <= 2 * PASTED_WORDS:
        return pasted[0]
    return " ".join(words[:PASTED_WORDS] + words[-PASTED_WORDS:])
