"""State a live activity as its backup would, so that the backup's readers convert it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from html import unescape
from xml.etree.ElementTree import Element, SubElement

from django.utils.translation import gettext as _

from formats.base.errors import UnreadableFile
from formats.packages.moodle.activities import Activity
from lms.sync.client import Client
from lms.sync.moodle.api import Assignment, Chapter, Content, Module
from lms.sync.moodle.files import LiveFiles

# Of the others, the API gives no content, or gives it only by starting an attempt.
READABLE = ("page", "book", "label", "url", "resource", "folder", "assign")

_TEXT = "index.html"


def element_of(tag: str, **fields: object) -> Element:
    element = Element(tag)
    _add_fields(element, **fields)
    return element


def _add_fields(element: Element, **fields: object) -> None:
    for name, value in fields.items():
        SubElement(element, name).text = str(value)


@dataclass(frozen=True)
class ActivityBuilder:
    """Fills in an activity's element, and fetches its files."""

    activity: Activity
    files: LiveFiles
    client: Client
    address: str

    def add_module(self, module: Module) -> None:
        element, contents = self.activity.element, module.contents
        files = [file for file in contents if file.type == "file"]
        if module.modname == "url":
            _add_fields(element, externalurl=contents[0].fileurl if contents else "")
        elif module.modname == "page":
            _add_fields(element, content=self._text("content", 0, files))
        elif module.modname == "book":
            element.extend(self._chapters(contents))
        else:
            self._add_files("content", files)

    def add_assignment(self, assignment: Assignment) -> None:
        dates = assignment.model_dump(include={"allowsubmissionsfromdate", "duedate", "cutoffdate"})
        _add_fields(self.activity.element, **dates)
        self._add_files("intro", assignment.introfiles)
        # A timed one shows these only once a student has begun.
        if not assignment.timelimit:
            _add_fields(self.activity.element, activity=assignment.activity)
            self._add_files("activityattachment", assignment.activityattachments)
        if not assignment.submissionattachments:
            self._add_files("introattachment", assignment.introattachments)

    def _add_files(self, area: str, files: list[Content], item: int = 0) -> None:
        self.files.add(self.activity.area(area, item), files, self.address)

    def _text(self, area: str, item: int, files: list[Content]) -> str:
        """A page's or a chapter's HTML, which is listed among its files, with no size."""
        texts = [file for file in files if file.filename == _TEXT and not file.filesize]
        texts = texts or [file for file in files if file.filename == _TEXT]
        if not texts:
            raise self.client.refusal(_("it lists no text for “%s”") % self.activity.title)
        self._add_files(area, [file for file in files if file is not texts[0]], item)
        return self.files.html_of(self.activity.area(area, item), texts[0])

    def _chapters(self, contents: list[Content]) -> Iterator[Element]:
        hidden = set(self._hidden_chapters(contents))
        for number, file in enumerate(contents):
            found = re.fullmatch(r"/(\d{1,18})/", file.filepath)
            if not (found and file.filename == _TEXT) or found[1] in hidden:
                continue
            name, own = found[1], [e for e in contents if e.filepath.startswith(file.filepath)]
            # Moodle puts the chapter's number and title above its text.
            titles = rf"\A(?:<h3>[^<]*</h3><h4>|<h3>)[^<]*{re.escape(file.content)}</h[34]>"
            key = f"{self.activity.key}-{name}"
            try:
                text = re.sub(titles, "", self._text("chapter", int(name), own))
            except UnreadableFile as error:
                self.files.plan.keep_earlier(key, file.content, self.activity.access, error)
                continue
            chapter = element_of("chapter", pagenum=number, title=unescape(file.content))
            _add_fields(chapter, content=text)
            chapter.set("id", name)
            self.files.plan.addresses[key] = f"{self.address}&chapterid={name}"
            yield chapter

    def _hidden_chapters(self, contents: list[Content]) -> Iterator[str]:
        for table in (entry for entry in contents if entry.type == "content"):
            for chapter in self.client.parse(list[Chapter], table.content):
                for part in (chapter, *chapter.subitems):
                    # Students get no entry for a hidden chapter, but do for its subchapters.
                    if part.hidden or chapter.hidden or not chapter.href:
                        yield part.href.partition("/")[0]
