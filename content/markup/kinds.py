from enum import StrEnum


class PieceKind(StrEnum):
    """What a citable piece of a lesson is."""

    PROSE = "prose"
    ITEM = "item"  # the first sentence of a list item
    ROW = "row"
    CODE = "code"
    FORMULA = "formula"


def is_step(kind: PieceKind, marker: str) -> bool:
    """Whether a piece opens an item of a numbered list."""
    return kind is PieceKind.ITEM and marker != "-"
