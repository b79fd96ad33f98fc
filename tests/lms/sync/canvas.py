"""Canvas's REST API, with short pages of results and its files on another host."""

from itertools import count
from urllib.parse import urlencode

from tests.lms.sync.server import STUDENT, TEACHER, Answer, Site, redirect

ROOT = "/api/v1/courses/7"
PAGE_SIZE, MOST_INLINE = 3, 4


class Canvas(Site):
    option = "canvas"

    def __init__(self, store):
        super().__init__()
        self.store, self.modules, self.hidden_tabs = store, [], set()
        self.rows = {"pages": [], "files": [], "assignments": [], "folders": []}
        # By a page's url, what its "Assign to" holds. None for a Canvas that has no such thing.
        self.page_dates = None
        self._ids = count(1000)
        self.module("Dasar")

    def module(self, name, **values):
        module = {"id": len(self.modules) + 1, "name": name, "published": True, "items": []}
        self.modules.append(module | values)

    def item(self, kind, title, **values):
        item = {"id": next(self._ids), "type": kind, "title": title, "published": True}
        self.modules[-1]["items"].append(item | values)

    def page(self, number, title, text, is_listed=True, **values):
        page = {"page_id": number, "url": f"halaman-{number}", "title": title, "published": True}
        self.rows["pages"].append(page := page | values)
        self.write(page, text)
        if is_listed:
            self.item("Page", title, page_url=page["url"])
        return page

    def write(self, page, text):
        page |= {"body": f"<p>{text}</p>", "updated_at": str(next(self._ids))}

    def file(self, number, name, content, is_listed=True, **values):
        self.store.files[f"/{number}/{name}"] = content
        file = {"id": number, "display_name": name, "size": len(content), "updated_at": "1"}
        self.rows["files"].append(file | {"url": f"{self.url}/files/{number}/{name}"} | values)
        if is_listed:
            self.item("File", name, content_id=number)

    def assignment(self, number, name, text, **values):
        row = {"id": number, "name": name, "description": f"<p>{text}</p>", "published": True}
        self.rows["assignments"].append(row | {"submission_types": ["online_upload"]} | values)
        self.item("Assignment", name, content_id=number)

    def answer(self, request):
        token = request.headers.get("Authorization", "").removeprefix("Bearer ")
        if token not in (TEACHER, STUDENT):
            errors = {"errors": [{"message": f"Invalid access token {token}."}]}
            return Answer(errors, 401, {"WWW-Authenticate": 'Bearer realm="canvas-lms"'})
        if request.path.startswith("/files/"):
            return redirect(self.store.url + request.path.removeprefix("/files"))
        is_staff = token == TEACHER
        match request.path.removeprefix(ROOT).split("/")[1:]:
            case []:
                return Answer({"name": "Iklan & Jualan", "workflow_state": "available"})
            case ["tabs"]:
                tabs = [{"id": name, "hidden": name in self.hidden_tabs} for name in self.rows]
                return Answer([tab for tab in tabs if is_staff or not tab["hidden"]])
            case ["modules"]:
                rows = [_module(module, is_staff) for module in _seen(self.modules, is_staff)]
            case ["modules", number, "items"]:
                rows = _seen(self.modules[int(number) - 1]["items"], is_staff)
            case ["assignments"] if is_staff:
                rows = [_for_staff(row, request.values) for row in self.rows["assignments"]]
            case [name] if is_staff or name not in self.hidden_tabs:
                rows = [_without(row, "body") for row in _seen(self.rows[name], is_staff)]
            case ["pages", key, "date_details"] if self.page_dates is not None:
                dates = self.page_dates.get(key, {"overrides": []})
                return Answer(dates) if is_staff else Answer({"status": "unauthorized"}, 403)
            case [name, key]:
                rows = _seen(self.rows[name], is_staff)
                found = [row for row in rows if key in (row.get("url"), str(row.get("id")))]
                return Answer(found[0]) if found else Answer({"status": "unauthorized"}, 403)
            case _:
                return Answer({"errors": [{"message": "Not found"}]}, 404)
        return self._one_page(request, rows)

    def _one_page(self, request, rows):
        page = int(request.values.get("page", 1))
        query = urlencode(request.values | {"page": page + 1})
        link = {"Link": f'<{self.url}{request.path}?{query}>; rel="next"'}
        end = page * PAGE_SIZE
        return Answer(rows[end - PAGE_SIZE : end], headers=link if rows[end:] else {})


def _module(module, is_staff):
    items = _seen(module["items"], is_staff)
    return module | {"items": items} if len(items) <= MOST_INLINE else _without(module, "items")


def _for_staff(assignment, query):
    """Unless they ask otherwise, staff get the dates of an override for the assignment's own."""
    if query.get("override_assignment_dates") != "false":
        assignment = assignment | next(iter(assignment.get("overrides", [])), {})
    is_asked = query.get("include[]") == "overrides"
    return assignment if is_asked else _without(assignment, "overrides")


def _seen(rows, is_staff):
    if is_staff:
        return rows
    shown = [row for row in rows if row.get("published", True) and not row.get("locked")]
    return [_without(row, "published") for row in shown]


def _without(row, name):
    return {key: value for key, value in row.items() if key != name}
