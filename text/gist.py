"""What a question asks, in parts that can be compared with another's. No model is involved."""

import re
from dataclasses import dataclass
from difflib import get_close_matches
from enum import Enum
from functools import lru_cache

from text.spelling import normalise
from text.terms import LONGEST_WORD, indonesian_root, is_stopword, split_words, stem
from text.thesaurus import loanword_key, synonyms
from text.wordlists import roles, rules


class QuestionType(Enum):
    """The kind of answer that is wanted. The first whose pattern is found applies."""

    WHEN = r"\b(?:kapan\w*|when|how long|berapa (?:lama|hari)|(?:jam|tanggal) berapa|hari apa)\b"
    WHERE = r"\b(?:(?:di|ke|dari|lewat) ?mana\w*|where)\b"
    HOW_MUCH = r"\b(?:berapa\w*|how (?:much|many))\b"
    WHY = r"\b(?:kenapa|mengapa|why)\b"
    WHO = r"\b(?:siapa\w*|who)\b"
    MEANING = r"\b(?:apa itu|itu apa|arti(?:nya)?|dimaksud|maksudnya|mean|what is an?)\b"
    HOW = r"\b(?:bagaimana\w*|cara(?:nya)?|how|harus (?:apa|ngapain)|what (?:if|should))\b"
    WHETHER = (
        r"\b(?:apakah|adakah|(?<!tidak )(?<!belum )(?:bisa|boleh)(?:kah)?)\b"
        r"|\b(?:tidak|belum|bukan|kah)$"
        r"|^(?:ada|can|could|may|do|does|is|are|will)\b"
    )
    WHAT = r"\b(?:apa|mana|what|which)\b"
    NOTHING = r"\b(?:sudah|already)\b"


# One answer serves both "bisa refund?" and "gimana cara refund?".
_NEAR_KINDS = [
    {QuestionType.HOW, kind}
    for kind in (QuestionType.WHETHER, QuestionType.WHERE, QuestionType.WHAT)
]
# "Mau pindah batch" names no kind, and would be served by any but these.
_ONLY_IF_NAMED = {QuestionType.WHY, QuestionType.MEANING, QuestionType.NOTHING}

# "Bisa dicicil tidak?" and "boleh tidak pindah?" negate nothing.
_TAG = re.compile(
    r"\b(?:atau |apa |or )?(?:tidak|belum|bukan|not)(?= *(?:$|kalau\b|jika\b))"
    r"|(?:(?<=\bbisa )|(?<=\bboleh )|(?<=\bada )|(?<=\bperlu )|(?<=\bdapat ))tidak\b"
)
_CLAUSE_END = re.compile(
    r"[,;?!]+|\.+(?!\w)|\b(?=(?:soalnya|karena|because)\b)"
    r"|(?<!saya )(?<!aku )\b(?=(?:saya |aku )?(?:lagi|sedang) (?:sibuk|sakit|repot|banyak|tidak)\b)"
)
# The student's own circumstances, which don't change what is asked: "lagi sibuk banget".
_ASIDE = re.compile(
    r"(?:(?:saya|aku) )?(?:lagi|sedang|sudah|masih|baru|belum|tidak|sibuk|sakit|takut|butuh)\b"
    r"|(?:soalnya|karena|kalau tidak|because|i am|i['’]m|i have|i['’]ve)\b"
)
SHORTEST_TYPO = 6


@dataclass(frozen=True)
class Gist:
    # Each stem that bears on the subject, and the keys by which another word may stand for it.
    words: dict[str, frozenset[str]]
    # Numbers, days, operators and the like.
    particulars: frozenset[str]
    is_negated: bool
    asks: QuestionType | None
    destination: str

    def missing_from(self, other: "Gist") -> list[str]:
        known = {key for keys in other.words.values() for key in keys if key.startswith("~")}
        known |= other.words.keys()
        for word in self.words.keys() & other.words.keys():
            known |= roles("gist-roles").get(f"with {word}", frozenset())
        return [word for word, keys in self.words.items() if not keys & known]

    def agrees_with(self, other: "Gist") -> bool:
        """Whether both agree on numbers, negation, direction and the kind of answer."""
        is_reversed = self.destination != other.destination and (
            self.destination in other.words and other.destination in self.words
        )
        if is_reversed or self.particulars != other.particulars:
            return False
        kinds = {self.asks, other.asks}
        is_open = None in kinds and not kinds & _ONLY_IF_NAMED
        is_near = len(kinds) == 1 or is_open or kinds in _NEAR_KINDS
        return is_near and self.is_negated == other.is_negated


def gists(message: str) -> list[Gist]:
    """The gist of the whole message and, if it has asides, of the rest."""
    clauses = [clause.strip() for clause in _CLAUSE_END.split(normalise(message).lower())]
    whole = list(filter(None, clauses))
    rest = [clause for clause in whole if not _is_aside(clause)]
    return [_gist(part) for part in ([whole, rest] if rest and rest != whole else [whole])]


def _is_aside(clause: str) -> bool:
    return bool(_ASIDE.match(clause)) and _question_type(clause) in (None, QuestionType.NOTHING)


def _question_type(clause: str) -> QuestionType | None:
    return next((kind for kind in QuestionType if re.search(kind.value, clause)), None)


def _gist(clauses: list[str]) -> Gist:
    text = " ".join(_TAG.sub("", clause) for clause in clauses)
    text = " ".join(map(_fix_typo, text.split()))
    for pattern, word in rules("gist-forms"):
        text = pattern.sub(word, text)
    found = [_digit(word) for word in split_words(text)]
    content = [word for word in found if _is_content_word(word)]
    kinds = set(map(_question_type, clauses))
    return Gist(
        words={stem(word): _keys(word) for word in content},
        particulars=frozenset(stem(word) for word in content if _is_particular(word)),
        is_negated=any(_is("negation", word) for word in found),
        asks=next((kind for kind in QuestionType if kind in kinds), None),
        destination=_destination(found),
    )


@lru_cache(maxsize=20_000)
def _fix_typo(word: str) -> str:
    """Correct a typo in one of the words on which a match depends: "sertifkat"."""
    if not SHORTEST_TYPO <= len(word) <= LONGEST_WORD or indonesian_root(word):
        return word
    known = roles("gist-roles")["particular"]
    return next(iter(get_close_matches(word.removesuffix("nya"), known, 1, 0.88)), word)


def _is_content_word(word: str) -> bool:
    return not (is_stopword(word) or _is("chatter", word) or _is("negation", word))


def _is_particular(word: str) -> bool:
    return not word.isalpha() or _is("particular", word) or _is("particular", stem(word))


def _keys(word: str) -> frozenset[str]:
    """The keys by which a word may match. A loanword's is marked, to meet only another's."""
    return frozenset({stem(word), f"~{loanword_key(word)}", *map(stem, synonyms(word))})


def _destination(words: list[str]) -> str:
    start = next((index for index, word in enumerate(words) if _is("towards", word)), len(words))
    return next((stem(word) for word in words[start + 1 :] if _is_content_word(word)), "")


def _digit(word: str) -> str:
    return next((str(number) for number in range(1, 11) if _is(str(number), word)), word)


def _is(role: str, word: str) -> bool:
    return word in roles("gist-roles")[role]
