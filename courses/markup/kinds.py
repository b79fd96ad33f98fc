from enum import StrEnum


class Kind(StrEnum):
    """What a citable piece of a lesson is."""

    PROSE = "prose"
    ITEM = "item"  # the first sentence of a list item
    ROW = "row"
    CODE = "code"
    FORMULA = "formula"
