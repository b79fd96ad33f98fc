"""Write pieces of a lesson as Markdown, so that they read as they do in the lesson."""

import re
from collections.abc import Mapping, Sequence

from assistant.replies.citations import outside_code
from courses.api import Kind, Quote

_SPECIAL = re.compile(r"[\\*<\[`]|(?<![^\W_])_|_(?![^\W_])|~(?=~)|&(?=#?\w+;)")
_BLOCK_START = re.compile(r"^(\d{1,9}(?=[.)](?: |$))|(?=[#>+=~-]))")


def quote_markdown(quotes: Sequence[Quote], marks: Mapping[Quote, int]) -> str:
    """A code block can't carry a mark, so its mark goes on the line before or after it."""
    blocks: list[str] = []
    previous: Quote | None = None
    for quote in quotes:
        mark = f" [{marks[quote]}]" if quote in marks else ""
        adjoins = previous is not None and not _is_block(previous)
        if _is_block(quote):
            if adjoins:
                blocks[-1], mark = blocks[-1] + mark, ""
            blocks.append(fenced(quote) + mark.replace(" ", "\n"))
        elif quote.marker and len(quotes) > 1:
            item = f"{quote.marker} {escape_markdown(quote.text)}{mark}"
            if adjoins and re.match(r"-|\d+\. ", blocks[-1]):
                blocks[-1] += f"\n{item}"
            else:
                blocks.append(item)
        elif adjoins and previous and _runs_on(previous, quote):
            blocks[-1] += f" {escape_markdown(quote.text)}{mark}"
        else:
            blocks.append(escape_markdown(quote.text) + mark)
        previous = quote
    return "\n\n".join(blocks)


def fenced(quote: Quote) -> str:
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", quote.text))])
    language = re.sub(r"[^\w+#-]", "", quote.marker)
    return f"{fence}{language}\n{quote.text}\n{fence}"


def escape_markdown(text: str) -> str:
    """A lesson's own "[1]" or "*" must not turn into a citation or emphasis."""
    escaped = outside_code(text, lambda prose: _SPECIAL.sub(r"\\\g<0>", prose))
    return _BLOCK_START.sub(r"\1\\", escaped)


def _is_block(quote: Quote) -> bool:
    return quote.kind in (Kind.CODE, Kind.FORMULA)


def _runs_on(previous: Quote, quote: Quote) -> bool:
    leaves_list = bool(previous.marker) and quote.lead_in is None
    return quote.position == previous.position + 1 and not leaves_list
