"""Group pieces into blocks: what must stay together in evidence."""

import re
from collections.abc import Iterable, Mapping, Sequence

from content.markup.kinds import PieceKind, is_step
from courses.search.results import Quote, size_of
from text.sentences import is_bare_lead_in

# A list or code with the sentence that introduces it, a table's row, or a sentence.
Block = tuple[Quote, ...]
# In characters. A longer procedure is given without what stands between its steps.
LONGEST_PROCEDURE = 2000

_STEP_HEADING = re.compile(r"(?i)(?:langkah|tahap|step) (?:ke-?)?\d")


def blocks_of(passage: Sequence[Quote], known: Mapping[tuple[int, int], Quote]) -> list[Block]:
    """Group a passage into blocks, each with its lead-in, which `known` holds by place."""
    blocks: list[list[Quote]] = []
    for quote in passage:
        if not (blocks and _continues(blocks[-1], quote)):
            blocks.append([])
        blocks[-1].append(quote)
    wholes = {q: block for block in blocks for q in block if q.depth or q.kind is PieceKind.CODE}

    def lead_in_of(first: Quote) -> Sequence[Quote]:
        lead = None if first.lead_in is None else known.get((first.lesson_id, first.lead_in))
        return wholes.get(lead, [lead]) if lead else ()

    return [(*lead_in_of(block[0]), *block) for block in blocks]


def missing_lead_ins(quotes: Iterable[Quote]) -> set[tuple[int, int]]:
    """The (lesson version, position) of each lead-in that these quotes need but don't include."""
    leads = {(quote.version_id, quote.position): quote.lead_in for quote in quotes}
    return {(version, lead) for (version, _), lead in leads.items() if lead is not None} - {*leads}


def has_steps(quotes: Iterable[Quote]) -> bool:
    return any(is_step(quote.kind, quote.marker) for quote in quotes)


def is_step_heading(heading: str) -> bool:
    return bool(_STEP_HEADING.match(heading))


def whole_procedures(steps: Sequence[Quote], section: Iterable[Quote]) -> list[Quote]:
    """Complete the numbered lists that `steps` are part of, past what interrupts them.

    A paragraph or a list may stand between two steps, and a passage may end there.
    """
    runs: list[list[Quote]] = []
    between: list[Quote] = []
    last = 0
    for quote in (quote for quote in section if quote.section == steps[0].section):
        if quote.depth == 1 and has_steps([quote]):
            number = int("".join(filter(str.isdecimal, quote.marker)) or 0)
            if runs and number == last + 1:
                runs[-1] += [*between, quote]
            else:
                runs.append([quote])
            between, last = [], number
        elif runs and quote.depth and not between:
            runs[-1].append(quote)
        else:
            between.append(quote)
    whole: list[Quote] = []
    for run in (run for run in runs if not set(steps).isdisjoint(run)):
        kept = run if size_of(run) <= LONGEST_PROCEDURE else [q for q in run if q.depth]
        whole += kept if size_of(kept) <= 2 * LONGEST_PROCEDURE else []
    return whole


def _continues(block: Sequence[Quote], quote: Quote) -> bool:
    last = block[-1]
    if quote.depth and last.depth:
        return True
    if quote.kind is PieceKind.ROW:
        return False
    # "Contoh:" belongs to what it gives an example of.
    if quote.kind is PieceKind.PROSE:
        return quote.text.endswith(":") and is_bare_lead_in(quote.text)
    return quote.lead_in == last.position
