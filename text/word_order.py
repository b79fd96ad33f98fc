"""Put a chat question in the order of a written one, which is what the search models learnt on.

"terus lead magnet itu apa" scores as a miss against the very sentence that "Apa itu lead magnet?"
scores as a hit.
"""

import re

from text.wordlists import rules

LONGEST_REPHRASED = 200

_OPENERS = re.compile(
    r"^(?:(?:terus|lalu|oh|iya|oke|nah|jadi|kalau|maaf|tolong|coba|so|and|okay)[ ,]+)+(?=\w)",
    re.IGNORECASE,
)
_ASIDES = re.compile(
    r",? ?\b(?:(?:(?:aku|saya) )?(?:masih )?(?:(?:belum|tidak|kurang) (?:mengerti|paham)|bingung)$"
    r"|(?:(?:aku|saya) )?(?:mau|ingin|boleh) (?:tahu|bertanya)\b|sebenarnya\b|padahal\b)",
    re.IGNORECASE,
)


def to_written_order(question: str) -> str:
    """Reorder a question that is in standard spelling. A well-formed one only gains a "?"."""
    text = _ASIDES.sub("", _OPENERS.sub("", question).rstrip("?!. ")).strip(" ,") or question
    for pattern, form in rules("question-forms") if len(text) <= LONGEST_REPHRASED else []:
        if match := pattern.fullmatch(text):
            text = match.expand(form)
            break
    return f"{text[:1].upper()}{text[1:]}?"
