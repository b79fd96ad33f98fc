"""Check names, acronyms and identifiers. To the models, CPC and CPM mean much the same."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from assistant.quality.judge.vocabulary import forms, forms_in, word_list
from text.sentences import CODE_SPAN
from text.terms import indonesian_root, is_stopword, language_of, split_words, stem, terms

_WORD = re.compile(r"(?<!\w)(?!Rp\d)[^\W\d]\w*")
_CALLED = re.compile(r"(\w+)\(")
_IDENTIFIER = re.compile(r"(?<=--)\w+|[^\W\d]\w*[._]\w+")
_AFTER_DIGITS = re.compile(r"\b\d+")  # "15KB"
_OPENS = re.compile(r"""(?:^|[.!?:;(—–"“'‘]|\s-)\W*$""")
_LABEL = re.compile(r"(?:[\w/-]+ ){0,3}[\w/-]+(?::| [—–-]) ")
_DEFINED = re.compile(
    r"(?P<kind>(?:\w+ ){0,2}?)(?P<term>\w+) (?:\([^)]*\) )?(?:adalah|merupakan|artinya) "
)

IsCommon = Callable[[str], bool]


@dataclass(frozen=True)
class Name:
    written: str
    # False where any word would have a capital: first in a sentence, or in a label.
    is_certain: bool = True

    @property
    def words(self) -> list[str]:
        return split_words(self.written)


def unsupported_names(statement: str, source: str, context: str, is_common: IsCommon) -> list[str]:
    """The statement's names that the source doesn't have.

    One from the source's context is fine, unless it stands where the source has another.
    """

    # A name made of ordinary words is translated with the rest: "Google Penelusuran".
    is_translated = language_of(statement, default="id") != language_of(source, default="id")

    def missing(text: str, other: str) -> list[Name]:
        names = (name for name in _names_in(text) if not _is_in(name, other, text))
        # In an Indonesian sentence, an English word is a term however common it is.
        common = is_common if language_of(text, default="en") == "en" else None
        return [
            name
            for name in names
            if (name.is_certain and not (is_translated and name.written.istitle()))
            or not _is_ordinary(name.written.lower(), common)
        ]

    def is_foreign(name: Name) -> bool:
        if _is_in(name, context, statement):
            return name.written.isupper() and any(rival.written.isupper() for rival in rivals)
        return name.is_certain or bool(rivals) or _omits_defined_term(statement, source)

    rivals = missing(source, statement)
    foreign = [name.written for name in missing(statement, source) if is_foreign(name)]
    return foreign or _swapped_term(statement, source)


def _omits_defined_term(statement: str, source: str) -> bool:
    defined = _DEFINED.match(source)
    return bool(defined and forms_in(defined[0]).isdisjoint(terms(statement)))


def _swapped_term(statement: str, source: str) -> list[str]:
    """Find a swapped term: "Audiens hangat adalah …" (warm) for "Audiens dingin adalah …"."""
    own, other = _DEFINED.match(statement), _DEFINED.match(source)
    if not (own and other) or own["kind"].lower() != other["kind"].lower():
        return []
    is_shared = _is_in(Name(own["term"]), source, "") or _is_in(Name(other["term"]), statement, "")
    return [] if is_shared or own["term"].endswith("nya") else [own["kind"] + own["term"]]


def _is_ordinary(word: str, is_common: IsCommon | None) -> bool:
    bases = {word, stem(word), f"{stem(word)}e", word.removesuffix("s"), word.removesuffix("ly")}
    return bool(indonesian_root(word) or (is_common and any(map(is_common, bases))))


def without_calls(text: str) -> str:
    """Drop inline code with a call: the arguments in `angka.append(4)` are only an example."""
    return CODE_SPAN.sub(lambda span: " " if _CALLED.search(span[2]) else span[0], text)


def _names_in(text: str) -> Iterator[Name]:
    for span in CODE_SPAN.finditer(text):
        yield from map(Name, _identifiers(span[2]))
    prose = CODE_SPAN.sub("code", text)
    label = _LABEL.match(prose)
    for match in _WORD.finditer(prose):
        word = match[0]
        if len(word) < 2 or word.islower() or word.lower() in word_list("not_names"):
            continue
        if not word[1:].islower():
            yield Name(word.removesuffix("s") if word[:-1].isupper() else word)
        elif not is_stopword(word.lower()):
            opens = _OPENS.search(prose[max(match.start() - 8, 0) : match.start()])
            yield Name(word, not opens and not (label and match.start() < label.end()))


def _identifiers(code: str) -> list[str]:
    words = _WORD.findall(code)
    return _CALLED.findall(code) or (words if len(words) <= 2 else _IDENTIFIER.findall(code))


def _is_in(name: Name, text: str, own_text: str) -> bool:
    present = forms_in(text) | set(split_words(f"{text} {_AFTER_DIGITS.sub(' ', text)}"))
    if all(not present.isdisjoint(_spellings(word)) for word in name.words):
        return True
    if name.written.isupper():
        return bool(_phrases(name.written, text))
    # A word of "Return on Ad Spend", where the other text has ROAS.
    acronyms = (word for word in _WORD.findall(text) if word.isupper() and len(word) > 1)
    return any(name.written in phrase for word in acronyms for phrase in _phrases(word, own_text))


def _spellings(word: str) -> set[str]:
    others = (name for group in word_list("same_names") if word in group for name in group)
    return {word, *forms(word), *others}


def _phrases(acronym: str, text: str) -> list[str]:
    """The runs of words whose initials spell it."""
    words = r"[\s-]+".join(rf"{re.escape(letter)}\w+" for letter in acronym[:8])
    return re.findall(rf"\b{words}", text, re.IGNORECASE)
