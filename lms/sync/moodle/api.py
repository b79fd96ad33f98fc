"""Moodle's web services, and the parts of their replies that are used."""

import json
from contextlib import suppress
from typing import TypeVar

from pydantic import Field
from requests import Response

from lms.sync.client import Client, Reply

T = TypeVar("T")

# The site has no such function, or only the token's service lacks it.
_UNKNOWN, _DENIED = ("invalidrecord", "invalidrecordunknown"), "accessexception"
_LONGEST_ERROR = 100_000
_SITE_INFO, _MOODLE_4 = "core_webservice_get_site_info", 2022041900


class Content(Reply):
    """A file, the address of a URL, or a book's table of contents."""

    type: str = "file"
    filename: str = ""
    filepath: str = "/"
    filesize: int = 0
    fileurl: str = ""
    timemodified: int = 0
    sortorder: int = 0
    content: str = ""


class Module(Reply):
    id: int
    modname: str = Field(pattern=r"^\w+$")
    name: str = ""
    instance: int = 0
    contextid: int = 0
    description: str = ""
    completion: int = 0
    visible: bool = True
    visibleoncoursepage: bool = True
    uservisible: bool = True
    # The rules as JSON, which only staff get.
    availability: str = ""
    # Why the token's user fails them, if students are told.
    availabilityinfo: str = ""
    contents: list[Content] = []


class Section(Reply):
    id: int
    name: str = ""
    summary: str = ""
    visible: bool = True
    uservisible: bool = True
    hiddenbynumsections: bool = False
    availabilityinfo: str = ""
    # A subsection names the activity that stands for it.
    component: str = ""
    itemid: int = 0
    modules: list[Module]


class Chapter(Reply):
    href: str = ""
    hidden: bool = False
    subitems: list["Chapter"] = []


class Assignment(Reply):
    cmid: int
    intro: str = ""
    introfiles: list[Content] = []
    introattachments: list[Content] = []
    activity: str = ""
    activityattachments: list[Content] = []
    allowsubmissionsfromdate: int = 0
    duedate: int = 0
    cutoffdate: int = 0
    timelimit: int = 0
    # Its files are shown only while a student hands in.
    submissionattachments: bool = False

    @property
    def is_sealed(self) -> bool:
        """Whether Moodle holds its description back until students may hand in."""
        return "intro" not in self.model_fields_set and self.allowsubmissionsfromdate > 0


class Course(Reply):
    fullname: str = ""
    summary: str = ""
    lang: str = ""
    visible: bool = True
    # Only those who may edit the course are told.
    timecreated: int | None = None
    assignments: list[Assignment] = []


class Courses(Reply):
    courses: list[Course]


class SectionState(Reply):
    id: int
    hasrestrictions: bool = False


class CourseState(Reply):
    section: list[SectionState]


class SiteInfo(Reply):
    version: float = _MOODLE_4


class MoodleApi:
    def __init__(self, client: Client) -> None:
        self.client = client
        # The functions that were asked for, and that no service of this site could offer.
        self.unknown: set[str] = set()

    def call(self, function: str, arguments: dict[str, object]) -> bytes:
        return self._checked(self._post(function, arguments))

    def call_if_offered(
        self, shape: type[T], function: str, arguments: dict[str, object]
    ) -> T | None:
        """Call a function that a sync can do without.

        Sites refuse one in many words. So an error is a fault only if the function has answered.
        """
        response, cache = self._post(function, arguments), self.client.cache
        error, answered = _error_in(response), (self.client.url, self.client.token, function)
        if error.get("errorcode") in _UNKNOWN:
            self.unknown.add(function)
            return None
        is_refused = error or 400 <= response.status_code < 500
        if error.get("errorcode") == _DENIED or (is_refused and not cache.has(answered)):
            return None
        found = self.client.parse(shape, self._checked(response))
        cache.mark(answered)
        return found

    def predates(self, function: str) -> bool:
        """Whether the site is older than Moodle 4.0, which brought a function that was asked for.

        Moodle looks a function up before it checks access. So an old one that keeps its version
        from the token still knows the function that tells it.
        """
        if function not in self.unknown:
            return False
        site = self.call_if_offered(SiteInfo, _SITE_INFO, {})
        return site.version < _MOODLE_4 if site else _SITE_INFO not in self.unknown

    def download(self, file: Content, may_be_missing: bool = False) -> bytes | None:
        self.client.check_own(file.fileurl)
        query = {"token": self.client.token}
        response = self.client.download(file.fileurl, file.filename, file.filesize, params=query)
        if response.ok and len(response.content) == file.filesize:
            return response.content  # even if it reads like an error
        code = _error_in(response).get("errorcode")
        if may_be_missing and (response.status_code == 404 or code == "filenotfound"):
            return None
        return self._checked(response, file.filename)

    def _post(self, function: str, arguments: dict[str, object]) -> Response:
        form = {"wstoken": self.client.token, "wsfunction": function, "moodlewsrestformat": "json"}
        # Without its filters, a text in several languages comes in all of them.
        form["moodlewssettingfilter"] = "1"
        url = f"{self.client.url}/webservice/rest/server.php"
        return self.client.call("POST", url, data=form | arguments)

    def _checked(self, response: Response, about: str = "") -> bytes:
        if error := _error_in(response):
            cause = f"{error.get('message') or error.get('error')} ({error.get('errorcode')})"
        elif response.status_code != 200:
            cause = f"HTTP {response.status_code}"
        else:
            return response.content
        raise self.client.refusal(f"{about}: {cause}" if about else cause)


def _error_in(response: Response) -> dict[str, object]:
    """Moodle sends an error as JSON, mostly with the status 200."""
    if len(response.content) < _LONGEST_ERROR:
        with suppress(ValueError, RecursionError):
            found = json.loads(response.content)
            if isinstance(found, dict) and found.keys() & {"exception", "errorcode"}:
                return found
    return {}
