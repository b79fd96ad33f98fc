"""Read a chat message as the answer to a practice question."""

import re
from string import ascii_uppercase

from content.questions import QuestionKind
from courses.quizzes.paper import PaperItem
from courses.quizzes.short_answers import fitting_text, is_catch_all
from text.clean import clean, fold_text, plain_text
from text.numbers import parse_number
from text.spelling import normalise
from text.terms import split_words

LETTERS = ascii_uppercase
LONGEST_TYPED = 8  # words
_MOST_PADDING = 8  # words, at either end

_OPENER = re.compile(
    r"(?:kayaknya|kayanya|mungkin|menurutku|menurut (?:aku|saya)|jawaban(?:nya|ku)?|jwb|yang|yg"
    r"|adalah|pilih|aku|saya|i think|maybe|it['’]s|it is|the answer is|answer|option)"
    r"\b(?:[ :]|,(?!\d))*",
    re.IGNORECASE,
)
_CLOSER = re.compile(
    r"(?:[ ,]{1,3}(?:kak|kk|min|ya|deh|dong|sih|kali|bukan|kan|right)|([?!.])\1{0,20}| )$",
    re.IGNORECASE,
)
# Words, numbers with their marks, and signs. Only punctuation and Markdown are passed over.
_TOKEN = re.compile(r"\w+(?:[.,]\d+)*|[.,]\d+|(?<![^\W\d])-|(?<=\d)!|[^\w\s.,;:?!'\"()`*\\$-]")
_JOINING = {"dan", "sama", "and"}
_TRUE = {"benar", "bener", "betul", "true", "ya", "iya", "yes"}
_FALSE = {"salah", "false", "tidak", "bukan", "belum", "no"}
_GIVING_UP = re.compile(
    r"(?:(?:aku|saya|i) )?(?:(?:tidak|belum) tahu|gatau|lupa|menyerah|nyerah|lewat\w*|skip|pass?"
    r"|lanjut|next|don t know|dont know|idk|no idea|give up)(?: saja)?"
)


def response_in(item: PaperItem, message: str) -> list[str] | None:
    """Parse an answer as a quiz's page would send it: empty for giving up, None for no answer."""
    forms = _forms(message)
    # What the key itself says is neither padding nor giving up, be it "saya makan" or "pass".
    if response := _as_in_key(item, forms):
        return response
    if _GIVING_UP.fullmatch(" ".join(split_words(normalise(message)))):
        return []
    typed = forms[-1]
    match item.content.kind:
        case QuestionKind.NUMERIC:
            return [typed] if parse_number(typed) else None
        case QuestionKind.SHORT:
            return [typed] if typed and len(typed.split()) <= LONGEST_TYPED else None
        case QuestionKind.MATCHING:
            return _matches(item, fold_text(typed))
        case QuestionKind.TRUE_FALSE:
            words = {fold_text(typed), fold_text(normalise(typed))}
            if words & (_TRUE | _FALSE):
                return ["0"] if words & _TRUE else ["1"]
    return _choices(item, typed)


def _forms(message: str) -> list[str]:
    """A message with ever less of its padding, from all of it to none."""
    whole = " ".join(clean(message).split())
    starts, ends = [0], [len(whole)]
    while len(starts) <= _MOST_PADDING and (opener := _OPENER.match(whole, starts[-1])):
        starts.append(opener.end())
    while len(ends) <= _MOST_PADDING and (closer := _CLOSER.search(whole, 0, ends[-1])):
        ends.append(closer.start())
    forms = [whole[start:end] for start in starts for end in ends if start < end]
    return sorted(forms, key=len, reverse=True) or [whole]


def _as_in_key(item: PaperItem, forms: list[str]) -> list[str] | None:
    """The response that the fullest form gives, of those that are one of the question's rows."""
    content = item.content
    if content.kind == QuestionKind.SHORT:
        short = (form for form in forms if len(form.split()) <= LONGEST_TYPED)
        hits = {form: row for form in short if (row := fitting_text(content, form))}
        rows = [row for row in hits.values() if not is_catch_all(row)]
        return [min((form for form in hits if hits[form] == rows[0]), key=len)] if rows else None
    if content.kind in (QuestionKind.SINGLE, QuestionKind.MULTIPLE):
        return next(filter(None, (_named_choice(item, form) for form in forms)), None)
    return None


def _named_choice(item: PaperItem, typed: str) -> list[str] | None:
    """The one choice whose text was typed, with its letter or without."""
    texts = [answer.text for answer in item.content.answers]
    # A lone "C" is the third choice, even where another choice is the language C.
    if not _tokens(typed) or _indexes(_tokens(typed), len(texts)):
        return None
    lettered = [f"{letter}. {text}" for letter, text in zip(LETTERS, texts, strict=False)]
    for form in (plain_text, _tokens):
        for choices in (texts, lettered):
            places = [str(n) for n, text in enumerate(choices) if form(text) == form(typed)]
            if len(places) == 1:
                return places
    return None


def _tokens(text: str) -> list[str]:
    return _TOKEN.findall(fold_text(text))


def _choices(item: PaperItem, typed: str) -> list[str] | None:
    if named := _named_choice(item, typed):
        return named
    letters = [word for word in split_words(typed) if word not in _JOINING]
    places = _indexes(letters, len(item.content.answers))
    is_possible = places and (len(places) == 1 or item.content.kind == QuestionKind.MULTIPLE)
    return sorted(set(places)) if is_possible else None


def _matches(item: PaperItem, typed: str) -> list[str] | None:
    """Parse "1B 2A" in any order, or the letters alone in the order of the items."""
    numbered = dict(re.findall(r"(\d+)\W{0,3}([a-z])\b", typed))
    letters = [numbered.get(str(n), "") for n in range(1, len(item.pairs) + 1)]
    places = _indexes(letters if numbered else split_words(typed), len(item.matches))
    return places if len(places) == len(item.pairs) else None


def _indexes(words: list[str], choices: int) -> list[str]:
    offered = list(LETTERS[:choices].lower())
    return [str(offered.index(word)) for word in words] if set(words) <= set(offered) else []
