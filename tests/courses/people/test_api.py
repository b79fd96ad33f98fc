import pytest

from courses.models import ApiToken, Enrolment, User
from tests.courses.people.conftest import at_once, browser_of

URL = "/api/v1/courses/uji/enrolments/"
COHORTS = "/api/v1/courses/uji/cohorts/"
BUYER = {"email": "Buyer@example.com", "name": "Contoh Pembeli"}


def api_of(user):
    token = ApiToken.objects.issue(user, "payments")

    def call(method, path=URL, data=None):
        send = getattr(browser_of(enforce_csrf_checks=True), method)
        headers = {"Authorization": f"Bearer {token}"}
        return send(path, data, content_type="application/json", headers=headers)

    return call


@pytest.fixture
def api(editor):
    return api_of(editor)


def test_the_same_purchase_many_times_is_one_enrolment_and_one_mail(api, later, inbox):
    replies = at_once(lambda _: api("post", data=BUYER), range(4))
    assert sorted(reply.status_code for reply in replies) == [200, 200, 200, 201]
    [record] = api("get", f"{URL}?email=BUYER@example.com").json()["results"]
    assert all(reply.json() == record for reply in replies)
    assert (record["cohort"], record["has_password"], len(inbox.take())) == (later.pk, False, 1)


def test_posting_again_changes_only_what_is_sent(api, student, later):
    def post(**fields):
        return api("post", data={"email": student.email, **fields}).json()

    client = browser_of(student)
    post(is_suspended=True)
    assert post(ends_at="2098-05-15")["ends_at"] == "2098-05-15T23:59:59+07:00"
    assert client.get("/courses/uji/").status_code == 404
    record = post(is_suspended=False, cohort=later.pk)
    assert (record["cohort"], record["ends_at"][:10]) == (later.pk, "2098-05-15")
    assert client.get("/courses/uji/").status_code == 200


def test_patch_and_delete(api, student, cohort, later):
    url = f"{URL}{student.enrolments.get().pk}/"
    cohorts = api("get", COHORTS).json()["results"]
    assert [each["id"] for each in cohorts] == [later.pk, cohort.pk]
    assert not api("patch", url, {"ends_at": "2020-01-01T00:00:00Z"}).json()["is_active"]
    record = api("patch", url, {"ends_at": None, "cohort": later.pk}).json()
    assert (record["is_active"], record["cohort"]) == (True, later.pk)
    assert api("get", url).json() == record
    assert [api("delete", url).status_code for _ in range(2)] == [204, 404]
    assert User.objects.contains(student)


def test_bad_input_names_its_cause_and_saves_nothing(api, outsider):
    foreign = outsider.enrolments.get().course.cohorts.get().pk
    for field, values in {
        "email": ["x", "", "a\x00@example.com", None, ["a@example.com"]],
        "name": ["x" * 151, "\ud800"],
        "role": ["owner"],
        "cohort": [foreign, 10**30, "x", None],
        "ends_at": ["soon", "9999-12-31T23:59:59-12:00", "0001-01-01", 5],
        "suspended": [True],
    }.items():
        for value in values:
            reply = api("post", data=BUYER | {field: value})
            assert (reply.status_code, reply.json()["detail"].split(":")[0]) == (400, field)
    for reply in [
        api("post", data="[]"),
        api("post", data={"email": "preview@pandu.invalid"}),
        api("get", f"{URL}?email="),
    ]:
        assert (reply.status_code, reply.json()["code"]) == (400, "invalid")
    assert User.objects.count() == 2


def test_only_the_courses_editors_may_call_it(student, mentor, ops, outsider):
    pk = student.enrolments.get().pk
    before = list(Enrolment.objects.values().order_by("pk"))
    for call in map(api_of, (student, mentor, ops, outsider)):
        replies = [call("get"), call("post", data=BUYER), call("get", COHORTS)]
        for url in (f"{URL}{pk}/", f"/api/v1/courses/lain/enrolments/{pk}/"):
            replies += [call("get", url), call("delete", url)]
            replies.append(call("patch", url, {"is_suspended": True}))
        assert {reply.status_code for reply in replies} == {404}
    assert browser_of().get(URL).status_code == 401
    assert list(Enrolment.objects.values().order_by("pk")) == before


def test_an_editor_cannot_lift_their_own_end_date(api, editor):
    url, own = f"{URL}{editor.enrolments.get().pk}/", {"email": editor.email, "role": "editor"}
    replies = [api("patch", url, {"ends_at": None}), api("post", data=own | {"ends_at": None})]
    assert [reply.status_code for reply in [*replies, api("delete", url)]] == [403] * 3


def test_an_unknown_route_is_a_json_404(api):
    for reply in [
        api("get", "/api/v1/x"),
        api("put", "/api/v1/x/y/"),
        api("post", URL[:-1], BUYER),
    ]:
        assert (reply.status_code, reply.json()["code"]) == (404, "not_found")
    assert api("get", f"{URL[:-1]}?role=editor").url == f"{URL}?role=editor"


def test_the_schema_describes_an_enrolment(api):
    schema = browser_of().get("/api/v1/schema/", HTTP_ACCEPT="application/json").json()
    record = api("post", data=BUYER).json()
    assert set(schema["components"]["schemas"]["Enrolment"]["properties"]) == set(record)
    one = schema["paths"]["/api/v1/courses/{slug}/enrolments/{id}/"]
    assert set(one) == {"get", "patch", "delete"}
