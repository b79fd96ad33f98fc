"""Read a chat message as the answer to a practice question."""

import re
from string import ascii_uppercase

from content.questions import QuestionKind
from courses.quizzes.paper import PaperItem
from text.clean import fold_text
from text.numbers import parse_number
from text.spelling import normalise
from text.terms import split_words

LETTERS = ascii_uppercase
LONGEST_TYPED = 8  # words

_PADDING = re.compile(
    r"^(?:(?:kayaknya|kayanya|mungkin|menurutku|menurut (?:aku|saya)|jawaban(?:nya|ku)?|jwb|yang|yg"
    r"|adalah|pilih|aku|saya|i think|maybe|it's|it is|the answer is|answer|option)\b[\s:,]*)+"
    r"|(?:[\s,]+(?:kak|kk|min|ya|deh|dong|sih|kali|bukan|kan|right))+[\s?!.]*$|[\s?!.]+$"
)
_JOINING = {"dan", "sama", "and"}
_TRUE = {"benar", "bener", "betul", "true", "ya", "iya", "yes"}
_FALSE = {"salah", "false", "tidak", "bukan", "no"}
_GIVING_UP = re.compile(
    r"(?:(?:aku|saya|i) )?(?:(?:tidak|belum) tahu|gatau|lupa|menyerah|nyerah|lewat\w*|skip|pass?"
    r"|lanjut|next|don t know|dont know|idk|no idea|give up)(?: saja)?"
)


def response_in(item: PaperItem, message: str) -> list[str] | None:
    """Parse an answer as a quiz's page would send it: empty for giving up, None for no answer."""
    if _GIVING_UP.fullmatch(" ".join(split_words(normalise(message)))):
        return []
    typed = _PADDING.sub("", fold_text(message)) or fold_text(message)
    match item.content.kind:
        case QuestionKind.NUMERIC:
            return [typed] if parse_number(typed) else None
        case QuestionKind.SHORT:
            return [typed] if typed and len(typed.split()) <= LONGEST_TYPED else None
        case QuestionKind.MATCHING:
            return _matches(item, typed)
        case QuestionKind.TRUE_FALSE:
            words = {typed, fold_text(normalise(typed))}
            return ["0"] if words & _TRUE else ["1"] if words & _FALSE else _choices(item, typed)
    return _choices(item, typed)


def _choices(item: PaperItem, typed: str) -> list[str] | None:
    texts = [split_words(answer.text) for answer in item.content.answers]
    words = split_words(typed)
    lettered = [[LETTERS[n].lower(), *text] for n, text in enumerate(texts)]
    # A lone "C" is the third choice, even where another choice is the language C.
    for forms in (texts, lettered):
        if words and forms.count(words) == 1 and not _indexes(words, len(texts)):
            return [str(forms.index(words))]
    places = _indexes([word for word in words if word not in _JOINING], len(texts))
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
