"""A live course's files, offered to the readers of activities as a backup's are."""

import posixpath
import re
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from urllib.parse import quote, unquote
from xml.etree.ElementTree import Element

from formats.base.errors import UnreadableFile
from formats.packages.archives import Archive
from formats.packages.moodle.files import BackupFiles, FileArea
from formats.packages.pages import read_html
from formats.packages.plan import Asset, Html, short_id, skip_reason
from lms.sync.moodle.api import Content, MoodleApi
from lms.sync.plan import LivePlan

_FILE = re.compile(
    r"/(?:webservice/)?pluginfile\.php(?:\?file=)?/(?P<context>\d+)/(?P<component>\w+)/"
    r"(?P<area>\w+)(?P<rest>/[^?#&]*(?:&(?!forcedownload=)[^?#&]*)*)"
)

# A filter draws these from the theme, at an address that changes with each purge of its caches.
_EMOTICON = re.compile(r'<img class="icon emoticon" alt="(?P<name>[^"<>]*)"[^<>]*>')


class LiveFiles(BackupFiles):
    def __init__(self, api: MoodleApi, plan: LivePlan) -> None:
        super().__init__(Archive({}, []), api.client.url, "")
        self._api, self.plan = api, plan
        # Moodle doesn't date the files in a label or a summary, so their text stands in for that.
        self._texts: dict[FileArea, str] = {}

    def add(self, area: FileArea, files: Iterable[Content], address: str) -> None:
        """Fetch the files that an activity lists. `address` is its page."""
        for file in sorted(files, key=lambda file: (-file.sortorder, file.filepath, file.filename)):
            path = file.filepath.removeprefix(f"/{area.item}" * bool(area.item)) + file.filename
            self.plan.note_size(file.filename, file.filesize)
            asset = self.put(area, path, self._fetch(area, path, file))
            self.plan.addresses[asset.key] = address

    def html_of(self, area: FileArea, file: Content) -> str:
        """A page's or a chapter's text. Raises `UnreadableFile` if none comes."""

        def fetch() -> bytes:
            if not (content := self._api.download(file)):
                raise UnreadableFile(skip_reason("empty"))
            return content

        path = self._api.client.file((area, file.timemodified), 0, fetch)
        return read_html(Asset("", file.filename, path))

    def text(self, parent: Element, field: str, area: FileArea) -> Html:
        html = super().text(parent, field, area)
        self._texts[area] = html.text
        return replace(html, text=_EMOTICON.sub(r"(\g<name>)", html.text))

    def resolve(self, area: FileArea, address: str, beside: str = "/") -> Asset | str | None:
        if address.startswith(self.site) and (found := _FILE.match(address[len(self.site) :])):
            return self._own_file(area, found)
        target = super().resolve(area, address, beside)
        # A link to a quiz or a forum still leads there.
        return None if isinstance(target, str) and target not in self.plan.addresses else target

    def _own_file(self, area: FileArea, found: re.Match[str]) -> Asset | None:
        """A file of the text's own area. A teacher's token would also bring a hidden one."""
        rest = unquote(found["rest"])
        if (found["component"], found["area"]) != (area.component, area.name):
            return None
        is_own = rest.startswith(f"/{area.item}/") if area.item else True
        is_own &= area.component == "course" or found["context"] == area.context
        if not is_own or posixpath.normpath(rest) != rest:
            return None
        # The address may have an item or a revision before the path.
        for path in (rest, re.sub(r"^/\d+/", "/", rest)):
            if asset := self._areas[area].get(path):
                return asset
        place = "/".join(found.group("context", "component", "area")) + quote(rest)
        url = f"{self.site}/webservice/pluginfile.php/{place}"
        file = Content(filename=posixpath.basename(rest), fileurl=url)
        key = area, rest, short_id(self._texts.get(area, ""))
        copy = self._api.client.file(key, 0, lambda: self._api.download(file, may_be_missing=True))
        return self.put(area, rest, copy) if copy else None

    def _fetch(self, area: FileArea, path: str, file: Content) -> Path | None:
        key = area, path, file.filesize, file.timemodified
        return self._api.client.file(key, file.filesize, lambda: self._api.download(file))
