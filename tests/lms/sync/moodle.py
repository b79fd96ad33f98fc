"""Moodle 4.3's web services, for a course of which a teacher's token sees more."""

import json
from itertools import count
from urllib.parse import quote

from tests.lms.sync.server import STUDENT, TEACHER, Answer, Site, web_page


def error(code):
    return Answer({"exception": "moodle_exception", "errorcode": code, "message": "Not this time"})


def rule(kind, **values):
    return json.dumps({"op": "&", "c": [{"type": kind, **values}], "showc": [False]})


class Moodle(Site):
    option = "moodle"

    def __init__(self):
        super().__init__()
        self.sections, self.assignments, self.restricted = [], [], set()
        self.course = {"fullname": "Iklan &amp; Jualan", "lang": "id", "visible": 1}
        self._clock = count(1_700_000_000)
        self.section("Dasar")

    @property
    def downloads(self):
        return [request.path for request in self.requests if "pluginfile" in request.path]

    def section(self, name, is_restricted=False, **values):
        section = {"id": len(self.sections) + 1, "name": name, "visible": 1, "modules": []}
        self.sections.append(section | values)
        self.restricted |= {section["id"]} if is_restricted else set()

    def add(self, kind, number, name, **values):
        module = {"id": number, "contextid": 100 + number, "modname": kind, "name": name}
        module |= {"visible": 1, "downloadcontent": 1, "availability": None, "contents": []}
        self.sections[-1]["modules"].append(module := module | values)
        return module

    def file(self, module, area, name, content, folder="/"):
        """A text is a page or a chapter, whose size Moodle gives as 0."""
        path = f"/webservice/pluginfile.php/{module['contextid']}/mod_{module['modname']}/{area}"
        self.files[path := f"{path}{folder}{name}"] = content
        size = len(content) if isinstance(content, bytes) else 0
        file = {"type": "file", "filename": name, "filepath": folder, "filesize": size}
        return file | {"fileurl": self.url + quote(path), "timemodified": next(self._clock)}

    def page(self, number, name, text, **values):
        self.write(page := self.add("page", number, name, **values), text)
        return page

    def write(self, page, text):
        page["contents"] = [self.file(page, "content", "index.html", f"<p>{text}</p>")]

    def resource(self, number, name, file_name, content):
        module = self.add("resource", number, name)
        module["contents"] = [self.file(module, "content/1", file_name, content)]

    def book(self, number, name, *chapters):
        """Each chapter is a title, a text and whether it is hidden."""
        book = self.add("book", number, name)
        for place, (title, text, hidden) in enumerate(chapters, 1):
            html = f"<h3>{place}. {title}</h3><p>{text}</p>"
            file = self.file(book, "chapter", "index.html", html, f"/{place}/")
            book["contents"].append(file | {"content": title, "hidden": hidden})

    def assignment(self, number, name, text, **values):
        self.add("assign", number, name)
        self.assignments.append({"cmid": number, "intro": f"<p>{text}</p>", **values})

    def answer(self, request):
        token = request.values.get("wstoken") or request.values.get("token")
        if token not in (TEACHER, STUDENT):
            return error("invalidtoken")
        if "pluginfile" in request.path:
            content = self.files.get(request.path)
            if content is None:
                return Answer({"error": "Not found", "errorcode": "filenotfound"})
            return Answer(content) if isinstance(content, bytes) else web_page(content)
        match request.values["wsfunction"]:
            case "core_course_get_contents":
                return Answer([self._section(each, token == TEACHER) for each in self.sections])
            case "core_course_get_courses_by_field":
                more = {"timecreated": 1} if token == TEACHER else {}
                return Answer({"courses": [self.course | more]})
            case "mod_assign_get_assignments":
                return Answer({"courses": [{"assignments": self.assignments}]})
            case "core_courseformat_get_state":
                rows = [{"id": number, "hasrestrictions": True} for number in self.restricted]
                return Answer(json.dumps({"section": rows}))
        return error("accessexception")

    def _section(self, section, is_staff):
        is_open = is_staff or bool(section["visible"] and section["id"] not in self.restricted)
        modules = [
            self._module(module, is_staff)
            for module in section["modules"]
            if is_staff or (is_open and module["visible"] and not module["availability"])
        ]
        return section | {"uservisible": is_open, "modules": modules}

    def _module(self, module, is_staff):
        module = module | {"uservisible": True}
        if not is_staff:
            del module["availability"]
        if module["modname"] == "book":
            files = [file for file in module["contents"] if is_staff or not file["hidden"]]
            table = [
                {"href": f"{e['filepath'][1:]}index.html", "hidden": str(e["hidden"])}
                for e in files
            ]
            structure = {"type": "content", "fileurl": None, "content": json.dumps(table)}
            module["contents"] = [structure, *files]
        return module
