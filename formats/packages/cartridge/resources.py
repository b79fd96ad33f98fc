"""Turn each kind of resource, other than a quiz, into a page."""

import posixpath
from decimal import Decimal
from html import escape
from xml.etree.ElementTree import Element, SubElement

from bs4 import BeautifulSoup

from formats.base.errors import UnreadableFile
from formats.base.xmltree import text_of
from formats.packages.cartridge.access import access_of
from formats.packages.cartridge.assignments import canvas_assignment
from formats.packages.cartridge.manifest import Manifest, Resource
from formats.packages.cartridge.quizzes import canvas_time
from formats.packages.pages import html_text, read_html
from formats.packages.plan import (
    Access,
    Asset,
    ItemLeftOut,
    PackagePlan,
    Page,
    link_to,
    skip_reason,
)

_HEAD_CHARACTERS = 20_000


def read_resource(
    manifest: Manifest, plan: PackagePlan, resource: Resource, title: str, needed: Decimal | None
) -> Page:
    """Read a resource as a page. Raises `ItemLeftOut` or `UnreadableFile`."""
    if resource.type.startswith("imswl") or "://" in resource.main:
        return _link(manifest, resource, title)
    if resource.type.startswith("assignment"):
        return _assignment(manifest, plan, resource, title, needed)
    if resource.type.startswith(("imsdt", "imsbasiclti")):
        reason = skip_reason("forum" if resource.type.startswith("imsdt") else "tool")
        raise ItemLeftOut(title or text_of(_xml(manifest, resource), "title"), reason)
    if resource.is_web_page:
        return _web_page(manifest, plan, resource, title, needed)
    if resource.type != "webcontent":
        raise ItemLeftOut(title, skip_reason(resource.type))
    if (file := manifest.asset(resource.main)).path is None:
        raise UnreadableFile(skip_reason("missing"))
    return Page(file.key, title, Access(file.is_locked), file=file)


def _xml(manifest: Manifest, resource: Resource) -> Element:
    """A resource's XML. From version 1.3 on, it may stand in the manifest itself."""
    names = ("webLink", "assignment", "topic", "cartridge_basiclti_link")
    inline = [child for child in resource.element if child.tag in names]
    return inline[0] if inline else manifest.xml(resource.main)


def _link(manifest: Manifest, resource: Resource, title: str) -> Page:
    address = resource.main
    if "://" not in address:
        root = _xml(manifest, resource)
        address = next((url.get("href", "") for url in root.iterfind("url")), "")
        title = title or text_of(root, "title")
    if (link := link_to(address.strip(), title)) is None:
        raise ItemLeftOut(title, skip_reason("address"))
    return Page(resource.key, title, Access(), [link])


def _assignment(
    manifest: Manifest, plan: PackagePlan, resource: Resource, title: str, needed: Decimal | None
) -> Page:
    root = _xml(manifest, resource)
    text = text_of(root, "text")
    if root.find("text[@texttype='text/plain']") is not None:
        text = escape(text).replace("\n", "<br>")
    listed = root.iterfind("attachments/attachment")
    addresses = (
        tag.get("href", "") for tag in listed if tag.get("role") in (None, "Learner", "All")
    )
    found = (manifest.resolve(posixpath.dirname(resource.main), href) for href in addresses)
    settings = root.find("extensions/assignment")
    page = Page(
        resource.key,
        title or text_of(root, "title"),
        access_of(settings),
        [manifest.html(text, resource.main)],
        attachments=[file for file in found if isinstance(file, Asset)],
    )
    notes = html_text(text_of(root, "instructor_text"))
    return canvas_assignment(manifest, plan, page, settings, needed, notes)


def _web_page(
    manifest: Manifest, plan: PackagePlan, resource: Resource, title: str, needed: Decimal | None
) -> Page:
    file = manifest.asset(resource.main)
    text = read_html(file)
    head, parts = _head(text), [manifest.html(text, resource.main)]
    if name := manifest.related_file(resource, "assignment_settings.xml"):
        root = manifest.xml(name)
        page = Page(resource.key, title or text_of(root, "title"), access_of(root), parts)
        return canvas_assignment(manifest, plan, page, root, needed)
    release = Access.between(canvas_time(head, "publish_at"))
    access = access_of(head).within(release).within(Access(file.is_locked))
    name = posixpath.splitext(file.file_name)[0]
    return Page(resource.key, title or text_of(head, "title") or name, access, parts)


def _head(text: str) -> Element:
    """A page's title and <meta> tags, where Canvas puts its settings, as an XML element."""
    soup, head = BeautifulSoup(f"<p></p>{text[:_HEAD_CHARACTERS]}", "html.parser"), Element("head")
    fields = {str(e["name"]): str(e.get("content", "")) for e in soup("meta", attrs={"name": True})}
    fields["title"] = soup.title.get_text() if soup.title else ""
    for name, value in fields.items():
        SubElement(head, name).text = value
    return head
