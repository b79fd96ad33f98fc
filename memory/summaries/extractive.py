"""A summary with no model: the student's own sentences, chosen by theme."""

import re
from collections.abc import Iterable, Sequence
from enum import StrEnum

from django.utils.translation import gettext_lazy as _

from memory.history import Exchange
from memory.packer import allocate, shorten
from text.sentences import split_sentences
from text.spelling import normalise
from text.terms import terms
from text.tokens import estimate_tokens

LONGEST_SUMMARY = 300  # tokens
LABEL_TOKENS = 30
LONGEST_POINT = 50

# Each theme's sentences, oldest first.
Points = dict[str, list[str]]


class Theme(StrEnum):
    SAID = "said"
    FELT = "felt"
    OPEN = "open"
    ASKED = "asked"


_SHARES = {Theme.SAID: 50, Theme.FELT: 12, Theme.OPEN: 18, Theme.ASKED: 20}
_LABELS = {
    Theme.SAID: _("The student said:"),
    Theme.FELT: _("Feelings:"),
    Theme.OPEN: _("Still unanswered:"),
    Theme.ASKED: _("Asked about:"),
}


def _any_of(words: str) -> re.Pattern[str]:
    return re.compile(rf"\b(?:{'|'.join(words.split())})\b".replace("_", " "), re.IGNORECASE)


_SELF = _any_of(r"saya aku kami gue \w{3,}ku i my we our")
_GOAL = _any_of(
    r"(?:target|tujuan|rencana|usaha|bisnis|toko|nama|modal|proyek|cita)(?:ku|nya)? jualan menjual"
    r" berjualan bekerja kerja pemula punya tenggat deadline goal aim plan name sell work business"
    r" shop project beginner (?:ingin|mau)(?!_tahu|_tanya|_bertanya) want_to(?!_know|_ask)"
)
_FEELING = _any_of(
    r"bingung pusing stres stress takut cemas khawatir sedih kecewa kesal capek lelah malu panik"
    r" minder menyerah frustrasi frustasi putus_asa senang lega semangat bosan kewalahan confused"
    r" worried anxious afraid scared frustrated overwhelmed tired sad happy relieved stressed"
    r" give_up excited nervous"
)
_ASKS = _any_of(
    "apa apakah bagaimana kenapa mengapa kapan berapa siapa mana jelaskan tolong contohnya"
    " what how why when which explain"
)
_NUMBER = re.compile(r"\d")
_NAME = re.compile(r"(?<=\w )[A-Z][a-z]+")
_UPSET_INTENTS = ("discouraged", "distress")


def update_points(before: Points | str, exchanges: Iterable[Exchange]) -> Points:
    """Add exchanges to `before`: an earlier result, or a paragraph that a model wrote."""
    if isinstance(before, str):
        before = {Theme.SAID: [shorten(text, LONGEST_POINT) for text in split_sentences(before)]}
    points = {theme: list(before.get(theme, ())) for theme in Theme}
    for exchange in exchanges:
        for sentence in split_sentences(exchange.message):
            _add(points, shorten(" ".join(sentence.split()), LONGEST_POINT), exchange)
    needs = {theme: sum(map(_cost, points[theme])) for theme in Theme}
    left = LONGEST_SUMMARY - LABEL_TOKENS
    kept: Points = {}
    # What a theme can't use for whole sentences passes on, and last to what the student said.
    for theme in reversed(Theme):
        allowed = allocate(left, needs, _SHARES)[theme]
        kept[theme] = _best(points[theme], allowed, theme)
        left -= sum(map(_cost, kept[theme]))
        del needs[theme]
    return {theme.value: kept[theme] for theme in Theme if kept[theme]}


def render_points(points: Points) -> str:
    """Write the points as one paragraph, in the active language."""
    themes = (theme for theme in Theme if theme in points)
    text = " ".join(f"{_LABELS[t]} {' '.join(map(_punctuate, points[t]))}" for t in themes)
    return shorten(text, LONGEST_SUMMARY)


def _add(points: dict[Theme, list[str]], sentence: str, exchange: Exchange) -> None:
    standard = normalise(sentence)
    if not (about := set(terms(standard))):
        return
    # Said again, it counts as new. Asked again and answered, it is no longer open.
    for theme in Theme:
        points[theme] = [old for old in points[theme] if set(terms(normalise(old))) != about]
    points[_theme_of(standard, exchange)].append(sentence)


def _theme_of(sentence: str, exchange: Exchange) -> Theme:
    asks = "?" in sentence or bool(_ASKS.search(sentence))
    if _SELF.search(sentence) and (_GOAL.search(sentence) or _NUMBER.search(sentence)):
        return Theme.SAID
    if _FEELING.search(sentence) or exchange.intent in _UPSET_INTENTS:
        return Theme.FELT
    if not asks and any(cue.search(sentence) for cue in (_SELF, _GOAL, _NUMBER, _NAME)):
        return Theme.SAID
    return Theme.ASKED if exchange.is_answered else Theme.OPEN


def _best(sentences: Sequence[str], tokens: int, theme: Theme) -> list[str]:
    """Pick the newest sentences that fit, except that a goal outlasts whatever came after it."""

    def worth(place: int) -> tuple[int, int]:
        return _weight(sentences[place]) if theme is Theme.SAID else 0, place

    kept = []
    for place in sorted(range(len(sentences)), key=worth, reverse=True):
        if (cost := _cost(sentences[place])) <= tokens:
            kept.append(place)
            tokens -= cost
    return [sentences[place] for place in sorted(kept)]


def _weight(sentence: str) -> int:
    standard = normalise(sentence)
    cues = [_GOAL.search(standard)] * 3 + [_SELF.search(standard), _NUMBER.search(sentence)]
    return sum(map(bool, [*cues, _NAME.search(sentence)])) - ("?" in sentence)


def _cost(sentence: str) -> int:
    return estimate_tokens(f"{_punctuate(sentence)} ")


def _punctuate(sentence: str) -> str:
    return sentence if sentence.endswith((".", "?", "!", "…")) else f"{sentence}."
