"""Recognise the video addresses that ![…](address) embeds."""

import re
from dataclasses import dataclass
from urllib.parse import SplitResult, parse_qs, urlsplit

from content.markup.escape import escape_address

YOUTUBE_PLAYER = "https://www.youtube-nocookie.com"
VIMEO_PLAYER = "https://player.vimeo.com"

_YOUTUBE_HOSTS = re.compile(r"(?:(?:www|m)\.)?(?:youtube(?:-nocookie)?\.com|youtu\.be)")
_YOUTUBE_PATH = re.compile(r"/(?:(?:embed|shorts|live|v)/)?(?!videoseries)([\w-]{11})/?", re.ASCII)
_VIMEO_HOSTS = re.compile(r"(?:(?:www|player)\.)?vimeo\.com")
_VIMEO_PATH = re.compile(r"/(?:video/|channels/[\w-]+/)?([0-9]{1,12})(?:/([0-9a-f]{6,20}))?/?")
_FILE = re.compile(r".*\.(?:mp4|m4v|webm|ogv|mov)", re.IGNORECASE)
_START = re.compile(r"(?:([0-9]{1,2})h)?(?:([0-9]{1,3})m)?(?:([0-9]{1,6})s?)?")


@dataclass(frozen=True)
class Video:
    host: str
    # Where it is watched outside the lesson, from its start.
    page: str
    # What a frame loads. Empty for a file, which the browser plays by itself.
    player: str
    start: int

    def page_at(self, second: int) -> str:
        if not second:
            return self.page
        is_youtube = self.player.startswith(YOUTUBE_PLAYER)
        return f"{self.page}&t={second}" if is_youtube else f"{self.page}#t={second}"


def parse_video(address: str) -> Video | None:
    try:
        url = urlsplit(address)
    except ValueError:
        return None
    if url.scheme not in ("http", "https") or not url.hostname or "@" in url.netloc:
        return None
    query = {name: values[0] for name, values in parse_qs(f"{url.query}&{url.fragment}").items()}
    if _YOUTUBE_HOSTS.fullmatch(url.hostname):
        return _youtube(url, query)
    if _VIMEO_HOSTS.fullmatch(url.hostname) and (found := _VIMEO_PATH.fullmatch(url.path)):
        return _vimeo(found[1], found[2] or query.get("h", ""), _start(query))
    if url.scheme == "https" and _FILE.fullmatch(url.path):
        return Video(url.hostname, address.partition("#")[0], "", _start(query))
    return None


def embed_video(address: str) -> str:
    return f"![]({escape_address(address)})"


def _youtube(url: SplitResult, query: dict[str, str]) -> Video | None:
    path = f"/{query.get('v', '')}" if url.path == "/watch" else url.path
    if not (found := _YOUTUBE_PATH.fullmatch(path)):
        return None
    page = f"https://www.youtube.com/watch?v={found[1]}"
    return Video("YouTube", page, f"{YOUTUBE_PLAYER}/embed/{found[1]}?rel=0", _start(query))


def _vimeo(number: str, secret: str, start: int) -> Video:
    page, player = f"https://vimeo.com/{number}", f"{VIMEO_PLAYER}/video/{number}?dnt=1"
    # An unlisted video opens only with the second part of its address.
    if re.fullmatch("[0-9a-f]{6,20}", secret):
        page, player = f"{page}/{secret}", f"{player}&h={secret}"
    return Video("Vimeo", page, player, start)


def _start(query: dict[str, str]) -> int:
    found = _START.fullmatch(query.get("t") or query.get("start", ""))
    hours, minutes, seconds = map(int, found.groups("0")) if found else (0, 0, 0)
    return hours * 3600 + minutes * 60 + seconds
