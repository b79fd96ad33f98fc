"""An answer key that follows its numbered questions, as teachers write one for paper."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from django.utils.translation import gettext as _

from formats.quizzes.quiz_file import at_line

NUMBER = re.compile(r"\s*(?:(?:soal|no|nomor|question)\.? ?)?(\d{1,3})[.):](?!\d)\s*", re.I)

# With more text than this, it is a lesson that closes with exercises.
_INSTRUCTIONS, _PER_QUESTION = 600, 400

_HEADING = re.compile(
    r"[\W_]{0,40}(?:(?:[A-Z]|[IVX]{1,4})[.)] )?"
    r"(?:(?P<sure>kunci jawab(?:an)?|kunci soal|answer keys?)\b[^\d.?]{0,60}?(?:\d{1,4}\W{0,9}$)?"
    r"|kunci|jawaban|answers|key)[\W_]{0,40}?(?P<rest>(?<=[: ])1[.)= ].*)?",
    re.IGNORECASE,
)
_LETTERS = r"\(?[A-H](?:(?: ?[,&] ?| dan | and )[A-H])*\b"
_ENTRY = re.compile(
    rf"[\s|,;]*+(?:no\.? ?)?(\d{{1,3}})[\s.):=|–-]*+(?:(?:jawaban|answer) ?: ?)?({_LETTERS})"
    r"(?:[.):]|(?=\s*+(?:$|[|,;(–—-]|\d{1,3}[.)\s])))",
    re.IGNORECASE,
)


@dataclass
class KeyEntry:
    letters: str
    explanation: str


@dataclass(frozen=True)
class ClosingKey:
    # The place of its heading among the lines.
    start: int
    # From there on, without the heading's words.
    lines: list[str]

    def entries(self, errors: list[str]) -> dict[int, KeyEntry]:
        """Read the entries by their numbers. Text after one is its explanation."""
        found, last = dict[int, KeyEntry](), None
        for place, line in enumerate(self.lines, self.start + 1):
            end = 0
            while entry := _ENTRY.match(line, end):
                last, end = KeyEntry(entry[2], ""), entry.end()
                if found.setdefault(int(entry[1]), last) is not last:
                    twice = _("The key has number %(number)s twice.") % {"number": entry[1]}
                    errors.append(at_line(place, twice))
            if not end and NUMBER.match(line):
                errors.append(at_line(place, _("Write each answer of the key like “1. B”.")))
            elif last and re.search(r"\w", line[end:]):
                words = line[end:].strip(" \t|,;–—-")
                last.explanation = f"{last.explanation}\n{words}".strip()
        return found


def find_key(lines: Sequence[str], has_choices: bool) -> ClosingKey | None:
    """The first heading like “Kunci jawaban” that has numbered lines above it and answers below."""
    asked = 0
    for start, line in enumerate(lines):
        heading = asked > 1 and len(line) < 2000 and _HEADING.fullmatch(line.strip())
        if heading and (heading["sure"] or has_choices):
            rest = [heading["rest"] or "", *lines[start + 1 : start + 8]]
            is_answer = (_ENTRY.match(e) or NUMBER.match(e) or "|" in e for e in rest)
            if any(is_answer) and (heading["sure"] or any(map(_ENTRY.match, rest[:4]))):
                return ClosingKey(start, [rest[0], *lines[start + 1 :]])
        asked += bool(NUMBER.match(line))
    return None


def is_mostly_questions(lines: Sequence[str], key: ClosingKey) -> bool:
    answers = sum(len(re.findall(r"(?<![\w.,])\d{1,3}[.)\s|=:]", line)) for line in key.lines)
    asked = sum(bool(NUMBER.match(line)) for line in lines[: key.start])
    return sum(map(len, lines[: key.start])) <= _INSTRUCTIONS + _PER_QUESTION * min(asked, answers)
