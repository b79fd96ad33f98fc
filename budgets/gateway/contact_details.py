"""Keep phone numbers, e-mail addresses and NIK from the provider.

Each becomes a mark such as `[phone-1]`, and a mark in the reply becomes its value again. So the
school's own address, or an example in a lesson, still reaches the student whole.
"""

import re
from dataclasses import dataclass, field

_GAP = r"(?:[ \u00a0]?[-\u2010-\u2015][ \u00a0]?|[ \u00a0.]|\) ?| ?\()"
_NIK = r"\d{16}|\d{4}(?:[ .-]\d{4}){3}|\d{6}[ .-]\d{6}[ .-]\d{4}|(?:\d\d[ .-]){3}\d{6}[ .-]\d{4}"
_INDONESIA = rf"(?:\(\+?62\)|\+?62|0062){_GAP}?(?:\(0\) ?|0)?"
_BRACKET = r"(?:\((?=\+?\d{1,4}\)))"
_PHONE = "|".join(
    [
        r"(?:\+?62|0)8[1-9]\d{7,10}",  # first, so that a number after it is left alone
        rf"(?:{_INDONESIA}|0 ?|{_BRACKET}0)8[1-9](?:{_GAP}?\d){{7,10}}",
        rf"{_BRACKET}?0[2-79]\d(?:{_GAP}?\d){{6,9}}",
        rf"{_BRACKET}?\+[1-9](?:{_GAP}?\d){{9,14}}",
    ]
)
# In JSON, the n of \n belongs to no address.
_EMAIL = r"(?<!\\)[\w.%+-]{1,64}@(?:[A-Za-z0-9-]{1,63}\.){1,8}[A-Za-z]{2,24}"
_PERSONAL = re.compile(
    rf"(?P<email>{_EMAIL})"
    r"|(?<!\d)(?P<amount>[1-9]\d{0,2}(?:\.\d{3})+)(?!\.?\d)"  # or its tail may pass for a phone
    rf"|(?<!\d)(?:(?P<nik>{_NIK})|(?P<phone>{_PHONE})|(?P<bare>8[1-9]\d{{8,10}}))(?!\d)"
)

# Province, regency, district, then the day of birth (plus 40 for a woman) and its month.
_VALID_NIK = re.compile(r"[1-9][1-9]\d{4}(?:[04][1-9]|[1256]\d|[37][01])(?:0[1-9]|1[0-2])\d{6}")
_NIK_LABEL = re.compile(r"\b(?:nik|ktp|kk)(?:ku|nya)?(?![a-z])\D{0,30}\Z", re.IGNORECASE)
_PHONE_LABEL = re.compile(
    r"\b(?:wa|whatsapp|hp|te?lp|telepon|phone|nomor)(?:ku|nya)?(?![a-z])\D{0,20}\Z", re.IGNORECASE
)
_CURRENCY = re.compile(r"(?:\b(?:rp|idr|usd)\.?|\$) ?\Z", re.IGNORECASE)
_UNIT = re.compile(r" ?(?:rupiah|idr)\b|,-", re.IGNORECASE)
_AMOUNT = re.compile(r"\+?[1-9]\d{0,2}(?:\.\d{3})+|\+?[1-9]\d*0{6}|\+\d\d?\.\d+")
_FRACTION = re.compile(r"(?<!\d)\d{1,3}[.,]\Z")

_MARK = re.compile(r"\\?\[((?:email|phone|nik)-\d{1,4})\\?\]", re.IGNORECASE)
_PARTIAL_MARK = re.compile(r"\\?\[(?:[epn][a-z]{0,4}(?:-\d{0,4}\\?)?)?\Z|\\\Z", re.IGNORECASE)
_CONTEXT = 40


@dataclass
class ContactMasker:
    """Masks the contact details in one request. A value gets the same mark throughout."""

    marks: dict[str, str] = field(default_factory=dict, repr=False)

    def hide(self, text: str) -> str:
        pieces, done, at = [], 0, 0
        while found := _PERSONAL.search(text, at):
            start, end = found.span()
            kind = _kind(found, text[max(done, start - _CONTEXT) : start], text[end : end + 10])
            if kind:
                mark = self.marks.setdefault(found[0], f"{kind}-{len(self.marks) + 1}")
                pieces += [text[done:start], f"[{mark}]"]
                done = end
            at = end if kind or found["amount"] else start + 1
        return "".join([*pieces, text[done:]])

    def restore(self, text: str) -> str:
        values = {mark: value for value, mark in self.marks.items()}
        return _MARK.sub(lambda found: values.get(found[1].lower(), found[0]), text)

    def split(self, text: str) -> tuple[str, str]:
        """Split text into what can be restored now, and an end that may be half of a mark."""
        partial = _PARTIAL_MARK.search(text) if self.marks else None
        return (text[: partial.start()], partial[0]) if partial else (text, "")


def _kind(found: re.Match[str], before: str, after: str) -> str:
    number, kind = found[0], str(found.lastgroup)
    if kind == "email":
        return kind
    if _FRACTION.search(before) and number[:7].isdigit():
        return ""
    is_money = _CURRENCY.search(before) or _UNIT.match(after) or _AMOUNT.fullmatch(number)
    if is_money and not number.startswith(("0", "(")):
        return ""
    if kind == "nik":
        is_nik = _VALID_NIK.fullmatch(re.sub(r"\D", "", number)) or _NIK_LABEL.search(before)
        return kind if is_nik else ""
    if kind == "bare":
        return "phone" if _PHONE_LABEL.search(before) and not number.endswith("000") else ""
    return kind
