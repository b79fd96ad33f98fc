"""Read one cell or setting. Each function raises `BadValue` with the cause."""

import re
import unicodedata
from decimal import Decimal

from django.core.exceptions import ValidationError
from django.core.validators import URLValidator, validate_email
from django.utils.translation import gettext as _

from content.limits import MOST_SEATS

_PEOPLE = "orang|org|peserta|siswa|murid|kursi|slot|people|persons?|students?|seats?|pax"
_NUMBER = re.compile(
    rf"(?:(?:maks(?:imal|imum)?|max(?:imum)?)\.? ?)?"
    rf"(\d{{1,9}}(?:[.,]0{{1,2}})?|\d(?:\.\d{{1,20}})?e[+-]?\d{{1,2}}) ?(?:{_PEOPLE})?"
)
_EVERYONE = re.compile(
    r"(?:semua|all)(?: \w+)?|everyone|unlimited|no limit|(?:tanpa|tidak ada) batas|bebas"
    r"|(?:tak|tidak) (?:terbatas|dibatasi)"
)


class BadValue(Exception):
    pass


def plain(text: str) -> str:
    """Normalise text for comparing and parsing: lower case, single spaces, ordinary digits."""
    return " ".join(unicodedata.normalize("NFKC", text).casefold().split()).lstrip("'")


def keyword(text: str) -> str:
    """Normalise a word from a short list. A phone's keyboard may add a full stop."""
    return plain(text).rstrip(".")


def line(text: str, longest: int = 200) -> str:
    return paragraphs(" ".join(text.split()), longest)


def paragraphs(text: str, longest: int = 2000) -> str:
    if len(text) > longest:
        raise BadValue(_("This is longer than %(count)d characters.") % {"count": longest})
    return text.replace("\xa0", " ")


def email(text: str) -> str:
    address = plain(line(text, 254)).removeprefix("mailto:").rstrip(",;.")
    if named := re.fullmatch(r"[^<>@]*<([^<>]+)>", address):
        address = named[1]
    try:
        validate_email(address)
    except ValidationError:
        raise BadValue(_("Write one e-mail address, like name@example.com.")) from None
    return address


def link(text: str) -> str:
    address = line(text, 490)
    if re.match(r"[\w-]+(?:\.[\w-]+)+(?:/|$)", address):
        address = f"https://{address}"
    try:
        URLValidator(["https", "http"])(address)
    except ValidationError:
        raise BadValue(_("Write a web address that starts with https://.")) from None
    return address


def is_link(text: str) -> bool:
    try:
        return text.lower().startswith(("https://", "http://")) and bool(link(text))
    except BadValue:
        return False


def capacity(text: str) -> int | None:
    """Parse a number of seats. None means everyone."""
    if _EVERYONE.fullmatch(text := keyword(text)):
        return None
    text = re.sub(r"(?<=\d)[., ](?=\d{3}\b)", "", text)  # nobody gives seats to three decimals
    number = Decimal(match[1].replace(",", ".")) if (match := _NUMBER.fullmatch(text)) else 0
    if not 1 <= number <= MOST_SEATS or number % 1:
        problem = _("Write a whole number from 1 to %(most)d, or nothing for a live class.")
        raise BadValue(problem % {"most": MOST_SEATS})
    return int(number)
