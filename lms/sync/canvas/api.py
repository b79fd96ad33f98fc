"""Canvas's REST API, and the parts of its replies that are used."""

from decimal import Decimal
from pathlib import Path
from typing import Any, TypeVar
from urllib.parse import quote
from uuid import uuid4

from django.utils.translation import gettext as _
from pydantic import AwareDatetime
from requests import Response

from formats.base.errors import ImportRefused
from formats.packages.plan import Access
from lms.http import origin_of
from lms.sync.client import Client, Reply

T = TypeVar("T", bound=Reply)

PAGE_SIZE = 100
MISSING, DENIED = (404,), (401, 403, 404)


class Lockable(Reply):
    """Staff are told the settings, and a student only whether it is locked for them."""

    published: bool = True
    workflow_state: str = ""
    state: str = ""
    locked: bool = False
    locked_for_user: bool = False
    hide_from_students: bool = False
    only_visible_to_overrides: bool = False
    visible_to_everyone: bool = True
    unlock_at: AwareDatetime | None = None
    lock_at: AwareDatetime | None = None

    @property
    def access(self) -> Access:
        is_hidden = not self.published or self.workflow_state in ("unpublished", "deleted")
        is_locked = self.locked or self.locked_for_user or self.state == "locked"
        is_for_some = self.only_visible_to_overrides or not self.visible_to_everyone
        is_shut = is_hidden or is_locked or is_for_some or self.hide_from_students
        return Access(is_shut).within(Access.between(self.unlock_at, self.lock_at))


class Course(Lockable):
    name: str = ""
    locale: str = ""
    public_description: str = ""
    syllabus_body: str = ""


class Tab(Reply):
    id: str
    hidden: bool = False


class Rule(Reply):
    type: str = ""


class Item(Lockable):
    id: int
    type: str
    title: str = ""
    content_id: int = 0
    page_url: str = ""
    external_url: str = ""
    completion_requirement: Rule | None = None
    content_details: Lockable = Lockable()


class Module(Lockable):
    id: int
    name: str = ""
    require_sequential_progress: bool = False
    prerequisite_module_ids: list[int] = []
    # A large module leaves them out.
    items: list[Item] | None = None

    @property
    def is_seen_by_staff(self) -> bool:
        return "published" in self.model_fields_set


class Override(Lockable):
    """What holds for some students. Only staff are told."""

    context_module_id: int = 0
    unassign_item: bool = False


class Assignable(Lockable):
    overrides: list[Override] = []

    @property
    def access(self) -> Access:
        """What every student has, whichever override is theirs."""
        access = super().access
        for override in self.overrides:
            access = access.within(override.access).within(Access(override.unassign_item))
        return access


class WikiPage(Lockable):
    page_id: int = 0
    url: str
    title: str = ""
    updated_at: str = ""
    front_page: bool = False
    body: str | None = None
    # Where a page's dates are, if it is assigned.
    assignment: Lockable = Lockable()


class Rating(Reply):
    description: str = ""
    long_description: str = ""
    points: Decimal | None = None


class RubricRow(Rating):
    ignore_for_scoring: bool = False
    ratings: list[Rating] = []


class Assignment(Assignable):
    id: int
    name: str = ""
    description: str = ""
    submission_types: list[str] = []
    due_at: AwareDatetime | None = None
    free_form_criterion_comments: bool = False
    rubric: list[RubricRow] = []


class Folder(Lockable):
    id: int
    parent_folder_id: int = 0
    # It opens only by a link.
    hidden: bool = False


class File(Lockable):
    id: int
    folder_id: int = 0
    display_name: str = ""
    filename: str = ""
    url: str = ""
    size: int = 0
    updated_at: str = ""
    modified_at: str = ""
    hidden: bool = False
    hidden_for_user: bool = False


class CanvasApi:
    def __init__(self, client: Client, course_id: int) -> None:
        self.client, self._root = client, f"{client.url}/api/v1/courses/{course_id}"
        self._bearer = {"Authorization": f"Bearer {client.token}"}
        self.is_staff, self._tells_assignees = False, True
        # By a page's url.
        self._assigned: dict[str, Access] = {}

    def get(
        self, shape: type[T], path: str, unless: tuple[int, ...], include: str = ""
    ) -> T | None:
        """One object of the course. None for a status in `unless`."""
        query = {"per_page": PAGE_SIZE, "include[]": include or None}
        response = self._get(self._root + path, query, unless)
        return None if response is None else self.client.parse(shape, response.content)

    def listing(
        self, shape: type[T], path: str, unless: tuple[int, ...] = (), *include: str, **options: str
    ) -> list[T] | None:
        """A whole listing. None if its first page has a status in `unless`."""
        url, rows = self._root + path, []
        query: dict[str, Any] = {"per_page": PAGE_SIZE, "include[]": include, **options}
        seen = set[str]()
        while (response := self._get(url, query, () if seen else unless)) is not None:
            rows += self.client.parse(list[shape], response.content)  # type: ignore[valid-type]
            self.client.check_count(len(rows) + len(seen))
            if not (url := response.links.get("next", {}).get("url", "")):
                return rows
            if url in seen:
                raise self.client.refusal(_("its pages lead in a circle"))
            seen.add(url)
            query = {}
        return None

    def access_of(self, page: WikiPage) -> Access:
        """A page's access with whom it is assigned to and when, which its own record leaves out."""
        access = page.access.within(page.assignment.access)
        if access.is_shut or not self._tells_assignees:
            return access
        if page.url not in self._assigned:
            self._assigned[page.url] = self._assignees_of(page).access
        return access.within(self._assigned[page.url])

    def _assignees_of(self, page: WikiPage) -> Assignable:
        """A student isn't told, nor is anyone by an older site, unless it has told them before."""
        cache, answered = self.client.cache, (self._root, self.client.token, "date_details")
        unless = () if cache.has(answered) else MISSING if self.is_staff else DENIED
        try:
            found = self.get(Assignable, f"/pages/{quote(page.url, safe='')}/date_details", unless)
        except ImportRefused as refusal:
            advice = _(
                "It didn’t say whom a page is assigned to. A teacher’s token must be allowed "
                "to edit pages."
            )
            raise ImportRefused(f"{refusal} {advice}") from None
        if found:
            cache.mark(answered)
        self._tells_assignees = found is not None
        return found or Assignable()

    def body_of(self, page: WikiPage) -> str:
        """A page's HTML, which an older Canvas leaves out of its listing."""

        def fetch() -> bytes:
            found = self.get(WikiPage, f"/pages/{quote(page.url, safe='')}", ())
            return self.client.without_keys((found and found.body) or "").encode()

        if page.body is not None:
            return page.body
        path = self.client.file((self._root, page.url, page.updated_at or uuid4()), 0, fetch)
        return path.read_text("utf-8") if path else ""

    def copy_of(self, file: File) -> Path | None:
        def fetch() -> bytes:
            is_own = origin_of(file.url) == self.client.origin
            if not is_own and self.client.token in file.url:
                self.client.check_own(file.url)
            name, headers = file.filename or file.display_name, self._bearer if is_own else {}
            response = self.client.download(file.url, name, file.size, headers=headers)
            if response.status_code != 200:
                raise self.client.refusal(f"{file.display_name}: HTTP {response.status_code}")
            return response.content

        key = "file", file.id, file.size, file.updated_at, file.modified_at
        return self.client.file(key, file.size, fetch)

    def _get(self, url: str, query: dict[str, Any], unless: tuple[int, ...]) -> Response | None:
        response = self.client.call("GET", url, params=query, headers=self._bearer)
        if response.status_code == 200:
            return response
        # That header tells a bad token from a missing right.
        if response.status_code in unless and "WWW-Authenticate" not in response.headers:
            return None
        is_json = "json" in response.headers.get("Content-Type", "")
        raise self.client.refusal(f"HTTP {response.status_code} {response.text * is_json}")
