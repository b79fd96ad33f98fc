"""A sync's calls to its site: within limits, patient when throttled, and silent on the token."""

import re
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar

from django.utils.translation import gettext as _
from pydantic import BaseModel, TypeAdapter, ValidationError, model_validator
from requests import Response

from formats.base.errors import ImportRefused
from formats.packages.archives import MB, Deadline
from formats.packages.pages import WEB_PAGES
from lms.http import ReplyTooLarge, Session, origin_of
from lms.sync.cache import Cache
from text.clean import clean

T = TypeVar("T")

MOST_REPLY_BYTES, REPLY_SECONDS = 32 * MB, 120
MOST_FILE_BYTES, FILE_SECONDS = 100 * MB, 300
MOST_COURSE_BYTES = 2048 * MB
MOST_ITEMS = 5000
# Seconds before each further try of a throttled call, unless the site names its own.
WAITS = (1, 2, 4, 8, 16, 30)
LONGEST_WAIT = 60

# What Moodle and Canvas add to an address, so that it opens without signing in.
_KEY = re.compile(r"(?<=[?&;])(?:(?:ws|access_)?token|verifier)=[^&#]*(?:&amp;|&)?")
_SIGNED_PATH = re.compile(r"/(?:webservice/pluginfile\.php|tokenpluginfile\.php/\w+)")
_SIGN_IN = re.compile(r"/login(?:/|$)")
# A shorter token could be a word of the course.
_UNMISTAKABLE = 16


class Reply(BaseModel):
    """A part of a reply. A null counts as absent, and what isn't named is ignored."""

    @model_validator(mode="before")
    @classmethod
    def _tidy(cls, data: Any) -> Any:
        if not isinstance(data, dict):
            return data
        given = {name: value for name, value in data.items() if value is not None}
        return {name: clean(e) if isinstance(e, str) else e for name, e in given.items()}


class Client:
    """Raises `ImportRefused` or `CallFailed`, whose messages never hold the token."""

    def __init__(self, url: str, token: str, cache: Cache, deadline: Deadline) -> None:
        self.url, self.token, self.deadline = url, token, deadline
        self.origin, self.cache = origin_of(url), cache
        self._api = Session(token=token, seconds=REPLY_SECONDS, most_bytes=MOST_REPLY_BYTES)
        self._files = Session(token=token, seconds=FILE_SECONDS, most_bytes=MOST_FILE_BYTES)
        self._sizes: dict[Path, int] = {}
        host = re.escape(self.origin.partition("//")[2])
        self._address = re.compile(rf"""(?:{host}|(?<=["'])/(?!/))[^\s"'<>]*""", re.IGNORECASE)

    def close(self) -> None:
        self._api.close()
        self._files.close()

    def call(self, method: str, url: str, **arguments: Any) -> Response:
        """Call the site's API, and no other host's."""
        self.check_own(url)
        response = self._send(self._api, method, url, arguments)
        self.check_own(response.url)
        return response

    def download(self, url: str, name: str, size: int, **arguments: Any) -> Response:
        """Get a file, and not a notice or a sign-in page in its place. `size` is 0 if unknown."""
        response = self._send(self._files, "GET", url, arguments)
        if response.status_code != 200 or len(response.content) == size:
            return response
        is_page = "html" in response.headers.get("Content-Type", "")
        is_sign_in = bool(response.history and _SIGN_IN.search(response.url.partition("?")[0]))
        is_notice = is_page and (is_sign_in or not name.lower().endswith(WEB_PAGES))
        if is_notice or not response.content:
            raise self.refusal(_("it sent something else in place of “%s”") % name)
        return response

    def file(self, key: object, size: int, fetch: Callable[[], bytes | None]) -> Path | None:
        """A local copy, fetched only if its key is new. None if it is missing or too large."""

        def fill(folder: Path) -> None:
            with suppress(ReplyTooLarge):
                if (content := fetch()) is not None:
                    (folder / "file").write_bytes(content)

        if size > MOST_FILE_BYTES:
            return None
        if not (path := self.cache.entry((self.url, key), fill) / "file").exists():
            return None
        self._sizes[path] = path.stat().st_size
        if sum(self._sizes.values()) > MOST_COURSE_BYTES:
            problem = _("The course’s files are larger than %(size)d MB in all.")
            raise ImportRefused(problem % {"size": MOST_COURSE_BYTES // MB})
        return path

    def parse(self, shape: type[T], content: bytes | str) -> T:
        try:
            return TypeAdapter(shape).validate_json(content)
        except ValidationError:
            problem = _("%(host)s sent a reply that is not its API’s. Check the address.")
            raise ImportRefused(problem % {"host": self.origin}) from None

    def check_own(self, url: str) -> None:
        if origin_of(url) != self.origin:
            problem = _("%(host)s redirects to %(other)s, which must not get the token.")
            other = origin_of(url).replace(self.token, "…")
            raise ImportRefused(problem % {"host": self.origin, "other": other})

    def check_count(self, items: int) -> None:
        if items > MOST_ITEMS:
            raise ImportRefused(_("The course lists more than %d items.") % MOST_ITEMS)

    def refusal(self, cause: str) -> ImportRefused:
        cause = " ".join(clean(cause).replace(self.token, "…").split())[:300].rstrip(".")
        problem = _("%(host)s answered with an error: %(cause)s.")
        return ImportRefused(problem % {"host": self.origin, "cause": cause})

    def without_keys(self, html: str) -> str:
        """Take the token out of a text, and all other keys out of its links to the site."""

        def plain(address: re.Match[str]) -> str:
            unsigned = _SIGNED_PATH.sub("/pluginfile.php", address[0])
            bare, count = _KEY.subn("", unsigned)
            return bare.removesuffix("&amp;").rstrip("?&") if count else bare

        start = "" if len(self.token) >= _UNMISTAKABLE else "(?<=token=)"
        return re.sub(start + re.escape(self.token), "", self._address.sub(plain, html))

    def _send(self, session: Session, method: str, url: str, arguments: Any) -> Response:
        waits = iter(WAITS)
        while True:
            self.deadline.check()
            response = session.request(method, url, **arguments)
            if not _is_throttled(response):
                return response
            if (wait := next(waits, None)) is None:
                raise self.refusal(_("too many requests"))
            asked = response.headers.get("Retry-After", "")[:9]
            time.sleep(min(int(asked), LONGEST_WAIT) if asked.isdecimal() else wait)


def _is_throttled(response: Response) -> bool:
    is_old_canvas = response.status_code == 403 and b"rate limit" in response.content.lower()
    return response.status_code == 429 or is_old_canvas
