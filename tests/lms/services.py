"""The gradebook and the roster of the test's LMS.

Tokens and handlers are `lti1p3platform`'s. What they store follows Moodle and Canvas.
"""

import json
from datetime import datetime
from types import SimpleNamespace

from lti1p3platform.exceptions import LtiServiceException
from lti1p3platform.membership import Context
from lti1p3platform.response import generate_next_link
from lti1p3platform.score import UpdateScoreStatus
from lti1p3platform.service_connector import AssignmentsGradesService, NamesRoleProvisioningService

from lms.lti.grades.gradebook import CANVAS_SUBMISSION
from tests.lms.platform import LEARNER, Reply


def _request(call, **query):
    body = json.loads(call.body or "null")
    return SimpleNamespace(method=call.method, headers=call.headers, get_data=query, json=body)


class Gradebook(AssignmentsGradesService):
    """Its line items are out of 30."""

    def __init__(self, lms):
        super().__init__(None, lms, f"{lms.url}/kelas-a/lineitems")
        self.lms, self.items, self.grades, self.stamps, self.posts = lms, [], {}, {}, []
        self.ungradable, self.after_post = {}, lambda: None
        lms.routes["/kelas-a/lineitems"] = self._route(self.handle_get_lineitems)

    def add(self, name, **fields):
        """Add a line item, and give its address. Moodle's has a query."""
        path = f"/kelas-a/lineitems/{name}"
        self.lms.routes[f"{path}/results"] = self._route(self.handle_get_results, line_item_id=name)
        self.lms.routes[f"{path}/scores"] = self._route(self.handle_update_score, line_item_id=name)
        self.items.append({"id": f"{self.lms.url}{path}?type_id=1", **fields})
        return self.items[-1]["id"]

    def _route(self, handler, **arguments):
        def route(call):
            self.request = _request(call, **{k: v for k, v in call.query.items() if k != "type_id"})
            response = self.handle_resp(handler, **arguments)
            return Reply(response.result["content"] if response.result else "", response.code)

        return route

    def find_lineitems(self):
        return {"content": self.items, "has_next": False}

    def get_results(self, line_item_id, user_id):
        result = {"userId": user_id}
        if (grade := self.grades.get((line_item_id, user_id))) is not None:
            result |= {"resultScore": grade, "resultMaximum": 30}
        return {"content": [result], "has_next": False}

    def update_score(self, line_item_id, score):
        key = line_item_id, score["userId"]
        second = int(datetime.fromisoformat(score["timestamp"]).timestamp())
        if score["userId"] in self.ungradable:
            raise LtiServiceException("Refused", self.ungradable[score["userId"]])
        if second <= self.stamps.get(key, 0):
            return UpdateScoreStatus.OLD_TIMESTAMP
        self.stamps[key] = second
        self.posts.append(score)
        if score["gradingProgress"] != "FullyGraded":
            self.grades.pop(key, None)
        elif not (key in self.grades and score[CANVAS_SUBMISSION]["prioritize_non_tool_grade"]):
            self.grades[key] = round(score["scoreGiven"] / score["scoreMaximum"] * 30, 5)
        self.after_post()
        return UpdateScoreStatus.SUCCESS

    find_lineitem = create_lineitem = update_lineitem = delete_lineitem = None


class Roster(NamesRoleProvisioningService):
    """Two members a page."""

    def __init__(self, lms, context="kelas-a"):
        super().__init__(None, lms, f"{lms.url}/{context}/members")
        self.context, self.members, self.tamper = context, [], lambda page, reply: reply
        lms.routes[f"/{context}/members"] = self._route

    def lists(self, *members):
        self.members = [
            {"user_id": m, "roles": [LEARNER]} if isinstance(m, str) else m for m in members
        ]

    def _route(self, call):
        page = int(call.query.get("page", 1))
        self.request = _request(call, page=page, limit=2)
        response = self.handle_resp(self.handle_get_members)
        following = response.result.pop("next", None)
        headers = {"Link": generate_next_link(following)} if following else {}
        return self.tamper(page, Reply(response.result, response.code, headers))

    def get_context_by_id(self):
        return Context(self.context, "A", "Pemasaran Digital A")

    def get_member_data_page(self, page, limit):
        rest = self.members[(page - 1) * limit :]
        return {"content": rest[:limit], "has_next": len(rest) > limit}
