"""Read a cartridge's modules and their items, in order."""

import re
from collections.abc import Iterator
from dataclasses import replace
from decimal import Decimal
from itertools import groupby
from xml.etree.ElementTree import Element

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from formats.base.errors import LeftOutNote, UnreadableFile
from formats.base.xmltree import text_of
from formats.packages.archives import Archive, Deadline
from formats.packages.cartridge.access import CanvasModules, access_of
from formats.packages.cartridge.manifest import Manifest, Resource, module_key, refuse_scorm
from formats.packages.cartridge.quizzes import CartridgeQuizzes, is_bank
from formats.packages.cartridge.resources import read_resource
from formats.packages.plan import (
    Access,
    ItemLeftOut,
    PackagePlan,
    PackageQuiz,
    PackageSection,
    Page,
    link_to,
    short_id,
    skip_reason,
)

_UNIQUE_ID = re.compile(r"[0-9a-f-]{32}", re.IGNORECASE)
# Moodle makes up another for each export.
_RANDOM_ID = re.compile(r"M_[0-9A-F]{8}", re.IGNORECASE)


def read_cartridge(archive: Archive, deadline: Deadline) -> PackagePlan:
    """Plan a cartridge's course. Raises `UnreadableFile` if a course-wide file can't be read."""
    return _Cartridge(Manifest(archive), deadline).read()


class _Cartridge:
    def __init__(self, manifest: Manifest, deadline: Deadline) -> None:
        refuse_scorm(manifest)
        self.manifest, self.deadline, self.plan = manifest, deadline, PackagePlan()
        self.quizzes, self.listed = CartridgeQuizzes(manifest, self.plan, deadline), set[str]()
        self.canvas = CanvasModules(manifest)

    def read(self) -> PackagePlan:
        plan, root = self.plan, self.manifest.root
        course = self.manifest.optional("course_settings/course_settings.xml")
        plan.title = text_of(course, "title") or text_of(root, "metadata//general/title/*")
        plan.origin = f"cartridge:{short_id(_identity(root, plan.title))}"
        plan.description = text_of(root, "metadata//general/description/*")
        plan.language = text_of(course, "locale")[:2]
        for module in _modules(root):
            plan.sections.append(self._section(module))
        rest = [*self._unlisted(), *self.quizzes.spares()]
        shown = self.quizzes.pictures
        self.plan.loose_files = [file for file in self.plan.loose_files if file.name not in shown]
        has_modules = any(section.items for section in plan.sections)
        title = gettext_lazy("Other material") if has_modules else plan.title
        plan.sections.append(PackageSection("other", title, rest))
        self._note_extras()
        return plan

    def _section(self, module: Element) -> PackageSection:
        name = module.get("identifier", "")
        section = PackageSection(module_key(name), text_of(module, "title") or self.plan.title)
        access = self.canvas.module_access(name)
        for item in module.iter("item"):
            if item.get("identifierref") or (item is not module and item.find("item") is None):
                section.items += self._item(item, access)
                access = access.within(self.canvas.opened_by(name, item.get("identifier", "")))
        return section

    def _item(self, item: Element, outer: Access) -> Iterator[Page | PackageQuiz]:
        name, reference = item.get("identifier", ""), item.get("identifierref", "")
        meta = self.canvas.meta.get(name, self.canvas.meta.get(reference))
        title, access = text_of(item, "title"), access_of(meta).within(outer)
        if resource := self.manifest.preferred(reference):
            self.listed.add(resource.id)
            yield from self._resource(resource, title, access, self.canvas.score_needed(name))
        elif "ExternalTool" in text_of(meta, "content_type"):
            self.plan.leave_out(title, skip_reason("tool"))
        elif link := link_to(text_of(meta, "url"), title):
            yield Page(f"page-{short_id(name)}", title, access, [link])
        else:
            self.plan.leave_out(title, skip_reason("missing" if reference else "heading"))

    def _resource(
        self, resource: Resource, title: str, access: Access, needed: Decimal | None = None
    ) -> Iterator[Page | PackageQuiz]:
        self.deadline.check()
        access = access.within(Access(resource.is_for_teachers))
        name = title or resource.main.rpartition("/")[2] or resource.id
        try:
            if "qti" in resource.type:
                access = access.within(self._quiz_access(resource))
                yield self.quizzes.quiz(resource, title, access, needed)
            else:
                page = read_resource(self.manifest, self.plan, resource, title, needed)
                yield replace(page, access=page.access.within(access))
        except ItemLeftOut as error:
            self.plan.leave_out(error.title or name, error)
        except UnreadableFile as error:
            self.plan.leave_out(name, error)
            self.plan.unreadable.add(resource.key)

    def _quiz_access(self, resource: Resource) -> Access:
        """A graded quiz is also locked by the assignment that stands for it in the gradebook."""
        name = self.manifest.related_file(resource, "assessment_meta.xml")
        meta = self.manifest.optional(name or f"{resource.id}/assessment_meta.xml")
        return access_of(meta).within(access_of(meta.find("assignment")))

    def _unlisted(self) -> Iterator[Page | PackageQuiz]:
        manifest = self.manifest
        resources = [r for r in manifest.resources.values() if manifest.preferred(r.id) is r]
        needed = {name for resource in resources for name in resource.needs}
        used = {resource.main for resource in resources if resource.id in self.listed}
        for item in resources:
            is_support = "learning-application-resource" in item.type and not item.is_web_page
            if item.id in self.listed or is_bank(item) or is_support:
                continue
            if item.type == "webcontent" and item.main in used:
                continue
            if item.type == "webcontent" and not item.is_web_page and "://" not in item.main:
                self.plan.loose_files.append(manifest.asset(item.main))
            elif item.id not in needed or "qti" in item.type:
                yield from self._resource(item, "", Access(_is_stray(item, self.listed)))

    def _note_extras(self) -> None:
        extras = {
            "events": _("Calendar events are not imported."),
            "learning_outcomes": _("Learning outcomes are not imported."),
        }
        for stem, note in extras.items():
            try:
                is_there = len(self.manifest.optional(f"course_settings/{stem}.xml")) > 0
            except UnreadableFile:
                is_there = True
            self.plan.notes += [LeftOutNote(note)] * is_there


def _identity(root: Element, title: str) -> str:
    """What tells a cartridge's course. Many tools give every manifest the same identifier."""
    name = root.get("identifier", "")
    if _UNIQUE_ID.search(name):
        return name
    titles = title or " ".join(text_of(item, "title") for item in root.iter("item"))
    return f"{_RANDOM_ID.sub('', name)} {titles}"


def _is_stray(resource: Resource, listed: set[str]) -> bool:
    """Whether it is a web page among the course's files, which no student may ever have seen."""
    is_file = resource.type == "webcontent" and not resource.main.startswith("wiki_content/")
    return bool(listed) and is_file


def _modules(root: Element) -> Iterator[Element]:
    """The cartridge's modules. Items that stand outside any are gathered into one."""
    top = root.findall("organizations/organization[1]/item")
    if len(top) == 1 and not top[0].get("identifierref"):
        are_modules = any(item.find("item") is not None for item in top[0].iterfind("item"))
        top = top[0].findall("item") if are_modules or not text_of(top[0], "title") else top
    for is_module, run in groupby(
        top, lambda item: len(item.findall("item")) or not item.get("identifierref")
    ):
        items = list(run)
        gathered = Element("item", identifier=f"{items[0].get('identifier')}/loose")
        gathered.extend(items)
        yield from items if is_module else [gathered]
