"""A Canvas course's pages, assignments and files, and the links between them."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import TypeVar
from urllib.parse import quote, unquote

from formats.packages.pages import DOCUMENTS, PICTURES, WEB_PAGES, read_html
from formats.packages.plan import Access, Asset, Html, ItemLeftOut, Page, short_id, skip_reason
from lms.sync.canvas.api import (
    DENIED,
    MISSING,
    Assignment,
    CanvasApi,
    File,
    Folder,
    Item,
    Tab,
    WikiPage,
)
from lms.sync.canvas.assignments import live_assignment
from lms.sync.plan import LivePlan

T = TypeVar("T", WikiPage, Assignment, File)
Content = WikiPage | Assignment | File

_FILE_LINK = re.compile(r"(?:/api/v1)?(?:/courses/\d+)?/files/(\d{1,18})(?:[/?#]|$)")
_PAGE_LINK = re.compile(r"/(pages|assignments)/([^/?#]+)")
_OWN_PATH = re.compile(r"""(\s(?:href|src)=["'])(?=/(?!/))""")


@dataclass(frozen=True)
class Entry:
    key: str
    # Its own, whatever module lists it.
    access: Access
    content: Content


class Contents:
    def __init__(self, api: CanvasApi, plan: LivePlan, home: str) -> None:
        self.api, self.plan, self.home = api, plan, home
        self._tabs = api.listing(Tab, "/tabs", MISSING)
        self._pages = {page.url: page for page in self._listing(WikiPage, "pages", "body")}
        self._files = {str(file.id): file for file in self._listing(File, "files")}
        # Without that option, staff get the most lenient dates that any student has.
        assignments = self._listing(
            Assignment, "assignments", "overrides", override_assignment_dates="false"
        )
        self._assignments = {str(entry.id): entry for entry in assignments}
        folders = api.listing(Folder, "/folders", MISSING if self.shows("files") else DENIED)
        self._folders = {folder.id: folder for folder in folders or []}
        # By key: whether any module that lists it is open.
        self.listed: dict[str, bool] = {}

    @property
    def is_empty(self) -> bool:
        return not (self._pages or self._files or self._assignments)

    def shows(self, tab: str) -> bool:
        """Whether students have an entry in the course's menu."""
        return self._tabs is None or any(e.id == tab and not e.hidden for e in self._tabs)

    def behind(self, item: Item) -> Entry | None:
        """What a module's item stands for. None if the token may not see it."""
        found: Content | None
        if item.type == "Page":
            found = self._find(WikiPage, "pages", self._pages, item.page_url)
        elif item.type == "File":
            found = self._find(File, "files", self._files, str(item.content_id))
        else:
            found = self._find(Assignment, "assignments", self._assignments, str(item.content_id))
        return self._entry(found) if found else None

    def unlisted(self) -> Iterator[Entry]:
        """What no module lists, but students find through the course's menu."""
        found: list[Content] = [
            *(page for page in self._pages.values() if page.front_page or self.shows("pages")),
            *(entry for entry in self._assignments.values() if self.shows("assignments")),
            *(e for e in self._files.values() if self.shows("files") and _suffix(e) in DOCUMENTS),
        ]
        return (entry for entry in map(self._entry, found) if entry.key not in self.listed)

    def page(self, entry: Entry, title: str, access: Access) -> Page:
        """Read an entry. Raises `ItemLeftOut` or `UnreadableFile`."""
        key, content = entry.key, entry.content
        if isinstance(content, WikiPage):
            self.plan.addresses[key] = f"{self.home}/pages/{quote(content.url, safe='')}"
            return Page(key, content.title or title, access, [self.html(self.api.body_of(content))])
        if isinstance(content, Assignment):
            page = Page(key, content.name, access, [self.html(content.description)])
            page = live_assignment(page, content, self.plan)
            self.plan.addresses[key] = f"{self.home}/assignments/{content.id}"
            return page
        file = self._asset(content)
        if file.path is None:
            raise ItemLeftOut(title or file.file_name, skip_reason("missing"))
        if file.suffix in WEB_PAGES:
            return Page(key, title, access, [self.html(read_html(file))])
        return Page(key, "" if title == file.file_name else title, access, file=file)

    def html(self, text: str) -> Html:
        return Html(_OWN_PATH.sub(rf"\g<1>{self.api.client.origin}", text), self._resolve)

    def _listing(self, shape: type[T], name: str, *include: str, **options: str) -> list[T]:
        """Canvas refuses a student the listing of what is not in the menu."""
        unless = () if self.shows(name) else DENIED
        return self.api.listing(shape, f"/{name}", unless, *include, **options) or []

    def _find(self, shape: type[T], kind: str, known: dict[str, T], name: str) -> T | None:
        if name not in known:
            return self.api.get(shape, f"/{kind}/{quote(name, safe='')}", DENIED)
        return known[name]

    def _entry(self, content: Content) -> Entry:
        if isinstance(content, WikiPage):
            key = f"page-{content.page_id or short_id(content.url)}"
            return Entry(key, self.api.access_of(content), content)
        if isinstance(content, Assignment):
            return Entry(f"assignment-{content.id}", content.access, content)
        access, is_hidden = self._file_access(content)
        return Entry(f"file-{content.id}", access.within(Access(is_hidden)), content)

    def _file_access(self, file: File) -> tuple[Access, bool]:
        """A file's access with that of its folders, and whether it opens only by a link."""
        access = file.access.within(Access(not file.url))
        is_hidden, parent, left = (
            file.hidden or file.hidden_for_user,
            file.folder_id,
            dict(self._folders),
        )
        while folder := left.pop(parent, None):
            access, is_hidden = access.within(folder.access), is_hidden or folder.hidden
            parent = folder.parent_folder_id
        return access, is_hidden

    def _asset(self, file: File) -> Asset:
        key, name = f"file-{file.id}", _name(file)
        self.plan.addresses[key] = f"{self.home}/files/{file.id}"
        self.plan.note_size(name, file.size)
        return Asset(key, f"{file.id}/{name}", self.api.copy_of(file))

    def _resolve(self, address: str) -> Asset | str | None:
        site = self.api.client.url
        if address.startswith(site) and (found := _FILE_LINK.match(address, len(site))):
            file = self._find(File, "files", self._files, found[1])
            return self._linked(file) if file else None
        if address.startswith(self.home) and (found := _PAGE_LINK.match(address, len(self.home))):
            rows = self._pages if found[1] == "pages" else self._assignments
            key = self._entry(content).key if (content := rows.get(unquote(found[2]))) else ""
            return key if key in self.plan.addresses else None
        return None

    def _linked(self, file: File) -> Asset:
        key, (access, is_hidden) = f"file-{file.id}", self._file_access(file)
        # Canvas hides the pictures that are pasted into pages.
        is_shown = not is_hidden or _suffix(file) in PICTURES
        if self.plan.admits(access) and access.is_open and is_shown and self.listed.get(key, True):
            return self._asset(file)
        return Asset(key, _name(file), None, is_locked=True)


def _name(file: File) -> str:
    return (file.display_name or file.filename).replace("/", "-")


def _suffix(file: File) -> str:
    return Asset("", _name(file), None).suffix
