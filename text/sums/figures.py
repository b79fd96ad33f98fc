"""A student's message as a run of figures, words and breaks."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

from text.numbers import PERCENT, SCALES
from text.spelling import EMOJI, standard_spelling
from text.terms import is_stopword, stem
from text.thesaurus import synonyms
from text.wordlists import roles

_SCALE = "|".join([*SCALES, *sorted(PERCENT - {"%"})])
_TOKEN = re.compile(
    r"(?P<figure>(?:(?P<currency>\brp\.?|\bidr|\busd|[$€£]) ?|(?<![\w.,]))\d+(?:[.,]\d+)*"
    rf"(?P<scale> ?(?:(?:{_SCALE})\b|%))?(?!\w))(?:,-)?"
    r"|(?P<word>[^\W_]+)|(?P<stop>[,.;?!\n()]|:(?= ))"
    r"|(?P<sign>(?<![^\W\d])-|-(?=\d)|[^\s\w'’\"=:-])"
)
_CLITIC = re.compile(r"(?<=\w{3})(?:nya|ku|mu)$")
# Before the first figure, it holds for them all.
_PERIOD = re.compile(
    r"^(\D*?)\b(?:(?:hari|minggu|bulan) (?:ini|lalu)|(?:this|last) (?:week|month))\b"
)
_BULLET = re.compile(r"^[-*•] ", re.MULTILINE)


@dataclass(frozen=True)
class Figure:
    text: str
    currency: str
    # It has "rb", "juta" or the like.
    is_scaled: bool


@dataclass(frozen=True)
class Word:
    # As typed and in standard spelling, each with and without "-nya".
    forms: frozenset[str]
    # What it may mean. Two words with a key in common are the same thing.
    keys: frozenset[str]

    def has_role(self, role: str) -> bool:
        return not self.forms.isdisjoint(roles("quantities")[role])

    @property
    def is_filler(self) -> bool:
        is_idle = self.has_role("neutral") or "" in self.forms or any(map(is_stopword, self.forms))
        return is_idle and not self.has_role("matters") and "=gain" not in self.keys


# None is a break between clauses.
Token = Figure | Word | None


def tokens_of(message: str, language: str) -> Iterator[Token]:
    text = _BULLET.sub("", EMOJI.sub(" ", message.lower()))
    text = _PERIOD.sub(r"\1", text, count=1)
    # Several colons each follow a label. A single one ends an opening.
    text = text.replace(":", " ") if text.count(":") > 1 else text
    for token in _TOKEN.finditer(text):
        if token["figure"]:
            currency = (token["currency"] or "").rstrip(".")
            currency = {"idr": "rp", "usd": "$"}.get(currency, currency)
            yield Figure(token["figure"], currency, (token["scale"] or "").strip() in SCALES)
        else:
            yield None if token["stop"] else read_word(token[0], language)


def count_figures(message: str) -> int:
    return sum(bool(token["figure"]) for token in _TOKEN.finditer(message.lower()))


def words_of(name: str) -> list[Word]:
    """The words of a name in a lesson, which is not in chat spelling."""
    return [read_word(word, "") for word in re.findall(r"[^\W_]+", name.lower())]


@lru_cache(maxsize=10_000)
def read_word(typed: str, language: str) -> Word:
    forms = {typed, _CLITIC.sub("", typed)}
    if language:
        forms |= {standard_spelling(form, language) for form in forms}
        forms |= {_CLITIC.sub("", form) for form in forms}
    listed = roles("quantities").items()
    keys = {role for role, members in listed if role.startswith("=") and forms & members}
    keys = keys or {stem(word) for form in forms if form for word in (form, *synonyms(form))}
    return Word(frozenset(forms), frozenset(keys))
