"""What a formula's operand stands for, and whether a student's figure can be it."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto
from itertools import takewhile
from typing import Self

from text.numbers import changes_value
from text.sums.arithmetic import Amount
from text.sums.figures import Figure, Word, words_of

# A bare number below this is hardly a price in rupiah: it is a count, or its "rb" was left off.
LEAST_PRICE = 1000

_MONEY = frozenset({"=cost", "=revenue", "=profit", "=price", "=gain"})


class Kind(Enum):
    MONEY = auto()
    RATE = auto()
    COUNT = auto()
    # Such as "AOV", which doesn't tell.
    ACRONYM = auto()


@dataclass(frozen=True)
class Operand:
    words: tuple[Word, ...]
    # The keys of the words that name it, and not only qualify it.
    head: frozenset[str]
    kind: Kind

    @classmethod
    def of(cls, name: str, is_share: bool) -> Self:
        every = words_of(name)
        head = keys_of(list(takewhile(lambda word: not word.has_role("qualifies"), every)))
        if is_share or "=rate" in head:
            kind = Kind.RATE
        elif head & _MONEY:
            kind = Kind.MONEY
        else:
            kind = Kind.ACRONYM if any(map(str.isupper, name.split())) else Kind.COUNT
        words = tuple(word for word in every if not word.is_filler)
        return cls(words, head - {"=total", "=rate"} or head, kind)

    @property
    def is_plain(self) -> bool:
        """Whether a figure can go in as it is: the name hides no step, and lacks no unit."""
        hides_step = any(w.has_role("step") or any(map(changes_value, w.forms)) for w in self.words)
        is_measure = any(word.has_role("measure") for word in self.words)
        return not hides_step and (bool(self._units) or not is_measure)

    @property
    def is_counted(self) -> bool:
        """Whether its name says that it is a number of things."""
        return self.kind is Kind.COUNT and "=total" in keys_of(self.words)

    def allows(self, word: Word) -> bool:
        """Whether a word may stand beside its figure."""
        keys = keys_of(self.words)
        if word.has_role("counts"):
            return self.kind is Kind.COUNT
        if "=gain" in word.keys:
            return "=cost" not in keys
        return "=per" not in keys if "=total" in word.keys else bool(word.keys & keys)

    def takes(self, figure: Figure, amount: Amount, label: Sequence[Word]) -> bool:
        """Whether the words beside a figure name this operand, and the figure is of its kind."""
        said, own = keys_of(label), keys_of(self.words)
        is_named = bool(said & self.head)
        if not all(unit.keys & said for unit in self._units):
            return False
        match self.kind:
            case Kind.RATE:
                # "Untung 25%" may be a share of the cost, where a margin is one of the price.
                forms = {form for word in label for form in word.forms}
                is_same = any(word.forms & forms for word in self.words if word.keys & self.head)
                return is_named and amount.is_percent and (is_same or not self.head & _MONEY)
            case Kind.MONEY:
                is_takings = "=gain" in said and bool(figure.currency or figure.is_scaled)
                is_hinted = is_named or (is_takings and "=revenue" in self.head)
                is_money = said & self.head & _MONEY - {"=gain"} or is_price(figure, amount)
                return is_hinted and bool(is_money) and not amount.is_percent
            case Kind.COUNT:
                # "Pesanan 500rb" is what the orders were worth.
                is_worth = figure.currency or (figure.is_scaled and "=conversion" in said)
                is_whole = "=per" in said or "=per" not in own
                return is_named and is_whole and not (is_worth or amount.is_percent)
        return is_named

    @property
    def _units(self) -> list[Word]:
        return [word for word in self.words if word.has_role("unit")]


def is_price(figure: Figure, amount: Amount) -> bool:
    return bool(figure.currency) or amount.value >= LEAST_PRICE


def keys_of(words: Sequence[Word]) -> frozenset[str]:
    return frozenset(key for word in words for key in word.keys)
