"""Tools' results as the model reads them. Nothing is shown twice in one prompt."""

import re
from collections.abc import Iterable, Sequence
from itertools import groupby

from assistant.core.context import TurnContext
from assistant.core.results import ToolOutput
from assistant.replies.citations import outside_code
from content.markup.kinds import PieceKind
from courses.search.blocks import blocks_of
from courses.search.results import Quote
from memory.api import json_quote, shorten
from text.tokens import estimate_tokens


class ResultRenderer:
    """Renders results for one prompt, and remembers what that prompt already holds."""

    def __init__(self, context: TurnContext) -> None:
        self._context = context
        self.quotes: set[Quote] = set()
        self._texts = {""}

    def holds(self, result: ToolOutput) -> bool:
        return self.quotes.issuperset(result.quotes) and result.text in self._texts

    def add(self, result: ToolOutput) -> None:
        self.quotes.update(result.quotes)
        self._texts.add(result.text)

    def show(self, result: ToolOutput, tokens: int) -> str:
        """Render what is new in a result, or as many whole blocks of that as fit."""
        quotes = [quote for quote in result.quotes if quote not in self.quotes]
        is_repeat = any(result.text in text for text in self._texts)
        text = "" if is_repeat else self._context.masker.hide(result.text)
        if estimate_tokens(whole := self._format(result, quotes, text)) <= tokens:
            self.add(result)
            return whole

        def size(quotes: Sequence[Quote], text: str) -> int:
            return estimate_tokens(self._format(result, quotes, text))

        text = shorten(text, tokens, lambda text: size([], text))
        kept: list[Quote] = []
        for block in blocks_of(quotes, {}):
            kept += block if size([*kept, *block], text) <= tokens else ()
        self.quotes.update(kept)
        return self._format(result, kept, text) if kept or text else ""

    def _format(self, result: ToolOutput, quotes: Sequence[Quote], text: str) -> str:
        parts = []
        if quotes:
            numbered = ((self._context.state.quotes.index(quote) + 1, quote) for quote in quotes)
            parts.append(f"Evidence:\n{evidence_block(numbered)}")
        elif result.evidence and not result.quotes:
            parts.append("Evidence: (none)")
        if text:
            parts.append(f"Result: {json_quote(text)}")
        return "\n\n".join(parts)


def evidence_block(numbered: Iterable[tuple[int, Quote]]) -> str:
    """List evidence as one JSON string a line, so no lesson can pose as part of the prompt."""
    lines = []
    for title, lesson in groupby(numbered, lambda pair: pair[1].headings[0]):
        lines.append(f"From {json_quote(title)}:")
        for headings, section in groupby(lesson, lambda pair: pair[1].headings[1:]):
            lines += [f"Under {json_quote(' > '.join(headings))}:"] * bool(headings)
            lines += [f"[{n}] {_format_piece(quote)}" for n, quote in section]
    return "\n".join(lines)


def _format_piece(quote: Quote) -> str:
    if quote.kind in (PieceKind.CODE, PieceKind.FORMULA):
        return f"{quote.kind}: {json_quote(quote.text)}"
    # A lesson's own footnote marks would be taken for evidence numbers.
    text = outside_code(quote.text, lambda prose: re.sub(r"(?<!\w)\[\d+\]", "", prose))
    if quote.kind is PieceKind.ITEM:
        text = f"{'  ' * (quote.depth - 1)}{quote.marker} {text}"
    return json_quote(text)
