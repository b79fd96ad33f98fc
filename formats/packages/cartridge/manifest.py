"""A cartridge's resources and files, and the addresses in its texts."""

import posixpath
import re
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import cached_property, partial
from urllib.parse import unquote
from xml.etree.ElementTree import Element

from django.utils.translation import gettext as _

from formats.base.errors import UnreadableFile
from formats.base.xmltree import read_xml, text_of
from formats.packages.archives import Archive
from formats.packages.pages import WEB_PAGES
from formats.packages.plan import Asset, Html, short_id, skip_reason

MANIFEST = "imsmanifest.xml"

_FILE_BASE = re.compile(r"\$IMS[-_]CC[-_]FILEBASE\$/?")
_REFERENCE = re.compile(r"\$(?:WIKI|CANVAS_OBJECT|CANVAS_COURSE)_REFERENCE\$/(\w+)/([^/]+)")


@dataclass(frozen=True)
class Resource:
    id: str
    type: str
    # The main one comes first. A name that the archive lacks is as the manifest gives it.
    files: list[str]
    needs: list[str]
    is_for_teachers: bool
    element: Element

    @property
    def main(self) -> str:
        return self.files[0] if self.files else ""

    @property
    def is_web_page(self) -> bool:
        return self.main.lower().endswith(WEB_PAGES)

    @property
    def key(self) -> str:
        is_file = self.type == "webcontent" and not self.is_web_page
        kind = "quiz" if "qti" in self.type else "file" if is_file else "page"
        return f"{kind}-{short_id(self.id)}"


def module_key(identifier: str) -> str:
    return f"module-{short_id(identifier)}"


class Manifest:
    def __init__(self, archive: Archive) -> None:
        self.archive, self.resources = archive, dict[str, Resource]()
        self.root = self.xml(MANIFEST)
        base = next((tag.get("base", "") for tag in self.root.iterfind("resources")), "")
        for element in self.root.iterfind("resources/resource"):
            own_base = base + element.get("base", "")
            resource = self._resource(element, own_base)
            # Two resources may share an identifier. An item means the first.
            if resource.id in self.resources:
                resource = self._resource(element, own_base, f"{resource.id}/{resource.main}")
            self.resources[resource.id] = resource
        self.owners = {resource.main: resource for resource in reversed(self.resources.values())}
        self.locked = self._locked()

    def xml(self, name: str) -> Element:
        if (found := self.archive.find(name)) is None:
            raise UnreadableFile(skip_reason("missing"))
        try:
            return read_xml(self.archive.files[found])
        except UnreadableFile as error:
            raise UnreadableFile(f"{name}: {error}") from None

    def optional(self, name: str) -> Element:
        """Parse a file, or return an empty element if the archive lacks it."""
        return self.xml(name) if self.archive.find(name) else Element("none")

    @cached_property
    def rubrics(self) -> Element:
        return self.optional("course_settings/rubrics.xml")

    def preferred(self, identifier: str) -> Resource | None:
        """The resource with this id, or the one that it stands in for as a plainer copy."""
        resource = self.resources.get(identifier)
        variant = resource.element.find("variant") if resource else None
        better = "" if variant is None else variant.get("identifierref", "")
        return self.resources.get(better, resource)

    def related_file(self, resource: Resource, ending: str) -> str:
        """Find a file by its name's ending, in a resource or in one that it needs."""
        needed = (self.resources[name] for name in resource.needs if name in self.resources)
        names = (name for owner in (resource, *needed) for name in owner.files)
        return next((name for name in names if name.endswith(ending)), "")

    def asset(self, name: str) -> Asset:
        owner = self.owners.get(name)
        key = owner.key if owner else f"file-{short_id(name)}"
        is_locked = f"{name}/".startswith(self.locked) or bool(owner and owner.is_for_teachers)
        return Asset(key, name, self.archive.files.get(name), is_locked)

    def html(self, text: str, home: str) -> Html:
        """Pair a text with a resolver for addresses relative to `home`, the file that holds it."""
        return Html(text, partial(self.resolve, posixpath.dirname(home)))

    def resolve(self, folder: str, address: str) -> Asset | str | None:
        path = unquote(re.split("[?#]", address)[0]).replace("\\", "/")
        if found := _REFERENCE.match(path):
            return self._resolve_reference(found[1], found[2])
        rest = _FILE_BASE.sub("", path, 1)
        # Canvas counts from web_resources. The standard counts from the resource's own folder.
        for base in ("web_resources", folder, "") if rest != path else (folder,):
            for spelling in (rest, unquote(rest), rest.replace("+", " ")):
                if name := self.archive.find(posixpath.normpath(posixpath.join(base, spelling))):
                    return self._target(name)
        return None

    def _target(self, name: str) -> Asset | str:
        owner = self.owners.get(name)
        is_file = owner is not None and owner.type == "webcontent"
        # Other XML is the cartridge's own, and a link must not hand out a quiz's key.
        is_internal = not is_file and name.lower().endswith((".xml", ".qti"))
        if owner and (owner.is_web_page or is_internal):
            return owner.key
        return "" if is_internal else self.asset(name)

    def _resolve_reference(self, kind: str, name: str) -> Asset | str | None:
        if kind == "modules":
            return module_key(name)
        by_name = self.owners.get(self.archive.find(f"wiki_content/{name}.html") or "-")
        if name == "syllabus":
            by_name = by_name or self.owners.get("course_settings/syllabus.html")
        if (resource := self.preferred(name) or by_name) is None:
            return None
        return self.asset(resource.main) if resource.key.startswith("file-") else resource.key

    def _resource(self, element: Element, base: str, identifier: str = "") -> Resource:
        hrefs = [tag.get("href", "") for tag in (element, *element.iterfind("file"))]
        names = (href if "://" in href else self._name(base + href) for href in hrefs if href)
        roles = {text_of(role, "value").lower() for role in element.iter("intendedEndUserRole")}
        return Resource(
            identifier or element.get("identifier", ""),
            element.get("type", "").lower(),
            list(dict.fromkeys(names)),
            [tag.get("identifierref", "") for tag in element.iterfind("dependency")],
            bool(roles) and not roles & {"learner", "student"},
            element,
        )

    def _name(self, href: str) -> str:
        name = posixpath.normpath(href.replace("\\", "/"))
        return self.archive.find(name) or self.archive.find(unquote(name)) or name

    def _locked(self) -> tuple[str, ...]:
        """The files and folders that Canvas kept from students, each with a slash at its end."""
        meta = self.optional("course_settings/files_meta.xml")
        locked = [tag for tag in meta.iterfind("*/*") if _is_locked(tag)]
        folders = [f"web_resources/{tag.get('path')}" for tag in locked if tag.tag == "folder"]
        files = (self.resources.get(tag.get("identifier", "")) for tag in locked)
        return tuple(f"{name}/" for name in (*folders, *(file.main for file in files if file)))


def _is_locked(file: Element) -> bool:
    """Whether a file or folder is locked, outright or by its dates, which are in UTC."""
    now = f"{datetime.now(UTC):%Y-%m-%dT%H:%M:%S}"
    opens, closes = text_of(file, "unlock_at"), text_of(file, "lock_at")
    return text_of(file, "locked") == "true" or opens > now or "" < closes <= now


def refuse_scorm(manifest: Manifest) -> None:
    kinds = {name.lower() for r in manifest.resources.values() for name in r.element.attrib}
    if "scormtype" in kinds:
        raise UnreadableFile(_("It is a SCORM package, which needs a player of its own."))
