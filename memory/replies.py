"""A reply as a value, and the form in which a turn stores its quotes."""

from dataclasses import dataclass
from typing import Any

from django.db import models

from content.markup.kinds import PieceKind
from courses.search.results import Quote


class Source(models.TextChoices):
    MODEL = "model"
    REUSED = "reused"
    VERIFIED = "verified"
    TEMPLATE = "template"
    EXTRACT = "extract"
    NOT_FOUND = "not_found"
    RULE = "rule"


@dataclass(frozen=True)
class Citation:
    n: int
    quote: Quote


@dataclass(frozen=True)
class Reply:
    text: str
    source: Source
    citations: tuple[Citation, ...] = ()
    origin: str = ""
    # In a model's reply, only these addresses become links.
    links: tuple[str, ...] = ()
    # False for an extract that is offered only as "maybe this helps".
    is_sure: bool = True


def dump_citation(citation: Citation) -> dict[str, Any]:
    return {"n": citation.n, **vars(citation.quote)}


def load_citation(stored: dict[str, Any]) -> Citation:
    fields = {**stored, "headings": tuple(stored["headings"]), "kind": PieceKind(stored["kind"])}
    return Citation(fields.pop("n"), Quote(**fields))
