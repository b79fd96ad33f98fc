"""The handoff packet: what another agent, or a mentor, gets in place of the transcript."""

from collections.abc import Iterable, Mapping, Sequence
from enum import StrEnum

from memory.packer import Item, Part, allocate, fit_required, in_reading_order, tokens_of


class Section(StrEnum):
    SUMMARY = "summary"
    PROFILE = "profile"
    TOOLS = "tools"
    PENDING = "pending"


SHARES = {Section.SUMMARY: 40, Section.PROFILE: 25, Section.TOOLS: 25, Section.PENDING: 10}

_SECTIONS = {
    Part.FACT: Section.PROFILE,
    Part.LESSON: Section.TOOLS,
    Part.NOTE: Section.TOOLS,
    Part.RESULT: Section.TOOLS,
    Part.PENDING: Section.PENDING,
}


def pack_handoff(items: Sequence[Item], budget: int) -> list[Item]:
    """Fit items, given most relevant first, into a budget. A pending action is always kept."""
    pending = (item for item in items if item.part is Part.PENDING)
    kept = fit_required((Item(i.part, i.text, is_required=True) for i in pending), budget)
    others = [item for item in items if item.part is not Part.PENDING]
    kept += fit_required(others, budget - tokens_of(kept))
    waiting = {
        section: [item for item in others if not item.is_required and _section(item) is section]
        for section in Section
    }
    used = section_tokens(kept)
    needs = {section: used[section] + tokens_of(waiting[section]) for section in Section}
    for section, allowed in _allowances(budget, needs, used).items():
        while waiting[section] and used[section] + waiting[section][0].tokens <= allowed:
            used[section] += waiting[section][0].tokens
            kept.append(waiting[section].pop(0))
    return in_reading_order([*kept, *_fillers(waiting.values(), budget - tokens_of(kept))])


def section_tokens(items: Sequence[Item]) -> dict[Section, int]:
    """Count the tokens in each section."""
    return {s: tokens_of(item for item in items if _section(item) is s) for s in Section}


def _section(item: Item) -> Section:
    return _SECTIONS.get(item.part, Section.SUMMARY)


def _allowances(
    budget: int, needs: Mapping[Section, int], taken: Mapping[Section, int]
) -> dict[Section, int]:
    """Split the budget. A section whose required items outgrow its share takes from the rest."""
    allowed = allocate(budget, needs, SHARES)
    over = {section: taken[section] for section in needs if taken[section] > allowed[section]}
    if not over:
        return allowed
    rest = {section: need for section, need in needs.items() if section not in over}
    return over | _allowances(budget - sum(over.values()), rest, taken)


def _fillers(sections: Iterable[Sequence[Item]], left: int) -> list[Item]:
    """Pick more items to fill what whole items left unused in each share."""
    ranked = sorted((pair for items in sections for pair in enumerate(items)), key=lambda p: p[0])
    kept = []
    for _rank, item in ranked:
        if item.tokens <= left:
            kept.append(item)
            left -= item.tokens
    return kept
