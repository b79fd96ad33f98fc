"""Tell a hyphen that only breaks a word at a line's end from one that belongs to it."""

import re
from collections.abc import Iterable

_WORD = re.compile(r"[^\W\d_]+(?:-[^\W\d_]+)*")
_BROKEN = re.compile(r"([^\W_]{1,40})-\Z")
_ALWAYS = {"e", "non", "self", "well"}


class Hyphens:
    """Joins wrapped lines, judging each hyphen by how the document spells its words elsewhere."""

    def __init__(self, lines: Iterable[str]) -> None:
        self._words: set[str] = set()
        is_rest = False
        for line in lines:
            is_broken = line.endswith("-")
            words = _WORD.findall(line.lower())
            self._words.update(words[is_rest : len(words) - is_broken])
            is_rest = is_broken

    def join(self, before: str, after: str) -> tuple[str, str]:
        """The first line as it should end, and what goes between the two."""
        broken, rest = _BROKEN.search(before[-41:]), re.match(r"[^\W_]+", after)
        if not broken or not rest:
            return before, "" if re.search(r"\w—\Z", before[-2:]) else " "
        return (before, "") if self._keeps_hyphen(broken[1], rest[0]) else (before[:-1], "")

    def unwrap(self, text: str) -> str:
        whole, *rest = text.split("\n")
        for line in rest:
            whole = "".join(self.join(whole, line)) + line
        return whole

    def _keeps_hyphen(self, start: str, rest: str) -> bool:
        if not (start + rest).isalpha() or start[-1].isupper() != rest[0].isupper():
            return True
        start, rest = start.lower(), rest.lower()
        if f"{start}-{rest}" in self._words or start + rest in self._words:
            return f"{start}-{rest}" in self._words
        if min(len(start), len(rest)) < 3:
            return start in _ALWAYS
        # Indonesian doubles words: anak-anak, berbeda-beda, buah-buahan, sayur-mayur.
        is_doubled = start.endswith(rest) or rest.startswith(start)
        rhymes = len(start) > 4 and (start[1:] == rest[1:] or rest.startswith(start[-4:]))
        return is_doubled or rhymes or start in _ALWAYS or {start, rest} <= self._words
