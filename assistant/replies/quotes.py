"""Write pieces of a lesson as Markdown, so that they read as they do in the lesson."""

import re
from collections.abc import Iterable, Mapping, Sequence
from itertools import groupby
from textwrap import indent

from assistant.replies.citations import renumber_marks
from assistant.replies.markdown import escape_block_start, escape_markdown, paragraphs, plain
from content.markup.kinds import PieceKind
from courses.notices import GLOSSARY_KEY
from courses.search.results import Excerpt, Quote, reading_order
from memory.api import Citation, Reply, Source


def quote_reply(excerpts: Sequence[Excerpt]) -> Reply:
    """Quote excerpts as a cited reply. Of several sections, each gets its heading."""
    all_quotes = reading_order(quote for excerpt in excerpts for quote in excerpt.quotes)
    cited = [quote for quote in all_quotes if any(quote in excerpt.cited for excerpt in excerpts)]
    marks = {quote: n for n, quote in enumerate(cited, 1)}
    parts = []
    sections = [list(group) for _, group in groupby(all_quotes, lambda quote: quote.section)]
    has_lessons = len({quote.lesson_id for quote in all_quotes}) > 1
    for quotes in sections:
        path, text = quotes[0].headings, quote_markdown(quotes, marks)
        # Of two sections called "Biaya", only the lesson says whose price each is.
        names = [path[0]] * (has_lessons and not quotes[0].lesson_key.startswith("@"))
        heading = plain(" › ".join(dict.fromkeys([*names, path[-1]])))
        # A definition of the glossary doesn't name its own term.
        if quotes[0].lesson_key == GLOSSARY_KEY:
            parts.append(f"**{heading}** — {text}")
        else:
            parts += [f"**{heading}**"] * (len(sections) > 1) + [text]
    citations = tuple(Citation(n, q) for q, n in marks.items())
    return Reply(paragraphs(*parts), Source.EXTRACT, citations)


def join_replies(*replies: Reply) -> Reply:
    """Join replies and renumber their marks. The first gives the source."""
    texts, citations = [], list[Citation]()
    for reply in replies:
        numbers = {c.n: len(citations) + place for place, c in enumerate(reply.citations, 1)}
        texts.append(renumber_marks(reply.text, numbers))
        citations += [Citation(numbers[citation.n], citation.quote) for citation in reply.citations]
    links = tuple(link for reply in replies for link in reply.links)
    is_sure = all(reply.is_sure for reply in replies)
    first = replies[0]
    return Reply(paragraphs(*texts), first.source, tuple(citations), first.origin, links, is_sure)


def quote_markdown(quotes: Iterable[Quote], marks: Mapping[Quote, int]) -> str:
    """Write quotes as Markdown. A code block's mark goes on the line before or after it."""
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
            text += f"{gap}{margin}{quote.marker} {quote_line(quote)}{mark}"
            margins.append(len(quote.marker) + 1)
        elif previous and _continues(previous, quote):
            text += f" {quote_line(quote)}{mark}"
        else:
            text += f"\n\n{margin}{quote_line(quote)}{mark}"
        previous = quote
    return text.lstrip("\n")


def quote_line(quote: Quote) -> str:
    """A sentence, item or row as Markdown, with its formulas."""
    return escape_block_start(quote.markdown) or escape_markdown(" ".join(quote.text.split()))


def _fenced(quote: Quote) -> str:
    if quote.markdown:
        return "$${}$$".format(quote.markdown.removeprefix(r"\(").removesuffix(r"\)"))
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", quote.text))])
    language = re.sub(r"[^\w+#-]", "", quote.marker)
    return f"{fence}{language}\n{quote.text}\n{fence}"


def _is_block(quote: Quote) -> bool:
    return quote.kind in (PieceKind.CODE, PieceKind.FORMULA)


def _continues(previous: Quote, quote: Quote) -> bool:
    is_next = quote.position == previous.position + 1 and not _is_block(previous)
    return is_next and not quote.opens_paragraph
