"""A cell's number as its format shows it, with its unit: Rp 15.000, 5 kg, BRG-0012."""

import re
from decimal import ROUND_HALF_UP, Context, Decimal

from django.utils import numberformat

_CURRENCY = re.compile(r"Rp\.?|[A-Z]{3}|.*[$€£¥]")
# Quoted or escaped text and a currency are shown. Colours, conditions and padding are not.
_LITERAL = re.compile(r'"([^"]*)"|\\(.)|\[\$([^\]-]*)[^\]]*\]|\[[^\]]*\]|[_*].')
_DIGITS = re.compile(r"[0#?](?:.*[0#?])?(?P<thousands>,*)|General")


def format_number(number: Decimal, form: str, is_english: bool) -> str:
    form = form.partition(";")[0]
    masked = _LITERAL.sub(lambda literal: "\0" * len(literal[0]), form)
    digits = _DIGITS.search(masked)
    ends = (form[: digits.start()], form[digits.end() :]) if digits else ("", "")
    before, after = (_LITERAL.sub(r"\1\2\3", end) for end in ends)
    pattern = digits[0].replace("\0", "").rstrip(",") if digits else ""
    if digits and digits["thousands"]:
        # Only the word after it, such as "jt", says that the number is scaled.
        if after.strip() and not re.search(r"\[[<>=]", form):
            number = number.scaleb(-3 * len(digits["thousands"]))
        else:
            after = ""
    if "%" in masked:
        number = (number * 100).normalize()
    if "E" not in pattern and (found := re.search(r"0(?:\.(0+))?(?![.#0?])", pattern)):
        step = Decimal(10) ** -len(found[1] or "")
        number = number.quantize(step, ROUND_HALF_UP, Context(prec=400))
    point, comma = ".," if is_english else ",."
    text = numberformat.format(f"{number:f}", point, None, 3, comma, "," in pattern, use_l10n=False)
    text = text.zfill(len(pattern)) if set(pattern) == {"0"} else text
    before = f"{before.strip()} " if _CURRENCY.fullmatch(before.strip()) else before
    return f"{before}{text}{after}".strip()
