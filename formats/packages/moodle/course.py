"""Read a Moodle backup's sections and their activities, in order."""

import re
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property, partial
from typing import TYPE_CHECKING
from xml.etree.ElementTree import Element

from django.utils.text import format_lazy
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from formats.base.errors import UnreadableFile
from formats.base.xmltree import integer_of, read_xml, text_of
from formats.packages.archives import Archive, Deadline
from formats.packages.moodle.access import AccessReader
from formats.packages.moodle.activities import READERS, Activity
from formats.packages.moodle.files import BackupFiles, FileArea
from formats.packages.moodle.quizzes import MoodleBank
from formats.packages.pages import html_text, is_blank
from formats.packages.plan import (
    Access,
    PackagePlan,
    PackageQuiz,
    PackageSection,
    Page,
    short_id,
    skip_reason,
)

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

MANIFEST = "moodle_backup.xml"

# What students did, inside the files that are read. It never reaches memory.
_USER_DATA = (
    *("attempts", "grades", "grade_grades", "submissions", "overrides", "userflags", "ratings"),
    *("branches", "timers", "userid", "instances"),
)
KINDS = {
    **dict.fromkeys(["forum", "hsuforum", "forumng", "chat"], "forum"),
    **dict.fromkeys(["choice", "feedback", "questionnaire", "survey"], "survey"),
    **dict.fromkeys(["wiki", "data", "workshop", "journal"], "people"),
    **dict.fromkeys(["scorm", "h5pactivity", "hvp"], "player"),
    "lti": "tool",
}


def read_backup(archive: Archive, deadline: Deadline) -> PackagePlan:
    """Plan a backup's course. Raises `UnreadableFile` if a course-wide file can't be read."""
    return _Backup(archive, deadline).read()


def _kind(listed: Element) -> str:
    return re.sub(r"\W", "", text_of(listed, "modulename"))


def _key(listed: Element) -> str:
    return f"{_kind(listed)}-{integer_of(listed, 'moduleid')}"


class _Backup:
    def __init__(self, archive: Archive, deadline: Deadline) -> None:
        self.archive, self.deadline, self.plan = archive, deadline, PackagePlan()
        self.about = self._xml(MANIFEST)
        self.context = text_of(self.about, "information/original_course_contextid")
        self.files = BackupFiles(archive, text_of(self.about, "*/original_wwwroot"), self.context)
        self.activities: dict[int, list[Element]] = defaultdict(list)
        self.access = AccessReader(self.plan)
        for activity in self.about.iterfind("*/contents/activities/activity"):
            self._register(activity)
            self.activities[integer_of(activity, "sectionid")].append(activity)
        listed = self.about.iterfind("*/contents/sections/section")
        self.sections = {
            integer_of(section, "sectionid"): self._xml_of(section, "section") for section in listed
        }
        self.is_weekly = False

    def read(self) -> PackagePlan:
        plan = self.plan
        self._read_details()
        for number in self.activities.keys() - self.sections.keys():
            self.sections[number] = Element("section")
        # Subsections come last, and by then their parents have taken them.
        for number in sorted(self.sections, key=self._rank):
            if (section := self.sections.pop(number, None)) is not None:
                title = self._title(section)
                items = list(self._section(number, section, Access()))
                plan.sections.append(PackageSection(f"section-{number}", title, items))
        plan.sections.append(
            PackageSection("other", gettext_lazy("Other material"), self._spares())
        )
        return plan

    def _register(self, listed: Element) -> None:
        """Note the ids by which access rules name an activity."""
        self.access.activities[text_of(listed, "moduleid")] = key = _key(listed)
        if _kind(listed) == "quiz":
            with suppress(UnreadableFile):
                items = self._xml_of(listed, "grades").iter("grade_item")
                self.access.graded |= {item.get("id", ""): key for item in items}

    def _origin(self) -> str:
        """A site keeps its hash when it moves, and so does a clone that goes its own way."""
        site, address, course = (
            text_of(self.about, f"*/original_{name}")
            for name in ("site_identifier_hash", "wwwroot", "course_id")
        )
        family = short_id(f"{site or address} {course} {self.context}")
        return f"{family}:{short_id(address or site or self.plan.title)}"

    def _rank(self, number: int) -> tuple[bool, int, int]:
        section = self.sections[number]
        return bool(text_of(section, "component")), integer_of(section, "number"), number

    def _read_details(self) -> None:
        plan, has_course = self.plan, "course/course.xml" in self.archive.files
        course = self._xml("course/course.xml") if has_course else None
        plan.title = text_of(course, "fullname") or text_of(
            self.about, "*/original_course_fullname"
        )
        plan.origin = self._origin()
        plan.description = html_text(text_of(course, "summary"))
        plan.language = text_of(course, "lang")[:2]
        plan.is_whole = text_of(self.about, "*/details/detail/type") in ("course", "")
        self.is_weekly = text_of(course, "format") == "weeks"
        if "users.xml" in self.archive.files:
            plan.notes.append(_("The backup holds people and their work. None of that was taken."))

    def _title(self, section: Element) -> "StrOrPromise":
        if name := text_of(section, "name"):
            return name
        if not text_of(section, "number"):
            return self.plan.title
        if not (number := integer_of(section, "number")):
            return gettext_lazy("General")
        word = gettext_lazy("Week") if self.is_weekly else gettext_lazy("Topic")
        return format_lazy("{} {}", word, number)

    def _section(
        self, number: int, section: Element, outer: Access
    ) -> Iterator[Page | PackageQuiz]:
        title = self._title(section)
        access = self.access.read(section, title).within(outer)
        area = FileArea(self.context, "course", "section", number)
        if not is_blank((summary := self.files.text(section, "summary", area)).text):
            yield Page(f"summary-{number}", title, access, [summary])
        order = {name: n for n, name in enumerate(text_of(section, "sequence").split(","))}
        listed = self.activities.pop(number, [])
        for activity in sorted(listed, key=lambda e: order.get(text_of(e, "moduleid"), len(order))):
            self.deadline.check()
            try:
                yield from list(self._activity(activity, access))
            except UnreadableFile as error:
                self.plan.leave_out(text_of(activity, "title"), error)
                self.plan.unreadable.add(_key(activity))
            with suppress(UnreadableFile):
                if integer_of(self._xml_of(activity, "module"), "completion"):
                    self.access.previous = text_of(activity, "moduleid")

    def _activity(self, listed: Element, outer: Access) -> Iterator[Page | PackageQuiz]:
        key, kind, title = _key(listed), _kind(listed), text_of(listed, "title")
        if kind not in (*READERS, "quiz", "subsection"):
            if kind != "qbank":  # its questions are in questions.xml, with all the others
                self.plan.leave_out(title, skip_reason(KINDS.get(kind, kind)))
            return
        root = self._xml_of(listed, kind)
        if (element := root.find(kind)) is None:
            raise UnreadableFile(skip_reason("empty"))
        access = self.access.read(self._xml_of(listed, "module"), title).within(outer)
        context = root.get("contextid", "")
        if kind == "subsection":
            yield from self._subsection(element.get("id", ""), access)
        elif kind == "quiz":
            yield self.bank.quiz(key, element, context, access, self._beside(listed, "grades"))
        else:
            beside = partial(self._beside, listed)
            yield from READERS[kind](
                Activity(key, element, context, access, self.files, self.plan, beside)
            )

    def _subsection(self, name: str, access: Access) -> Iterator[Page | PackageQuiz]:
        for number, section in list(self.sections.items()):
            place = text_of(section, "component"), text_of(section, "itemid")
            if place == ("mod_subsection", name) and self.sections.pop(number, None) is not None:
                yield from self._section(number, section, access)

    @cached_property
    def bank(self) -> MoodleBank:
        return MoodleBank(self._xml("questions.xml"), self.files, self.deadline)

    def _spares(self) -> list[Page | PackageQuiz]:
        try:
            return list(self.bank.spares()) if "questions.xml" in self.archive.files else []
        except UnreadableFile as error:
            self.plan.leave_out(_("Question bank"), error)
            return []

    def _beside(self, listed: Element, stem: str) -> Element:
        """One of an activity's files, or an empty element if the backup lacks it."""
        is_there = f"{text_of(listed, 'directory')}/{stem}.xml" in self.archive.files
        return self._xml_of(listed, stem) if is_there else Element("none")

    def _xml_of(self, listed: Element, stem: str) -> Element:
        return self._xml(f"{text_of(listed, 'directory')}/{stem}.xml")

    def _xml(self, name: str) -> Element:
        if (path := self.archive.files.get(name)) is None:
            raise UnreadableFile(_("The package lacks %(file)s.") % {"file": name[:200]})
        try:
            return read_xml(path, _USER_DATA)
        except UnreadableFile as error:
            raise UnreadableFile(f"{name}: {error}") from None
