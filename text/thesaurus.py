"""Other words for a word: synonyms, translations, and a loanword's other spelling."""

import re
from collections import defaultdict
from functools import cache

from text.terms import stem
from text.wordlists import groups

# Applied in order to a word of either language, they give "decorator" and "dekorator" one key.
_RESPELLINGS = [
    (re.compile(pattern), replacement)
    for pattern, replacement in [
        (r"(?<=\w{4})(?:nya|(?<![si])s)$", ""),
        (r"(?:t|ss?)ion", "si"),
        (r"ity$", "itas"),
        (r"ive$", "if"),
        (r"(?:ical|ic|is)$", "ik"),
        (r"(?:ary|ar)$", "er"),
        (r"(?:ncy|nce)$", "nsi"),
        (r"([bcp])le$", r"\1el"),
        (r"c(?=[eiy])", "s"),
        (r"ch|ck|c|q", "k"),
        (r"ph", "f"),
        (r"th", "t"),
        (r"x", "ks"),
        (r"y", "i"),
        (r"z", "s"),
        (r"(\w)\1", r"\1"),
        (r"[ae]$", ""),
    ]
]


def synonyms(word: str) -> tuple[str, ...]:
    # A verb's forms share a meaning. A noun's don't: "keluaran" is not "keluar".
    is_verb = word.startswith(("me", "di", "ter")) or word.endswith("kan")
    forms = [word, word.removesuffix("nya"), *[stem(word)] * is_verb]
    found = next((_groups()[form] for form in forms if form in _groups()), [])
    return tuple(other for other in dict.fromkeys(found) if stem(other) != stem(word))


def loanword_key(word: str) -> str:
    for pattern, replacement in _RESPELLINGS:
        word = pattern.sub(replacement, word)
    return word


@cache
def _groups() -> dict[str, list[str]]:
    by_word: dict[str, list[str]] = defaultdict(list)
    for group in groups("thesaurus"):
        for word in group:
            by_word[word] += group
    return dict(by_word)
