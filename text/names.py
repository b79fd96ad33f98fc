"""Find people's names in a text, also with what Indonesian attaches to their end."""

import re
from collections.abc import Iterable

# Of a part of a name. Shorter ones are too often ordinary words.
SHORTEST_NAME = 3

_POSSESSIVE = "nya|ny|ku|mu|ne"
_PARTICLE = "lah|kah|tah|pun|kan|dong|donk|sih|deh|kok|nih|tuh|mah|lho|loh|aja"
_ENDING = rf"(?=(?i:(?:{_POSSESSIVE})?(?:{_PARTICLE}){{0,2}})(?![^\W_]))"


def name_regex(names: Iterable[str]) -> str:
    """A regex for any of the names. In "Sitinya" it matches "Siti", and in "Sitiii2" all."""
    longest_first = sorted(set(filter(None, names)), key=lambda name: (-len(name), name))
    spelt = "|".join(map(_spelling, longest_first)) or "(?!)"
    return rf"(?<![^\W_])(?:{spelt})\d*{_ENDING}"


def names_and_parts(names: Iterable[str]) -> list[str]:
    """The names and addresses, and each word of a name."""
    whole = list(names)
    words = (word for name in whole if "@" not in name for word in re.findall(r"[^\W_]+", name))
    return [*whole, *(word for word in words if len(word) >= SHORTEST_NAME)]


def _spelling(name: str) -> str:
    # In Markdown any sign may have been escaped, and in chat the last letter is drawn out.
    return r"\\?".join(map(re.escape, name)) + "+" * name[-1].isalpha()
