"""Read a live Moodle course's sections and activities, in order."""

from collections.abc import Iterator
from functools import cached_property
from html import unescape
from typing import Any

from django.utils.translation import gettext as _

from formats.base.errors import ImportRefused, UnreadableFile
from formats.packages.moodle.access import AccessReader
from formats.packages.moodle.activities import READERS, Activity
from formats.packages.moodle.course import KINDS
from formats.packages.moodle.files import FileArea
from formats.packages.pages import html_text, is_blank
from formats.packages.plan import Access, PackageSection, Page, skip_reason
from lms.sync.client import Client
from lms.sync.moodle.activities import READABLE, ActivityBuilder, element_of
from lms.sync.moodle.api import Assignment, Course, Courses, CourseState, Module, MoodleApi, Section
from lms.sync.moodle.files import LiveFiles
from lms.sync.plan import LivePlan, empty_reply

_STATE, _ASSIGNMENTS = "core_courseformat_get_state", "mod_assign_get_assignments"
_DETAILS = "core_course_get_courses_by_field"


class MoodleCourse:
    def __init__(self, client: Client, course_id: int) -> None:
        self.client, self.id, self.api = client, course_id, MoodleApi(client)
        self.plan = LivePlan()
        self.files = LiveFiles(self.api, self.plan)
        # Its remarks are about drafts, and go nowhere: what is shut isn't stored at all.
        self.access = AccessReader(LivePlan())
        self.subsections: dict[int, Section] = {}
        self.restricted: set[int] = set()

    def read(self) -> LivePlan:
        listing = self.api.call("core_course_get_contents", {"courseid": self.id})
        sections = self.client.parse(list[Section], listing)
        modules = [module for section in sections for module in section.modules]
        self.client.check_count(len(sections) + len(modules))
        # Only a section that is shut to the token's user explains why nothing is listed.
        if not modules and all(section.uservisible for section in sections):
            raise empty_reply()
        course = self._read_details()
        self._find_restricted(course, self.client.parse(list[dict[str, Any]], listing))
        self.access.activities = {str(module.id): _key(module) for module in modules}
        self.subsections = {e.itemid: e for e in sections if e.component == "mod_subsection"}
        access = Access(not course.visible)
        for section in sections:
            if not section.component:
                part = PackageSection(f"section-{section.id}", unescape(section.name))
                part.items += self._section(section, access)
                self.plan.sections.append(part)
        return self.plan

    def _read_details(self) -> Course:
        asked = {"field": "id", "value": self.id}
        found = self.api.call_if_offered(Courses, _DETAILS, asked)
        course = found.courses[0] if found and found.courses else Course()
        self.plan.title, self.plan.language = unescape(course.fullname), course.lang[:2]
        self.plan.description = html_text(self.client.without_keys(course.summary))
        return course

    def _find_restricted(self, course: Course, listing: list[dict[str, Any]]) -> None:
        """Ask which sections have rules, since the listing may not say.

        It tells staff of no group's rule, which they pass, nor of one that students aren't shown.
        """
        fields = {name for section in listing for module in section["modules"] for name in module}
        if "availability" not in fields:
            return
        state = self.api.call_if_offered(str, _STATE, {"courseid": self.id})
        # A non-editing teacher passes the rules too, but is told that there are none.
        if state and course.timecreated is not None:
            sections = self.client.parse(CourseState, state).section
            self.restricted = {section.id for section in sections if section.hasrestrictions}
        # That field came with the function, in Moodle 4.0.
        elif "downloadcontent" in fields and _STATE not in self.api.unknown:
            problem = _(
                "Moodle doesn’t tell this token which sections are restricted. Use a student’s "
                "token, or an editing teacher’s whose service has %(functions)s."
            )
            raise ImportRefused(problem % {"functions": f"{_STATE}, {_DETAILS}"})
        elif self.api.predates(_STATE):
            problem = _(
                "Moodle 3 doesn’t tell a teacher’s token which sections are restricted. "
                "Use a student’s token."
            )
            raise ImportRefused(problem)
        else:
            # A gateway that passes on only the listing. What that says is all there is to know.
            note = _(
                "This Moodle doesn’t tell a teacher’s token of every section’s restrictions. "
                "A student’s token is safer."
            )
            self.plan.notes.append(note)

    def _section(self, section: Section, outer: Access) -> Iterator[Page]:
        is_restricted = bool(section.availabilityinfo) or section.id in self.restricted
        is_shown = section.visible and section.uservisible and not section.hiddenbynumsections
        access = outer.within(Access(is_restricted or not is_shown))
        if not is_blank(section.summary) and self.plan.admits(access):
            key, area = f"summary-{section.id}", FileArea("", "course", "section", section.id)
            address = f"{self.client.url}/course/view.php?id={self.id}&sectionid={section.id}"
            self.plan.addresses[key] = address
            text = self.files.text(element_of("section", summary=section.summary), "summary", area)
            yield Page(key, unescape(section.name), access, [text])
        for module in section.modules:
            self.client.deadline.check()
            if self.plan.admits(own := self._access_of(module).within(access)):
                yield from self._module(module, own)
            if module.completion:
                self.access.previous = str(module.id)

    def _access_of(self, module: Module) -> Access:
        has_unseen_rule = module.availabilityinfo and not module.availability
        is_shown = module.visible and module.visibleoncoursepage and module.uservisible
        if module.modname == "assign" and (found := self._assignments.get(module.id)):
            is_shown &= not found.is_sealed
        rules = element_of("module", availabilityjson=module.availability)
        return self.access.read(rules, "").within(Access(bool(has_unseen_rule) or not is_shown))

    def _module(self, module: Module, access: Access) -> Iterator[Page]:
        kind, title = module.modname, unescape(module.name)
        if kind == "subsection":
            if section := self.subsections.pop(module.instance, None):
                yield from self._section(section, access)
        elif kind not in READABLE:
            self.plan.leave_out(title, skip_reason(KINDS.get(kind, kind)))
        else:
            try:
                yield from list(READERS[kind](self._activity(module, access)))
            except UnreadableFile as error:
                self.plan.keep_earlier(_key(module), title, access, error)

    def _activity(self, module: Module, access: Access) -> Activity:
        key, kind = _key(module), module.modname
        assignment = self._assignment(module) if kind == "assign" else None
        intro = assignment.intro if assignment else module.description
        element = element_of(kind, name=unescape(module.name), intro=intro)
        context = str(module.contextid or key)
        activity = Activity(key, element, context, access, self.files, self.plan)
        address = self.plan.addresses[key] = f"{self.client.url}/mod/{kind}/view.php?id={module.id}"
        builder = ActivityBuilder(activity, self.files, self.client, address)
        builder.add_module(module)
        if assignment:
            builder.add_assignment(assignment)
        return activity

    def _assignment(self, module: Module) -> Assignment | None:
        found = self._assignments.get(module.id)
        if not (found or module.description):
            raise UnreadableFile(_("The token can’t read it through %s.") % _ASSIGNMENTS)
        return found

    @cached_property
    def _assignments(self) -> dict[int, Assignment]:
        asked: dict[str, object] = {"courseids[0]": self.id, "includenotenrolledcourses": 1}
        found = self.api.call_if_offered(Courses, _ASSIGNMENTS, asked)
        courses = found.courses if found else []
        return {entry.cmid: entry for course in courses for entry in course.assignments}


def _key(module: Module) -> str:
    return f"{module.modname}-{module.id}"
