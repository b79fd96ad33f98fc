"""Words, stems and language. Lessons mix Indonesian and English, so a stem needs no language."""

import re
import unicodedata
from functools import cache, lru_cache

import Stemmer
from Sastrawi.Dictionary.ArrayDictionary import ArrayDictionary
from Sastrawi.Stemmer.Stemmer import Stemmer as IndonesianStemmer
from Sastrawi.Stemmer.StemmerFactory import StemmerFactory

from text.wordlists import spellings, words

LONGEST_WORD = 40

# A power, a word (with the signs of C++ and C#), or an operator that a course would explain.
_WORD = re.compile(r"\d+\^[-+]?[^\W_]+|[^\W_]+(?:\+\+|#(?!\w))?|[=!<>:+*/-]=|\*\*|(?<!:)//|->")
_ACCENT = re.compile("[\u0300-\u036f]")
# Folded as they stand, 10⁶ would be 106, 101₂ 1012 and 2½ 21/2.
_EXPONENT = re.compile("(?<=[0-9])(?=[⁰¹²³⁴-⁹⁺⁻ⁿˣᵏ])")
_BESIDE_A_NUMBER = re.compile("(?<=[0-9])(?=[₀-₉¼-¾⅐-⅞])|(?<=[¼-¾⅐-⅞])")
_CLITIC = re.compile(r"(?<=\w{3})nya$")


def split_words(text: str) -> list[str]:
    if not text.isascii():
        text = _BESIDE_A_NUMBER.sub(" ", _EXPONENT.sub("^", text))
    folded = _ACCENT.sub("", unicodedata.normalize("NFKD", text.casefold())).replace("^−", "^-")
    return [word for word in _WORD.findall(folded) if len(word) <= LONGEST_WORD]


def terms(text: str) -> list[str]:
    """The stems of the words that bear on the topic, in order."""
    return [stem(word) for word in split_words(text) if not is_stopword(word)]


def is_stopword(word: str) -> bool:
    return word in words("stopwords-id") or word in words("stopwords-en")


@lru_cache(maxsize=100_000)
def stem(word: str) -> str:
    if not (word.isascii() and word.isalpha()):
        return word
    if root := indonesian_root(word):
        return root
    # A stemmer object is not safe to share between threads, and is cheap to make.
    return Stemmer.Stemmer("english", 0).stemWord(_CLITIC.sub("", word))


@lru_cache(maxsize=100_000)
def indonesian_root(word: str) -> str | None:
    if not word.replace("-", "").isalnum():  # the stemmer would read it as a regular expression
        return None
    stemmer = _indonesian()
    root = stemmer.stem_word(word)
    return root if stemmer.dictionary.contains(root) else None


def language_of(text: str, default: str) -> str:
    """Detect `id` or `en` by the stopwords. Code and bare terms have none, and get the default."""
    found = split_words(text)
    indonesian = sum(
        word in words("stopwords-id")
        or (len(word) > 2 and word in spellings("chat-id") and word not in spellings("chat-en"))
        or (len(word) > 5 and word.endswith("nya"))
        for word in found
    )
    english = sum(word in words("stopwords-en") and len(word) > 1 for word in found)
    return default if indonesian == english else "id" if indonesian > english else "en"


@cache
def _indonesian() -> IndonesianStemmer:
    return IndonesianStemmer(ArrayDictionary(StemmerFactory().get_words()))
