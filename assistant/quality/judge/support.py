"""Whether cited texts support one statement.

The models tell whether two texts are about the same. They hardly notice another number, another
name or a "not", so rules look for those.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from django.db import models
from django.utils.translation import gettext_lazy as _

from assistant.quality.judge.names import unsupported_names, without_calls
from assistant.quality.judge.negation import is_reversed
from assistant.quality.judge.numbers import unsupported_numbers
from assistant.quality.judge.vocabulary import forms, forms_in
from text.encoding.encoders import embedder, reranker
from text.terms import is_stopword, split_words

# Fitted to the default models by `bench judge`: the reranker's logit, plus the cosine and the share
# of the statement's words that the source has, each with its weight.
COSINE_WEIGHT = 15
WORDS_WEIGHT = 12
LEAST_CLOSENESS = 6
LONGEST_TEXT = 4000
# A clause of this many words, none of them the source's and below this cosine, is an addition.
SHORTEST_CLAUSE = 3
LEAST_CLAUSE_COSINE = 0.2

_JOINED = re.compile(r"; |, (?:dan|serta|tetapi|tapi|and|but) ")


class Verdict(models.TextChoices):
    SUPPORTED = "supported", _("supported")
    UNCITED = "uncited", _("cites nothing")
    OTHER_NUMBER = "other_number", _("number not in the source")
    OTHER_NAME = "other_name", _("name not in the source")
    REVERSED = "reversed", _("opposite of the source")
    OTHER_MEANING = "other_meaning", _("not what the source says")
    ADDS = "adds", _("adds to the source")


@dataclass(frozen=True)
class CitedText:
    text: str
    # What it may leave unsaid, as "Metode ini …" or a list item does.
    headings: tuple[str, ...] = ()
    lead_in: str = ""


@dataclass(frozen=True)
class Finding:
    verdict: Verdict
    # The numbers, names or clauses that the evidence doesn't have.
    foreign: tuple[str, ...] = ()


def judge(statement: str, cited: Sequence[CitedText]) -> Finding:
    if not cited:
        return Finding(Verdict.UNCITED)
    statement = statement[:LONGEST_TEXT]
    source = "\n".join(piece.text[:LONGEST_TEXT] for piece in cited)
    context = "\n".join(text for piece in cited for text in (*piece.headings, piece.lead_in))
    if not _means_the_same(statement, source, cited):
        return Finding(Verdict.OTHER_MEANING)
    if numbers := unsupported_numbers(without_calls(statement), source, context):
        return Finding(Verdict.OTHER_NUMBER, tuple(numbers))
    if names := unsupported_names(statement, source, context, embedder().knows):
        return Finding(Verdict.OTHER_NAME, tuple(names))
    if is_reversed(statement, source, _cosine):
        return Finding(Verdict.REVERSED)
    added = tuple(part for part in _JOINED.split(statement)[1:] if _is_added(part, source, context))
    return Finding(Verdict.ADDS if added else Verdict.SUPPORTED, added)


def _means_the_same(statement: str, source: str, cited: Sequence[CitedText]) -> bool:
    # The models make little of a list item of a word or two.
    if _share_found(statement, source) == 1:
        return True
    # A paragraph's marks may each stand for one of its sentences.
    readings = dict.fromkeys([source, *(piece.text for piece in cited)])
    return any(
        _closeness(statement, text) + WORDS_WEIGHT * _share_found(statement, text)
        >= LEAST_CLOSENESS
        for text in readings
    )


def _share_found(statement: str, source: str) -> float:
    found = _found_in(statement, source)
    return sum(found) / len(found) if found else 0


def _is_added(clause: str, source: str, context: str) -> bool:
    found = _found_in(clause, f"{source} {context}")
    is_strange = len(found) >= SHORTEST_CLAUSE and not any(found)
    return is_strange and all(_cosine(clause, s) < LEAST_CLAUSE_COSINE for s in source.split("\n"))


def _found_in(text: str, source: str) -> list[bool]:
    """For each word that bears on the topic, whether the source has it in some form."""
    present = forms_in(source)
    return [not present.isdisjoint(forms(w)) for w in split_words(text) if not is_stopword(w)]


def _closeness(statement: str, source: str) -> float:
    statement, source = statement.replace("`", ""), source.replace("`", "")
    return reranker().score(statement, source) + COSINE_WEIGHT * _cosine(statement, source)


def _cosine(one: str, other: str) -> float:
    return float(embedder().sentence(one) @ embedder().sentence(other))
