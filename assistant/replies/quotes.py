"""Write pieces of a lesson as Markdown, so that they read as they do in the lesson."""

import re
from collections.abc import Iterable, Mapping, Sequence
from itertools import groupby
from textwrap import indent

from assistant.replies.citations import renumbered
from assistant.replies.markdown import escape_markdown, paragraphs, plain
from content.markup.kinds import PieceKind
from courses.notices import GLOSSARY_KEY
from courses.search.results import Excerpt, Quote, reading_order
from memory.api import Citation, Reply, Source


def extract(excerpts: Sequence[Excerpt]) -> Reply:
    """A cited reply. Where it has several sections, each stands under its name."""
    every = reading_order(quote for each in excerpts for quote in each.quotes)
    cited = [quote for quote in every if any(quote in each.cited for each in excerpts)]
    marks = {quote: n for n, quote in enumerate(cited, 1)}
    parts = []
    sections = [list(own) for _, own in groupby(every, lambda quote: quote.section)]
    for quotes in sections:
        heading, text = plain(quotes[0].headings[-1]), quote_markdown(quotes, marks)
        # A definition of the glossary doesn't name its own term.
        if quotes[0].lesson_key == GLOSSARY_KEY:
            parts.append(f"**{heading}** — {text}")
        else:
            parts += [f"**{heading}**"] * (len(sections) > 1) + [text]
    return Reply(
        paragraphs(*parts), Source.EXTRACT, tuple(Citation(n, q) for q, n in marks.items())
    )


def joined(*replies: Reply) -> Reply:
    """One after the other, with their marks numbered on. The first gives its source."""
    texts, citations = [], list[Citation]()
    for reply in replies:
        numbers = {each.n: len(citations) + place for place, each in enumerate(reply.citations, 1)}
        texts.append(renumbered(reply.text, numbers))
        citations += [Citation(numbers[each.n], each.quote) for each in reply.citations]
    links = tuple(link for reply in replies for link in reply.links)
    is_sure = all(reply.is_sure for reply in replies)
    first = replies[0]
    return Reply(paragraphs(*texts), first.source, tuple(citations), first.origin, links, is_sure)


def quote_markdown(quotes: Iterable[Quote], marks: Mapping[Quote, int]) -> str:
    """A code block can't carry a mark, so its mark goes on the line before or after it."""
    text = ""
    # For each list that is open, how far its item's text is indented.
    margins: list[int] = []
    previous: Quote | None = None
    for quote in quotes:
        mark = f" [{marks[quote]}]" if quote in marks else ""
        is_item = quote.kind in (PieceKind.ITEM, PieceKind.ROW)
        is_listed = bool(margins)
        del margins[max(quote.depth - (quote.kind is PieceKind.ITEM), 0) :]
        margin = " " * sum(margins)
        if _is_block(quote):
            if previous and not _is_block(previous):
                text, mark = text + mark, ""
            text += "\n\n" + indent(_fenced(quote) + mark.replace(" ", "\n"), margin)
        elif is_item:
            # A list that starts at 2 can't interrupt a paragraph.
            follows_item = is_listed and previous and not _is_block(previous)
            gap = "\n" if follows_item and (quote.marker == "-" or not margin) else "\n\n"
            text += f"{gap}{margin}{quote.marker} {escape_markdown(quote.text)}{mark}"
            margins.append(len(quote.marker) + 1)
        elif previous and _runs_on(previous, quote):
            text += f" {escape_markdown(quote.text)}{mark}"
        else:
            text += f"\n\n{margin}{escape_markdown(quote.text)}{mark}"
        previous = quote
    return text.lstrip("\n")


def _fenced(quote: Quote) -> str:
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", quote.text))])
    language = re.sub(r"[^\w+#-]", "", quote.marker)
    return f"{fence}{language}\n{quote.text}\n{fence}"


def _is_block(quote: Quote) -> bool:
    return quote.kind in (PieceKind.CODE, PieceKind.FORMULA)


def _runs_on(previous: Quote, quote: Quote) -> bool:
    is_next = quote.position == previous.position + 1 and not _is_block(previous)
    return is_next and not quote.opens_paragraph
