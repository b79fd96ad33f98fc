"""Compare a source's words with its lesson's, so that nothing is dropped in silence."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from django.utils.translation import gettext as _
from markdown_it.token import Token

from content.markup.parser import parse

MOST_PLACES = 10
MOST_WORDS = 12
# Each search of the whole lesson takes time, and a report with this many finds is long enough.
MOST_SEARCHES = 2000

_WORD = re.compile(r"[^\W\d_]+|\d+")


@dataclass(frozen=True)
class SourceText:
    """A paragraph or a line, read from the file without its converter."""

    # As the report names it: a page, a slide or a heading. Empty before the first heading.
    place: str
    text: str


def words_of(text: str) -> list[str]:
    return _WORD.findall(unicodedata.normalize("NFKC", text).replace("\xad", "").casefold())


def shown_text(body: str) -> str:
    """All the text of a lesson's page, struck text and the numbers of lists included."""
    return "".join(_token_texts(parse(body)))


def missing_words(source: Iterable[SourceText], lesson: str) -> dict[str, list[str]]:
    """The source's words that the lesson's text lacks, by place.

    Two readers may cut words differently, so a passage whose letters are all there is whole.
    """
    passages = [(passage.place, words_of(passage.text)) for passage in source]
    shown = words_of(lesson)
    letters, known = "".join(shown), Counter(shown)
    lacking = Counter(word for _place, words in passages for word in words) - known
    missing: dict[str, list[str]] = {}
    position = searches = 0
    for place, words in passages:
        if searches > MOST_SEARCHES or not any(lacking[word] for word in words):
            continue
        if (found := letters.find(whole := "".join(words), position)) >= 0:
            position = found
            continue
        searches += 1
        for index, word in enumerate([] if whole in letters else words):
            # It is a piece of a longer word, or the same letters are cut in another place.
            pairs = (words[max(index - 1, 0) : index + 1], words[index : index + 2])
            is_cut = any(len(pair) > 1 and known["".join(pair)] for pair in pairs)
            if (
                lacking[word]
                and not is_cut
                and (known[word] or len(word) < 4 or word not in letters)
            ):
                lacking[word] -= 1
                missing.setdefault(place, []).append(word)
    return missing


def omission_notes(source: Iterable[SourceText], title: str, bodies: list[str]) -> list[str]:
    missing = missing_words(source, "\n".join([title, *map(shown_text, bodies)]))
    places = [
        f"{place or _('at the start')}: {' '.join(words[:MOST_WORDS])}"
        + f" … ({len(words)})" * (len(words) > MOST_WORDS)
        for place, words in missing.items()
    ]
    named = "; ".join(places[:MOST_PLACES]) + f"; … ({len(places)})" * (len(places) > MOST_PLACES)
    note = _("These words of the file did not reach the lesson. %(places)s")
    return [note % {"places": named}] if places else []


def under_heading(text: str) -> str:
    return _("under “%(heading)s”") % {"heading": " ".join(text.split())[:60]}


def _token_texts(tokens: list[Token]) -> Iterator[str]:
    for token in tokens:
        if token.children is not None:
            yield from _token_texts(token.children)
        elif token.type == "list_item_open":
            yield token.info
        else:
            yield f" {token.meta['label']} " if "label" in token.meta else token.content
        if token.block or token.type in ("softbreak", "hardbreak", "math_inline", "image"):
            yield "\n"
