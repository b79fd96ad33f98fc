"""What a search needs to know about a question."""

import re
from collections.abc import Mapping, Sequence, Set
from dataclasses import dataclass
from functools import cached_property

from courses.markup.kinds import Kind
from courses.search.results import Question, Quote
from courses.text.terms import split_words, terms

_HOW = re.compile(
    r"\b(?:cara|caranya|bagaimana|sintaks|langkah|kode|kodenya|ingin|mau|menulis"
    r"|how (?:do|to|can|should)|syntax|steps)\b"
)
_EXAMPLE = re.compile(r"\b(?:contoh|contohnya|contohkan|misal|misalnya|examples?|for instance)\b")
_DEFINITION = re.compile(
    r"\bapa(?:kah)? (?:itu|yang dimaksud|arti|maksud|kegunaan)|\b(?:pengertian|definisi)\b"
    r"|\b(?:itu|ini|adalah|maksudnya|artinya) apa\b|\bwhat (?:is|are) (?:an? )?\w+(?: \w+)?$"
)
_CALCULATION = re.compile(r"\b(?:(?:meng|di|per)?hitung\w*|rumus\w*|calculat\w+|formula)\b")
_FORMULA = re.compile(r"\b(?:rumus\w*|dihitung|formula|calculated|computed)\b", re.IGNORECASE)
_COMPARISON = re.compile(r"\b(?:perbedaan|vs|dibanding|lebih baik|difference|versus)")
_PLAIN_FACT = re.compile(
    r"(?:\w+ )?(?:(?:apa|siapa|kapan|berapa|dimana|darimana|mana)(?:kah)?"
    r"|who|whose|when|where|which|what|how (?:many|much|long|old))\b"
)
# "Kapan sebaiknya …" asks for a circumstance, and not for a date.
_HOW_MANY_OR_WHEN = re.compile(
    r"\b(?:berapa(?:kah)?|how (?:many|much|long|old)|what year|when (?:did|was|were))\b"
    r"|\bkapan(?:kah)?\b(?!.*\b(?:sebaiknya|harus|perlu|boleh|bisa|pakai|\w*gunakan|\w+pakai)\b)"
)
_FIGURE = re.compile(
    r"\d|\b(?:dua|tiga|empat|lima|enam|tujuh|delapan|sembilan|\w*(?:puluh|belas|ratus|ribu|juta)"
    r"|se(?:kali|hari|minggu|pekan|bulan|tahun|tengah)|(?<!salah )satu|senin|selasa|rabu|kamis"
    r"|jumat|sabtu|minggu|two|three|four|five|six|seven|eight|nine|ten|twelve|hundred|thousand|half"
    r"|once|twice|one)\b"
)
_FOOTNOTE = re.compile(r"\[\d+\]")
# "Pengenalan list" is about nothing but lists.
_INTRODUCING = frozenset(terms("pengenalan pengantar dasar cara introduction basics and for in"))


@dataclass(frozen=True)
class Query:
    question: Question
    # The question with its typos mended, as it would be written.
    text: str
    # For each of its words, the terms that stand for it and how much each counts.
    words: Sequence[Mapping[str, float]]

    @cached_property
    def wants_steps(self) -> bool:
        return self._has(_HOW)

    @cached_property
    def wants_example(self) -> bool:
        return self._has(_EXAMPLE)

    @cached_property
    def wants_definition(self) -> bool:
        return self._has(_DEFINITION)

    @cached_property
    def wants_formula(self) -> bool:
        return self._has(_CALCULATION)

    @cached_property
    def wants_comparison(self) -> bool:
        return self._has(_COMPARISON)

    @cached_property
    def is_plain_fact(self) -> bool:
        """Asked as a written question, after who, what, when or where."""
        typed = " ".join(split_words(self.question.text))
        return bool(_PLAIN_FACT.match(typed)) and typed[:6] == " ".join(split_words(self.text))[:6]

    def lacks_its_figure(self, text: str) -> bool:
        """Whether the question asks when or how many, and the text has no date or number."""
        return self._wants_figure and not _FIGURE.search(_FOOTNOTE.sub("", text).lower())

    @cached_property
    def _wants_figure(self) -> bool:
        return self._has(_HOW_MANY_OR_WHEN)

    def share_in(self, text: str) -> float:
        """How much of the question, by weight, occurs in a text."""
        return self.share_of(set(terms(text)))

    def share_of(self, present: Set[str]) -> float:
        matched = sum(
            max((word[term] for term in word.keys() & present), default=0) for word in self.words
        )
        return matched / (sum(max(word.values()) for word in self.words) or 1)

    def covers(self, heading: str) -> float:
        """How much of a heading, by its words, occurs in the question."""
        own = set(terms(heading)) - _INTRODUCING
        return sum(any(term in word for word in self.words) for term in own) / (len(own) or 1)

    def was_shown(self, quote: Quote) -> bool:
        return bool(self._shown) and f" {' '.join(split_words(quote.text))} " in f" {self._shown} "

    @cached_property
    def _shown(self) -> str:
        return " ".join(split_words(self.question.shown))

    def _has(self, pattern: re.Pattern[str]) -> bool:
        return bool(pattern.search(" ".join(split_words(self.text))))


def gives_formula(quote: Quote) -> bool:
    return quote.kind is not Kind.ROW and bool(_FORMULA.search(quote.text))


def without_formula_words(text: str) -> str:
    """They fit any question about a calculation, whatever its subject."""
    return _FORMULA.sub("", text)


def gives_example(quote: Quote) -> bool:
    return bool(_EXAMPLE.search(f"{quote.headings[-1]} {quote.text}".lower()))
