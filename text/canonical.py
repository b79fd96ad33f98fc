"""The canonical question: the key under which an answer is reused.

A miss costs one model call, but a false merge gives a student the answer to another question.
So this respells less than `normalise` does, and whatever might be code or a term stays as typed.
"""

import re
from dataclasses import dataclass
from functools import lru_cache

from text.clean import clean
from text.sentences import CODE_SPAN
from text.spelling import EMOJI, standard_spelling
from text.terms import LONGEST_WORD, is_stopword, language_of, split_words
from text.wordlists import roles, rules, spellings

LONGEST_REORDERED = 200
# One change can open the way for another. Questions settle in two or three passes.
MOST_PASSES = 10

# What stands between spaces, with code spans, quotations and brackets kept whole.
_PIECE = re.compile(
    rf"""(?:{CODE_SPAN.pattern}|"[^"]*"|“[^“”]*”|‘[^‘’]*’|(?<!\w)'[^']*'(?!\w)"""
    r"|\((?:[^()]|\([^()]*\))*\)|\[[^\[\]]*\]|\{[^{}]*\}|\S)+",
    re.DOTALL,
)
_WORD = re.compile(r"[^\W_]+(?:[-/'’][^\W_]+|(?<=\d)[.,]\d+)*(?:\+\+|[#%])?")
_CODE_SIGN = re.compile(r"[=(){}\[\]<>\\;_|^]|\w\.\w+\.|[^\W\d]\.[^\W\d]")
_OPERATOR = re.compile(r"[-+*/%=<>!&|^:]*[-+*/%=<>&|^]")
_OPENING = re.compile(r"""[`"'“‘(\[{]""")
_STOPS = "?!.,"
# "?" is an operator in `.*?` and `\d?`.
_QUESTION_MARK = re.compile(r"""([^\\]*(?:[\w)\]}"'”’`=#%]|\+\+))\?+""")
_GREETING = re.compile(
    r"^(?:ha+l+o+|hai|hi|hello|permisi|ass?alamu ?alaikum|selamat (?:pagi|siang|sore|malam))"
    r"(?: (?:kak|min)\b[,.!]*|[,.!]+) +(?=\w+ \w+ \S)",
    re.IGNORECASE,
)
_THANKS = re.compile(
    r"(?<=\?) +(?:terima ?kasih|makasih?|thanks|thank you)(?: (?:ya|kak|min))*[.! ]*$",
    re.IGNORECASE,
)
# Spaces that people put in or leave out at will.
_SPACING = [
    (re.compile(r"(?<=[^\W\d_]{2})([,?])(?=[^\W\d_]{2})"), r"\1 "),
    (re.compile(r"(?<=\d)(\*\*|\*|//|\+)(?=\d)"), r" \1 "),
    (re.compile(r"^(rp)\.?(?=\d)", re.IGNORECASE), r"\1 "),
    (re.compile(r"^([\d.,]*\d)(rb|ribu|jt|juta)\b"), r"\1 \2"),
    (re.compile(f"({EMOJI.pattern})"), r" \1 "),
]


@dataclass(frozen=True)
class _Context:
    """A piece's context. Its neighbours are in lower case, and empty at either end."""

    before: str
    after: str
    language: str
    # The question holds code, or is about how something is written.
    is_exact: bool

    @property
    def is_quoted(self) -> bool:
        return _is("quoting", self.before)

    @property
    def suits_a_term(self) -> bool:
        return _is("before-term", self.before) or self.after in ("itu", "adalah", "atau", "vs")

    @property
    def is_operand(self) -> bool:
        return any(_OPERATOR.fullmatch(piece) for piece in (self.before, self.after))


@lru_cache(256)  # a turn asks for its own several times
def canonical(text: str) -> str:
    """The question with case, sentence punctuation, chat spelling and fillers normalised.

    Numbers, negation, names, question words, operators, code and the order of content words stay.
    """
    text = clean(text).strip()
    for _ in range(MOST_PASSES):
        # A message of nothing but fillers keeps them, so that no two share an empty key.
        if (simpler := _simplify(text) or text) == text:
            break
        text = simpler
    return text


def _simplify(text: str) -> str:
    prose = CODE_SPAN.sub(" ", text)
    has_code = bool(_CODE_SIGN.search(prose))
    if "\n" in text and (has_code or re.search(r"\n[ \t]|:\n", prose)):
        return text  # a program, whose lines and indentation matter
    is_exact = has_code or _is_about_writing(prose)
    pieces = _pieces(_THANKS.sub("", _GREETING.sub("", text)), is_exact)
    language = language_of(prose, default="id")
    if prose.isupper() and not is_exact and len(pieces) > 2:
        pieces = [word.lower() if _WORD.fullmatch(word.rstrip(_STOPS)) else word for word in pieces]
    around = ["", *(piece.lower() for piece in pieces), ""]
    simpler = (
        _simplify_piece(piece, _Context(before, after, language, is_exact))
        for before, piece, after in zip(around, pieces, around[2:], strict=False)
    )
    line = " ".join(filter(None, simpler))
    # Words move only once they are settled, as each was judged by its neighbours.
    return _reorder(line) if line == text else line


def _is_about_writing(prose: str) -> bool:
    """Whether it asks how something is written, or spells a word two ways: "beda Nama dan nama"."""
    named = {word for word in re.findall(r"\w+", prose)[1:] if not is_stopword(word.lower())}
    has_twins = len({word.lower() for word in named}) < len(named)
    return has_twins or any(_is("exact", word) for word in split_words(prose))


def _pieces(text: str, is_exact: bool) -> list[str]:
    pieces = []
    for match in _PIECE.finditer(text):
        piece = match[0]
        if _OPENING.search(piece):
            pieces.append(piece)
            continue
        for pattern, spaced in _SPACING[1:] if is_exact else _SPACING:
            piece = pattern.sub(spaced, piece)
        pieces += piece.split()
    return pieces


def _simplify_piece(piece: str, place: _Context) -> str:
    body = piece.rstrip(_STOPS)
    if not body:
        is_meant = place.is_quoted or place.suits_a_term or (place.is_exact and piece != "?")
        return piece if is_meant or (place.after and not place.before[-1:].isalpha()) else ""
    if EMOJI.fullmatch(body):
        return body if place.is_quoted or place.before == "itu" else ""
    if not _WORD.fullmatch(body):
        asked = None if place.after else _QUESTION_MARK.fullmatch(piece)
        return asked[1] if asked else piece
    stops = piece[len(body) :]
    word = _simplify_word(body, place, is_set_off=bool(stops))
    return word and word + _kept_stops(stops, word, place)


def _kept_stops(stops: str, word: str, place: _Context) -> str:
    """The punctuation after a word that is more than a pause: "5!", "1, 5", "tidak, boleh"."""
    if not place.after:
        stops = stops.rstrip("?")
    is_symbol = word[-1].isdigit() or len(word) == 1
    if is_symbol and (place.is_exact or stops in ("!", ".") or place.after[:1].isdigit()):
        return stops
    return "," if stops and place.after and _is("negation", word) else ""


def _simplify_word(word: str, place: _Context, is_set_off: bool) -> str:
    lower = word.lower().replace("’", "'")
    if _case_matters(word, place):
        return word
    if _is("kept", lower) or place.is_quoted or place.is_operand or len(word) > LONGEST_WORD:
        return lower
    if _is("address", lower):
        return word if word.isupper() else "" if _is_address(place, is_set_off) else lower
    if _is("ambiguous", lower) and place.suits_a_term:
        return lower
    standard = standard_spelling(lower, place.language).lower() if lower.isalpha() else lower
    if standard != lower and _is_name(word, place):
        return word  # in small letters, "GA" would pass for "tidak"
    return spellings("canonical-words").get(standard, standard)


def _case_matters(word: str, place: _Context) -> bool:
    lower = word.lower()
    if word == lower or _is("names", lower):
        return False
    if _is("cased", lower):
        return True
    if re.search("[a-z][A-Z]", word):
        return not word.endswith(("Error", "Exception"))
    if word.istitle() and _opens_sentence(place) and _is_small_word(lower, place):
        return False
    # Co is not CO, and Mb is not MB.
    is_symbol = bool(re.fullmatch("[A-Z][a-z]", word)) and not is_stopword(lower)
    return place.is_exact or (is_symbol and not _opens_sentence(place))


def _is_small_word(word: str, place: _Context) -> bool:
    standard = standard_spelling(word, place.language) if len(word) <= LONGEST_WORD else word
    return not place.is_operand and (not standard or _is("asking", standard.split()[0]))


def _is_name(word: str, place: _Context) -> bool:
    """Whether it is a short word with capitals that no sentence start explains, bar "IG", "Kak"."""
    rest = word[1:] if _opens_sentence(place) else word
    is_brand = spellings("chat-id").get(word.lower(), "")[:1].isupper()
    return rest != rest.lower() and len(word) <= 4 and not is_brand and word != "Kak"


def _opens_sentence(place: _Context) -> bool:
    return place.before[-1:] in ("", ".", "?", "!")


def _is_address(place: _Context, is_set_off: bool) -> bool:
    if not place.before:
        following = standard_spelling(place.after[:LONGEST_WORD], place.language)
        return is_set_off or _is("asking", following.partition(" ")[0])
    return not place.suits_a_term and (not place.after or place.after == "?")


def _reorder(line: str) -> str:
    if len(line) > LONGEST_REORDERED or any(" " in m[0] for m in _PIECE.finditer(line)):
        return line
    for pattern, form in rules("canonical-forms"):
        if match := pattern.fullmatch(line):
            line = match.expand(form)
    return line


def _is(role: str, word: str) -> bool:
    return word in roles("canonical-roles")[role]
