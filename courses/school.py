"""The school's logo and contact."""

import io
import re
from urllib.parse import parse_qs, urlencode, urlsplit

from django.core.exceptions import ValidationError
from django.http import FileResponse, Http404, HttpRequest
from django.utils.translation import gettext as _
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

from common.storage import open_whole, store_once
from content.pictures import CheckedPicture
from courses.models import School

LOGO_BOUNDS = (512, 192)
_NUMBER = re.compile(r"(\+|00)?([0-9]+)")
_SEPARATORS = re.compile(r"[\s().\-\u2010-\u2015\u202a-\u202e]")
_OTHER_LINK = re.compile(
    r"(wa\.me/(message|qr)|chat\.whatsapp\.com|whatsapp\.com/channel)/[A-Za-z0-9]+"
)


@require_safe
@cache_control(public=True, max_age=365 * 24 * 60 * 60, immutable=True)
def logo(request: HttpRequest, name: str) -> FileResponse:
    """Serve the logo. It is public, because the sign-in page shows it."""
    file = School.objects.current().logo
    if file.name != f"school/{name}":
        raise Http404
    try:
        return FileResponse(open_whole(file.name))
    except FileNotFoundError:
        raise Http404 from None


def store_logo(picture: CheckedPicture) -> str:
    return store_once(f"school/{picture.digest}.{picture.extension}", io.BytesIO(picture.content))


def whatsapp_link(text: str) -> str:
    """Make a WhatsApp URL from a phone number or a WhatsApp link. Raises `ValidationError`."""
    if link := _from_number(text) or _from_link(text):
        return link
    raise ValidationError(
        _("Enter a phone number such as 0812-3456-7890 or +62 812 3456 7890, or a WhatsApp link.")
    )


def _from_number(text: str) -> str | None:
    match = _NUMBER.fullmatch(_SEPARATORS.sub("", text))
    if match is None:
        return None
    is_international, digits = match.groups()
    if not is_international and digits.startswith(("0", "8")):
        digits = "62" + digits
    # People write +62 (0)812…, and no Indonesian number goes on with a zero.
    digits = re.sub("^620", "62", digits)
    return f"https://wa.me/{digits}" if 10 <= len(digits) <= 15 and digits[0] != "0" else None


def _from_link(text: str) -> str | None:
    try:
        parts = urlsplit("//" + re.sub(r"(?i)^(https?://)?(www\.)?", "", text.strip()))
    except ValueError:
        return None
    host, path, query = parts.netloc.lower(), parts.path.strip("/"), parse_qs(parts.query)
    if _OTHER_LINK.fullmatch(f"{host}/{path}"):
        return f"https://{host}/{path}"
    number = {"wa.me": path, "api.whatsapp.com": query.get("phone", [""])[0]}.get(host, "")
    link = _from_number(number if number.startswith(("0", "+")) else f"+{number}")
    return f"{link}?{urlencode({'text': query['text'][0]})}" if link and "text" in query else link
