"""Find the formulas that a lesson states: in words, signs, code or a table's row.

LaTeX needs nothing here, since a lesson's pieces have it in plain signs.
"""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass

from text.sums.arithmetic import BadSum, Expression, parse_expression

LONGEST_STATEMENT = 600
LONGEST_NAME = 7  # words

_IN_WORDS = {
    "÷": r"dibagi(?: dengan| oleh)?|divided by",
    "×": r"dikali(?:kan)?(?: dengan)?|multipl(?:ied|y) by|times",
    "−": r"dikurangi(?: dengan)?|minus",
    "+": r"ditambah(?: dengan)?|plus",
}
_SPOKEN = re.compile(rf"\b(?:{'|'.join(_IN_WORDS.values())})\b")
# "Omzet adalah penjualan sebelum dikurangi biaya" subtracts nothing.
_NOT_DONE = re.compile(rf"\b(?:sebelum|belum|tanpa|tidak|bukan|bisa|dapat|not) {_SPOKEN.pattern}")
_DIVIDING = re.compile(r"\b(?:membagi|dividing) ([^,.]+?) (?:dengan|by) ")
_AND_THEN = re.compile(r"(?:,|,? (?:lalu|kemudian|dan|then|and))+ (?=[÷×−+] )")
_IS = (
    r"adalah|ialah|yaitu|merupakan|sama dengan|(?:dihitung|diperoleh) (?:dari|dengan|sebagai)"
    r"|(?:is )?(?:calculated|computed|defined) (?:as|by)|is|equals"
)
_CLAUSE_END = re.compile(rf"(=|`|(?<! ):|[;,.](?!\d)| (?:{_IS})\b)")
_HAS_OPERATOR = re.compile(r"[÷×·−+*/^√]| [-x:] ")
# In prose these are also a dash and an "or".
_HAS_PLAIN_OPERATOR = re.compile(r"[÷×·−^√]| [+*/x:] |\)/|/\(")
_SAYS_FORMULA = re.compile(r"\b(?:rumus|formula)", re.IGNORECASE)
_ABOUT = re.compile(
    r"^.* (?:bahwa|that) |^(?:(?:jadi|maka|so)\s+)|^(?:(?:the|an?|rumus|formula|sederhana"
    r"|simple|for|of|untuk|to|menghitung|menentukan|calculate)\s+)+"
    r"|\s+(?:formula|(?:dalam|dari|in|from) .*)$",
    re.IGNORECASE,
)
_COLUMN = re.compile(r"\w+\[['\"]([^'\"]+)['\"]\]")
_NAME = re.compile(r"[^\W\d_]\w*(?: [^\W\d]\w*)*")
_GLOSS = re.compile(r"([^()]{1,60}) \(([^()]{1,80})\)")


@dataclass(frozen=True)
class Formula:
    # What it gives.
    name: str
    expression: Expression


def formulas_in(text: str, heading: str = "", is_row: bool = False) -> Iterator[Formula]:
    """The formulas of a sentence, a row or a block. One that stands alone is its heading's."""
    for line in text.splitlines():
        if len(line) <= LONGEST_STATEMENT:
            with suppress(BadSum):
                if formula := _formula(_COLUMN.sub(r"\1", line), heading, is_row):
                    yield formula


def other_names(text: str) -> tuple[str, list[str]]:
    """The term that opens a sentence, and its glosses: "Titik impas (break-even atau BEP) …"."""
    gloss = _GLOSS.match(text)
    return (gloss[1], re.split(r", | atau | or ", gloss[2])) if gloss else ("", [])


def _formula(line: str, heading: str, is_row: bool) -> Formula | None:
    if _NOT_DONE.search(line):
        return None
    line = _DIVIDING.sub(r"\1 ÷ ", line)
    is_spoken = bool(_SPOKEN.search(line))
    for sign, spoken in _IN_WORDS.items():
        line = re.sub(rf"\b(?:{spoken})\b", sign, line)
    parts = _CLAUSE_END.split(_AND_THEN.sub("\0", line))
    clauses = [(parts[n - 1] if n else "", parts[n].strip()) for n in range(0, len(parts), 2)]
    clauses = [(opener, clause) for opener, clause in clauses if clause]
    # One with no names is an example. Of two with names, one may qualify the other.
    sums = [n for n, (_, c) in enumerate(clauses) if _HAS_OPERATOR.search(c) and _has_names(c)]
    if len(sums) != 1:
        return None
    place = sums[0]
    opener, written = clauses[place]
    is_set_off = opener in ("=", "`") or is_row or bool(_SAYS_FORMULA.search(line))
    if opener in (",", ";", ".") or not (is_set_off or _HAS_PLAIN_OPERATOR.search(written)):
        return None
    if is_row:
        subject = clauses[1][1] if place > 1 else ""
    else:
        subject = clauses[place - 1 if opener == "=" else 0][1] if place else heading
    name = _ABOUT.sub("", subject.partition(" (")[0]).replace("_", " ")
    expression = parse_expression(_bracket_steps(written, is_spoken))
    names = [name, *filter(_has_names, expression.operands)]
    is_named = all(_NAME.fullmatch(n.replace("-", " ")) for n in names)
    is_brief = all(len(n.split()) <= LONGEST_NAME for n in names)
    return Formula(name, expression) if is_named and is_brief else None


def _bracket_steps(written: str, is_spoken: bool) -> str:
    """Bracket "a minus b, divided by c". Without its comma it could mean either."""
    result = ""
    for step in written.split("\0"):
        if is_spoken and "(" not in step and re.search("[−+]", step) and re.search("[÷×]", step):
            raise BadSum("The order of its steps is unclear.")
        result = f"({result}) {step}" if result else step
    return result


def _has_names(text: str) -> bool:
    return bool(re.search(r"(?<![\w.,])(?!Rp|x\b)[^\W\d_]", text))
