"""Read a live Canvas course's modules and their items, in order."""

from collections.abc import Iterator

from django.utils.translation import gettext_lazy

from formats.base.errors import UnreadableFile
from formats.packages.cartridge.access import READING
from formats.packages.pages import is_blank
from formats.packages.plan import (
    Access,
    ItemLeftOut,
    PackageSection,
    Page,
    Requirement,
    link_to,
    skip_reason,
)
from lms.sync.canvas.api import MISSING, CanvasApi, Course, Item, Module, Override
from lms.sync.canvas.contents import Contents, Entry
from lms.sync.client import Client
from lms.sync.plan import LivePlan, empty_reply

_WITH_CONTENT = ("Page", "File", "Assignment")
_KINDS = {"SubHeader": "heading", "Discussion": "forum", "ExternalTool": "tool"}


class CanvasCourse:
    def __init__(self, client: Client, course_id: int) -> None:
        self.client, self.api, self.plan = client, CanvasApi(client, course_id), LivePlan()
        self.home = f"{client.url}/courses/{course_id}"
        modules = self.api.listing(Module, "/modules", (), "items", "content_details") or []
        self.api.is_staff = any(module.is_seen_by_staff for module in modules)
        self.modules = {module.id: module for module in modules}
        self.items = {module.id: self._items_of(module) for module in modules}
        every = [item for items in self.items.values() for item in items]
        client.check_count(len(every))
        self.contents = Contents(self.api, self.plan, self.home)
        self.entries = {e.id: self.contents.behind(e) for e in every if e.type in _WITH_CONTENT}

    def read(self) -> LivePlan:
        plan = self.plan
        if self._is_empty():
            raise empty_reply()
        plan.lacks_modules = not any(self.items.values())
        course = self.api.get(Course, "", MISSING, "syllabus_body") or Course()
        plan.title, plan.description = course.name, course.public_description
        plan.language = course.locale[:2]
        for module in self.modules.values():
            section = PackageSection(f"module-{module.id}", module.name)
            section.items += self._module(module, course.access)
            plan.sections.append(section)
        has_modules = any(section.items for section in plan.sections)
        rest = PackageSection(
            "other", gettext_lazy("Other material") if has_modules else plan.title
        )
        rest.items += self._rest(course)
        plan.sections.append(rest)
        return plan

    def _is_empty(self) -> bool:
        """Whether Canvas gave no content, and no lock that would explain it."""
        if not self.contents.is_empty or any(self.entries.values()):
            return False
        listed = [(e, item) for e in self.modules.values() for item in self.items[e.id]]
        return not listed or any(
            module.access.within(item.access).within(item.content_details.access).is_open
            for module, item in listed
            if item.id in self.entries
        )

    def _items_of(self, module: Module) -> list[Item]:
        if module.items is not None:
            return module.items
        return self.api.listing(Item, f"/modules/{module.id}/items", (), "content_details") or []

    def _module(self, module: Module, outer: Access) -> Iterator[Page]:
        access = self._module_access(module).within(outer)
        for item in self.items[module.id]:
            self.client.deadline.check()
            own = access.within(item.access).within(item.content_details.access)
            if entry := self.entries.get(item.id):
                own, listed = own.within(entry.access), self.contents.listed
                listed[entry.key] = listed.get(entry.key, False) or not own.is_shut
            is_unseen = item.type in _WITH_CONTENT and not entry
            if self.plan.admits(own.within(Access(is_unseen))):
                yield from self._read(entry, item.title, own) if entry else self._link(item, own)
            if module.require_sequential_progress and item.published:
                access = access.within(Access(after=frozenset(self._requirements([item]))))

    def _module_access(self, module: Module) -> Access:
        """A module's own access, and what its prerequisites and theirs ask for."""
        access, reached = module.access.within(Access(self._is_for_some(module))), [module]
        for later in reached:
            for number in later.prerequisite_module_ids:
                if (earlier := self.modules.get(number)) is None:
                    return Access(is_draft=True)
                if earlier not in reached:
                    reached.append(earlier)
        for earlier in reached[1:]:
            needed = frozenset(self._requirements(self.items[earlier.id]))
            after = needed or frozenset([Requirement(f"module-{earlier.id}")])
            access = access.within(Access(release_at=earlier.access.release_at, after=after))
        return access

    def _is_for_some(self, module: Module) -> bool:
        """Whether it is assigned to certain students. Only staff may ask."""
        if not (module.is_seen_by_staff and module.published):
            return False
        found = self.api.listing(Override, f"/modules/{module.id}/assignment_overrides", MISSING)
        return any(override.context_module_id for override in found or [])

    def _requirements(self, items: list[Item]) -> Iterator[Requirement]:
        for item in items:
            if item.published and (rule := item.completion_requirement):
                entry = self.entries.get(item.id)
                yield Requirement(entry.key if entry else f"link-{item.id}", rule.type in READING)

    def _read(self, entry: Entry, title: str, access: Access) -> Iterator[Page]:
        try:
            yield self.contents.page(entry, title, access)
        except ItemLeftOut as error:
            self.plan.leave_out(error.title, error)
        except UnreadableFile as error:
            self.plan.keep_earlier(entry.key, title, access, error)

    def _link(self, item: Item, access: Access) -> Iterator[Page]:
        if item.type != "ExternalUrl":
            self.plan.leave_out(item.title, skip_reason(_KINDS.get(item.type, item.type)))
        elif link := link_to(item.external_url, item.title):
            self.plan.addresses[f"link-{item.id}"] = f"{self.home}/modules/items/{item.id}"
            yield Page(f"link-{item.id}", item.title, access, [link])
        else:
            self.plan.leave_out(item.title, skip_reason("address"))

    def _rest(self, course: Course) -> Iterator[Page]:
        has_syllabus = self.contents.shows("syllabus") and not is_blank(course.syllabus_body)
        if has_syllabus and self.plan.admits(course.access):
            self.plan.addresses["syllabus"] = f"{self.home}/assignments/syllabus"
            text = self.contents.html(course.syllabus_body)
            yield Page("syllabus", gettext_lazy("Syllabus"), course.access, [text])
        for entry in self.contents.unlisted():
            self.client.deadline.check()
            if self.plan.admits(access := entry.access.within(course.access)):
                yield from self._read(entry, "", access)
