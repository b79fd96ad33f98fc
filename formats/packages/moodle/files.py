"""A backup's files, and the addresses in its texts.

A file is only ever looked up by the area that holds it, and only teachers' areas are asked for.
"""

import html
import posixpath
import re
from collections import defaultdict
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from urllib.parse import unquote
from xml.etree.ElementTree import Element

from markdown_it import MarkdownIt

from formats.base.xmltree import integer_of, read_xml, text_of
from formats.packages.archives import Archive
from formats.packages.plan import Asset, Html, short_id
from formats.quizzes.pictures import PictureFinder

_UNREAD = (
    *("author", "source", "userid", "license", "timecreated", "timemodified", "status"),
    *("filesize", "mimetype", "repositorytype", "repositoryid", "reference"),
)
_CHAPTER = re.compile(r"\$@BOOKVIEWBYID(?:CH)?\*(\d+)(?:\*|@\$.*chapterid=)(\d+)")
_ACTIVITY = re.compile(r"\$@([A-Z]+?)VIEW(?:BYID|PAGE)?\*(\d+)")
_SECTION = re.compile(r"\$@COURSESECTIONBYID\*(\d+)")
_FULL_ADDRESS = re.compile(r"/mod/(\w+)/view\.php\?id=(\d+)(?:.*chapterid=(\d+))?")
_BLOCK = re.compile(r"<(?:div|ol|p|table|ul)[ >]", re.IGNORECASE)
_OWN_FILE, _COURSE_FILE = "@@PLUGINFILE@@", "$@FILEPHP@$"


@dataclass(frozen=True)
class FileArea:
    context: str
    component: str
    name: str
    item: int = 0


class BackupFiles:
    def __init__(self, archive: Archive, site: str, course_context: str) -> None:
        self.site, self.legacy = site, FileArea(course_context, "course", "legacy")
        self._areas: dict[FileArea, dict[str, Asset]] = defaultdict(dict)
        listing = archive.files.get("files.xml")
        rows = read_xml(listing, _UNREAD).findall("file") if listing else []
        # The main file of a resource has the highest order.
        for row in sorted(rows, key=lambda row: (-integer_of(row, "sortorder"), _path(row))):
            if text_of(row, "filename") != ".":
                self._add(row, archive)

    def put(self, area: FileArea, path: str, copy: Path | None) -> Asset:
        name = f"{area.context}/{area.name}/{area.item}{path}"
        file = self._areas[area][path] = Asset(f"file-{short_id(name)}", name, copy)
        return file

    def in_area(self, area: FileArea) -> list[Asset]:
        return list(self._areas[area].values())

    def pictures(self, area: FileArea) -> PictureFinder:
        def find(address: str) -> Path | None:
            file = self.resolve(area, address)
            return file.path if isinstance(file, Asset) else None

        return find

    def text(self, parent: Element, field: str, area: FileArea) -> Html:
        source = as_html(text_of(parent, field), text_of(parent, f"{field}format"))
        return Html(source, partial(self.resolve, area))

    def resolve(self, area: FileArea, address: str, beside: str = "/") -> Asset | str | None:
        if found := _CHAPTER.match(address):
            return f"book-{found[1]}-{found[2]}"
        if found := _SECTION.match(address):
            return f"section-{found[1]}"
        if found := _ACTIVITY.match(address):
            return f"{found[1].lower()}-{found[2]}"
        if self.site and (found := _FULL_ADDRESS.match(address.removeprefix(self.site))):
            return "-".join(filter(None, found.groups()))
        if address.startswith(_COURSE_FILE):
            area, address = self.legacy, address.removeprefix(_COURSE_FILE)
        path = unquote(re.split(r"[?#]|\$@FORCEDOWNLOAD", address.replace("$@SLASH@$", "/"))[0])
        whole = posixpath.normpath(posixpath.join(beside, path.removeprefix(_OWN_FILE)))
        return self._areas[area].get(whole)

    def _add(self, row: Element, archive: Archive) -> None:
        context, component = text_of(row, "contextid"), text_of(row, "component")
        # A question's id is enough to tell its files, wherever its bank is.
        context = "" if component.startswith(("question", "qtype_")) else context
        area = FileArea(context, component, text_of(row, "filearea"), integer_of(row, "itemid"))
        content = text_of(row, "contenthash")
        self.put(area, _path(row), archive.files.get(f"files/{content[:2]}/{content}"))


def as_html(text: str, kind: str) -> str:
    """Convert a text by its format: 0 is HTML with typed breaks, 1 HTML, 2 plain, 4 Markdown."""
    if kind == "4":
        return str(MarkdownIt("commonmark").enable("table").render(text))
    if kind == "2" or (kind == "0" and not _BLOCK.search(text)):
        paragraphs = re.split(r"\n\s*\n", html.escape(text) if kind == "2" else text)
        return "".join(
            "<p>{}</p>".format(part.replace("\n", "<br>")) for part in paragraphs if part
        )
    return text


def _path(row: Element) -> str:
    return (text_of(row, "filepath") or "/") + text_of(row, "filename")
