"""Turn each kind of Moodle activity into pages."""

import posixpath
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from html import escape
from xml.etree.ElementTree import Element

from django.utils.translation import gettext as _

from formats.base.errors import LeftOutNote, UnreadableFile
from formats.base.xmltree import integer_of, parse_decimal, text_of
from formats.packages.assignments import as_assignment, rubric_left_out
from formats.packages.moodle.access import access_between, from_epoch
from formats.packages.moodle.files import BackupFiles, FileArea, as_html
from formats.packages.moodle.rubrics import read_grading
from formats.packages.pages import DOCUMENTS, WEB_PAGES, html_text, is_blank, read_html
from formats.packages.plan import (
    Access,
    Asset,
    Html,
    PackagePlan,
    Page,
    Requirement,
    link_to,
    skip_reason,
)

_CONTENT_PAGE = 20
# A label this short only heads the activities under it.
_HEADING_WORDS = 3


@dataclass(frozen=True)
class Activity:
    key: str
    element: Element
    context: str
    access: Access
    files: BackupFiles
    plan: PackagePlan
    # Given a name like "grades", the XML file of that name in its folder.
    beside: Callable[[str], Element] = lambda _stem: Element("none")

    @property
    def title(self) -> str:
        return text_of(self.element, "name")

    @property
    def intro(self) -> Html:
        return self.text(self.element, "intro", "intro")

    def area(self, name: str, item: int = 0) -> FileArea:
        return FileArea(self.context, f"mod_{self.element.tag}", name, item)

    def text(self, parent: Element, field: str, area: str, item: int = 0) -> Html:
        return self.files.text(parent, field, self.area(area, item))

    def page(self, *parts: Html) -> Page:
        return Page(self.key, self.title, self.access, [self.intro, *parts])

    def leave_out(self, kind: str) -> None:
        self.plan.leave_out(self.title, skip_reason(kind))


def _page(activity: Activity) -> Iterator[Page]:
    yield activity.page(activity.text(activity.element, "content", "content"))


def _label(activity: Activity) -> Iterator[Page]:
    text = activity.intro.text
    is_plain = not any(tag in text for tag in ("<a ", "<img", "<iframe", "<video", "<audio"))
    if is_plain and len(html_text(text).split()) <= _HEADING_WORDS:
        activity.leave_out("empty" if is_blank(text) else "heading")
    else:
        yield activity.page()


def _url(activity: Activity) -> Iterator[Page]:
    address = text_of(activity.element, "externalurl")
    inside = Html(
        f'<a href="{escape(address)}">{escape(activity.title)}</a>', activity.intro.resolve
    )
    if link := inside if address.startswith("$@") else link_to(address, activity.title):
        yield activity.page(link)
    else:
        activity.leave_out("address")


def _book(activity: Activity) -> Iterator[Page]:
    chapters = sorted(activity.element.iter("chapter"), key=lambda tag: integer_of(tag, "pagenum"))
    if not is_blank(activity.intro.text):
        yield activity.page()
    elif not chapters:
        activity.leave_out("empty")
    for chapter in chapters:
        key, title = f"{activity.key}-{_id(chapter)}", text_of(chapter, "title")
        access = activity.access.within(Access(bool(integer_of(chapter, "hidden"))))
        text = activity.text(chapter, "content", "chapter", _id(chapter))
        activity.plan.aliases.setdefault(activity.key, key)
        yield Page(key, f"{activity.title[:80]}: {title}", access, [text])


def _lesson(activity: Activity) -> Iterator[Page]:
    """Join a lesson's content pages, in order. Its branches have no counterpart here."""
    pages = {
        integer_of(page, "prevpageid"): page for page in activity.element.iterfind("pages/page")
    }
    parts, last, count = list[Html](), 0, len(pages)
    while (page := pages.pop(last, None)) is not None:
        last = _id(page)
        if integer_of(page, "qtype") == _CONTENT_PAGE:
            text = activity.text(page, "contents", "page_contents", last)
            title = escape(text_of(page, "title"))
            parts.append(replace(text, text=f"<h1>{title}</h1>{text.text}"))
    if others := count - len(parts):
        note = _("Pages of questions and branching that were left out: %(count)d.")
        activity.plan.remark(activity.title, LeftOutNote(note % {"count": others}))
    if parts:
        yield replace(activity.page(*parts), access=_lesson_access(activity))
    else:
        activity.leave_out("empty")


def _lesson_access(activity: Activity) -> Access:
    """A Moodle lesson has dates of its own, and may ask for a password or another lesson."""
    element = activity.element
    dates = access_between(integer_of(element, "available"), integer_of(element, "deadline"))
    after = frozenset([Requirement("")] if integer_of(element, "dependency") else [])
    own = Access(bool(integer_of(element, "usepassword")), after=after)
    return own.within(dates).within(activity.access)


def _assignment(activity: Activity) -> Iterator[Page]:
    element, access = activity.element, activity.access
    if text_of(element, "alwaysshowdescription") == "0":
        access = access.within(access_between(integer_of(element, "allowsubmissionsfromdate")))
    page = activity.page(activity.text(element, "activity", "activityattachment"))
    files = activity.files.in_area(activity.area("introattachment"))
    try:
        criteria, mentor_notes = read_grading(activity.beside("grading"))
    except UnreadableFile as error:
        activity.plan.remark(activity.title, rubric_left_out(error))
        criteria, mentor_notes = [], ""
    grades = activity.beside("grades")
    # Before Moodle 2.3 there was one date, which late work could be kept to.
    old_due = integer_of(element, "timedue")
    old_cutoff = old_due * bool(integer_of(element, "preventlate"))
    yield as_assignment(
        replace(page, access=access, attachments=files),
        activity.plan,
        due_at=from_epoch(integer_of(element, "duedate") or old_due),
        cutoff_at=from_epoch(integer_of(element, "cutoffdate") or old_cutoff),
        needed=parse_decimal(text_of(grades, ".//gradepass")),
        most=parse_decimal(text_of(grades, ".//grademax")),
        criteria=criteria,
        mentor_notes=mentor_notes,
    )


def _resource(activity: Activity) -> Iterator[Page]:
    area = activity.area("content")
    main, *others = activity.files.in_area(area) or [Asset("", "", None)]
    if main.path is None:
        activity.leave_out("missing")
    elif main.suffix in WEB_PAGES:
        yield activity.page(_web_page(activity, area, main))
    else:
        yield replace(activity.page(), file=replace(main, key=activity.key), attachments=others)


def _web_page(activity: Activity, area: FileArea, file: Asset) -> Html:
    beside = "/" + posixpath.dirname(file.name.split("/", 3)[-1])
    return Html(read_html(file), partial(activity.files.resolve, area, beside=beside))


def _folder(activity: Activity) -> Iterator[Page]:
    """A page that lists a folder's files, and a lesson for each document."""
    files = activity.files.in_area(activity.area("content"))
    if not files and is_blank(activity.intro.text):
        activity.leave_out("empty")
        return
    yield replace(activity.page(), attachments=files)
    for file in files:
        if file.path and file.suffix in DOCUMENTS:
            yield Page(file.key, "", activity.access, file=file)


def _glossary(activity: Activity) -> Iterator[Page]:
    entries, plan = activity.element.findall("entries/entry"), activity.plan
    kept = [e for e in entries if integer_of(e, "teacherentry") and text_of(e, "approved") != "0"]
    if not activity.access.is_open:
        plan.leave_out(activity.title, _("Students could not see this glossary."))
        return
    if not entries:
        cause = _("It has no entries. Moodle leaves them out of a backup without user data.")
        plan.leave_out(activity.title, cause)
        return
    for entry in kept:
        definition = as_html(text_of(entry, "definition"), text_of(entry, "definitionformat"))
        plan.terms.append((text_of(entry, "concept"), definition))
    if others := len(entries) - len(kept):
        note = _("Entries by students, or not approved, that were left out: %(count)d.")
        plan.remark(activity.title, LeftOutNote(note % {"count": others}))
    if kept:
        plan.remark(activity.title, _("Only its terms and the text of their definitions came in."))
    yield from ()


def _id(element: Element) -> int:
    name = element.get("id", "")
    return int(name) if name.isdecimal() and len(name) < 20 else 0


READERS: dict[str, Callable[[Activity], Iterator[Page]]] = {
    "page": _page,
    "label": _label,
    "url": _url,
    "book": _book,
    "lesson": _lesson,
    "assign": _assignment,
    "assignment": _assignment,
    "resource": _resource,
    "folder": _folder,
    "glossary": _glossary,
}
