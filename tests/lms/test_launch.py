"""Login, launch and deep linking, against a platform that others wrote."""

import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from copy import deepcopy
from datetime import timedelta
from types import SimpleNamespace

import jwt
import pytest
import requests
import time_machine
from bs4 import BeautifulSoup
from django.core.cache import cache
from django.db import connections
from django.test import Client
from django.utils import timezone

from courses.models import Assignment, Enrolment, Quiz, Role, User
from courses.publication import publish
from lms.encryption import unreadable_secrets
from lms.lti import verification
from lms.lti.messages import LTI
from lms.lti.people import role_of
from lms.lti.services import SCORE, Connector
from lms.lti.verification import KEY_SET_FETCHES
from lms.models import Identity, LinkedContext, Platform, ResourceLink, ToolKey
from tests.chat import eventually
from tests.lms.platform import INSTRUCTOR, LEARNER, MEMBERSHIP, OBSERVER, Lms, Reply
from tests.transfer.uploads import import_quiz

COURSE = "/courses/uji/"
TEACHER = {"sub": "guru", "roles": [INSTRUCTOR]}


def refusal(response):
    assert response.status_code == 403
    return BeautifulSoup(response.content, "lxml").select_one("[data-refusal]")["data-refusal"]


def path_of(response):
    assert response.status_code == 200
    return response.request["PATH_INFO"]


def framers(response):
    policy = dict(part.split(" ", 1) for part in response["Content-Security-Policy"].split("; "))
    assert ("X-Frame-Options" in response) == (policy["frame-ancestors"] == "'none'")
    return policy["frame-ancestors"]


def test_a_teacher_links_a_course_and_a_student_is_in(lms, platform, course, cohort, outsider):
    student, teacher = Client(), Client()
    assert refusal(lms.launch(student)) == "not_linked"
    assert path_of(lms.launch(teacher, **TEACHER)) == "/lti/link/"
    assert teacher.post("/lti/link/", {"course": "lain"}).context["form"].errors
    assert path_of(teacher.post("/lti/link/", {"course": "uji"}, follow=True)) == COURSE

    page = lms.launch(student, custom={"target": "chat"})
    context = LinkedContext.objects.get()
    assert path_of(page) == f"{COURSE}chat/"
    assert (framers(page), framers(Client().get("/accounts/login/"))) == (lms.url, "'none'")
    assert context.memberships_url == f"{lms.url}/kelas-a/members"
    assert context.line_items_url == f"{lms.url}/kelas-a/lineitems"
    places = context.cohort.enrolments.values_list("user__lms_identity__sub", "role", "user__email")
    assert set(places) == {("guru", Role.MENTOR, ""), ("siswa", Role.STUDENT, "")}
    assert not Identity.objects.get(sub="siswa").user.has_usable_password()
    # The client's cohort is the newest, but the school's own students don't land in it.
    assert Enrolment.objects.create(user=outsider, course=course).cohort == cohort

    copied = lms.launch(teacher, **TEACHER, context="salinan", custom={"course": "uji"})
    assert copied.context["form"]["course"].value() == "uji"
    teacher.post("/lti/link/", {"course": "uji"})
    assert course.cohorts.filter(is_linked=True).count() == 2


def test_each_bad_launch_is_refused_with_its_reason(lms, platform, teacher):
    now = int(time.time())
    bad = {
        "expired": {"claims": {"iat": now - 400, "exp": now - 90}},
        "clock": {"claims": {"iat": now + 600, "exp": now + 660}},
        "signature": {"forged_with": "second"},
        "audience": {"claims": {"aud": "klien-2", "azp": "klien-2"}},
        "deployment": {"claims": {f"{LTI}deployment_id": "2"}},
        "unknown_platform": {"claims": {"iss": "https://lain.example"}},
        "replayed": {"claims": {"nonce": "of-another-login"}},
        "malformed": {"claims": {f"{LTI}context": None}},
        "role": {"roles": [OBSERVER]},
        "not_teacher": {"is_deep_linking": True},
    }
    client = Client()
    assert {reason: refusal(lms.launch(client, **bad[reason])) for reason in bad} == {
        reason: reason for reason in bad
    }
    shared = {"aud": ["klien-1", "klien-2"], "azp": "klien-2"}
    assert refusal(lms.launch(client, claims=shared)) == "audience"
    unknown = Client().get("/lti/login/?iss=https://lain.example%00")
    assert (refusal(unknown), framers(unknown)) == ("unknown_platform", "*")
    assert framers(lms.launch(Client(), **bad["audience"])) == lms.url
    assert framers(Client().get("/lti/place/")) == "'none'"
    assert refusal(client.post("/lti/launch/", {"state": "x", "id_token": "x"})) == "malformed"
    form = lms.signed_form(client)
    assert refusal(client.post("/lti/launch/", form | {"id_token": "x.y.z"})) == "malformed"
    assert refusal(Client().post("/lti/launch/", form)) == "browser"
    assert not Identity.objects.filter(sub="siswa").exists()

    cookies = client.cookies.output(attrs=[], header="", sep=";")
    assert client.post("/lti/launch/", form).status_code == 302
    client.cookies.load(cookies)
    cache.clear()
    for browser in (client, Client()):
        assert refusal(browser.post("/lti/launch/", form)) == "replayed"

    ahead = int(time.time()) + 30
    assert path_of(lms.launch(Client(), claims={"iat": ahead, "exp": ahead + 60})) == COURSE
    platform.deployments.filter(deployment_id="2").update(is_allowed=True)
    assert refusal(lms.launch(client, **bad["deployment"])) == "not_linked"

    form = lms.signed_form(client)
    Platform.objects.update(is_active=False)
    off = client.get(lms.login_url())
    assert (refusal(off), framers(off)) == ("unknown_platform", lms.url)
    assert refusal(client.post("/lti/launch/", form)) == "unknown_platform"


def test_deep_linking_places_each_kind_of_activity(lms, course, teacher):
    lesson = course.lessons.first()
    import_quiz(lesson.module, "kuis.gift", b"Benar?{T}")
    Quiz.objects.update(is_published=True, is_graded=True)
    quiz = Quiz.objects.get()
    task = Assignment.objects.create(
        course=course, module=lesson.module, key="tugas", title="Tugas", body="Susun rencana."
    )
    publish(task)
    paths = {
        "chat": f"{COURSE}chat/",
        "course": COURSE,
        f"lesson:{lesson.pk}": lesson.get_absolute_url(),
        f"quiz:{quiz.pk}": quiz.get_absolute_url(),
        f"assignment:{task.pk}": task.get_absolute_url(),
    }
    lms.fetch_tool_keys()

    assert path_of(lms.launch(teacher, **TEACHER, is_deep_linking=True)) == "/lti/place/"
    assert teacher.post("/lti/place/", {"targets": "quiz:0"}).context["form"].errors
    back = teacher.post("/lti/place/", {"targets": list(paths)}).context
    requests.post(back["address"], {"JWT": back["token"]}, timeout=60).raise_for_status()

    claims = jwt.decode(back["token"], options={"verify_signature": False})
    assert claims["https://purl.imsglobal.org/spec/lti-dl/claim/data"] == {"form": 7}
    assert ["lineItem" in item for item in lms.placed] == [False, True, False, True, True]
    student = Client()
    for item, (name, path) in zip(lms.placed, paths.items(), strict=True):
        form = lms.signed_form(student, link=name, custom=item["custom"], line_item=lms.url + "/1")
        assert student.post("/lti/launch/", form)["Location"] == f"{path}?lti=1"
    link = ResourceLink.objects.get(target="quiz")
    assert (link.activity_id, link.line_item_url) == (quiz.pk, f"{lms.url}/1")

    lost = lms.launch(student, link="x", custom={"target": "quiz:0"}, line_item=f"{lms.url}/2")
    assert path_of(lost) == COURSE
    assert ResourceLink.objects.get(link_id="x").line_item_url == ""


def test_an_account_is_known_by_registration_and_sub_alone(lms, course, teacher, editor):
    lms.launch(Client(), name="Contoh Siswa", email=editor.email)
    with Lms(client_id="klien-2", issuer=lms.issuer) as other:
        other.add_by_hand(course)
        other.link(course)
        other.launch(Client(), email=editor.email)
    lms.launch(Client(), name="Contoh Baru")

    first, second = User.objects.filter(lms_identity__sub="siswa").order_by("pk")
    assert editor not in (first, second)
    assert (first.name, first.email, first.contact_email) == ("Contoh Baru", "", editor.email)
    theirs, others = (user.enrolments.get().cohort for user in (first, second))
    found = teacher.get(f"/cohorts/{theirs.pk}/", {"q": editor.email})
    assert first.name in found.text
    assert teacher.get(f"/cohorts/{others.pk}/").status_code == 404

    assert refusal(lms.launch(Client(), sub="guru", roles=[OBSERVER])) == "role"
    assert teacher.get(f"/cohorts/{theirs.pk}/").status_code == 404


@pytest.mark.quick
@pytest.mark.parametrize(
    ("roles", "role"),
    [
        ([LEARNER], Role.STUDENT),
        (["Learner"], Role.STUDENT),
        ([f"{MEMBERSHIP}/Learner#Instructor"], Role.STUDENT),
        ([INSTRUCTOR, f"{MEMBERSHIP}/Instructor#TeachingAssistant"], Role.MENTOR),
        ([OBSERVER], None),
        (
            [LEARNER, "http://purl.imsglobal.org/vocab/lis/v2/institution/person#Instructor"],
            Role.STUDENT,
        ),
        (["http://purl.imsglobal.org/vocab/lis/v2/system/person#Administrator"], None),
        ([], None),
    ],
)
def test_only_roles_in_the_course_count(roles, role):
    assert role_of(roles) == role


def test_the_platforms_keys_rotate_and_are_fetched_sparingly(lms, teacher):
    def fetches():
        return sum(call.path == "/keys" for call in lms.calls)

    lms.launch(Client())
    assert fetches() == 1
    lms.use_key("second")
    assert path_of(lms.launch(Client())) == COURSE

    lms.routes["/keys"] = lambda call: Reply({"error": "down"}, 503)
    with time_machine.travel(timezone.now() + timedelta(hours=2)):
        assert path_of(lms.launch(Client())) == COURSE
    cache.clear()
    lms.use_key("first")
    client, before = Client(), fetches()
    form = lms.signed_form(client)
    reasons = [refusal(client.post("/lti/launch/", form)) for _ in range(8)]
    assert (set(reasons), fetches() - before) == ({"key_set"}, 6)


def test_a_class_that_meets_a_new_key_at_once_is_let_in_once_each(lms, teacher, monkeypatch):
    lms.use_key("second")
    cache.clear()
    browsers = [Client() for _ in range(KEY_SET_FETCHES.most + 1)]
    forms = [lms.signed_form(each, sub=f"siswa-{n}") for n, each in enumerate(browsers)]
    twin = Client()
    twin.cookies = deepcopy(browsers[0].cookies)
    # The platform gives its keys only once a launch that may not fetch them is waiting.
    fetches, is_waiting = [], threading.Event()
    monkeypatch.setattr(verification, "KEY_SET_SECONDS", 60)
    monkeypatch.setattr(verification, "time", SimpleNamespace(sleep=lambda _: is_waiting.set()))

    def keys(call):
        fetches.append(call)
        is_waiting.wait(60)
        return lms.get_jwks()

    def launch(browser, form):
        with closing(connections["default"]):
            return browser.post("/lti/launch/", form).status_code

    lms.routes["/keys"] = keys
    with ThreadPoolExecutor(len(browsers) + 1) as pool:
        early = pool.map(launch, browsers[:-1], forms)
        eventually(lambda: len(fetches) == KEY_SET_FETCHES.most)
        late = pool.map(launch, [browsers[-1], twin], [forms[-1], forms[0]])
        assert sorted([*early, *late]) == [302] * len(browsers) + [403]


def test_the_tools_keys_rotate_without_a_gap(lms, platform, client, settings):
    def published():
        return {key["kid"] for key in client.get("/lti/jwks/").json()["keys"]}

    lms.fetch_tool_keys()
    [old] = published()
    client.force_login(User.objects.create_superuser("owner@example.com"))
    page = client.post("/admin/lms/toolkey/", {"rotate": "1"}, follow=True)
    assert b"PRIVATE" not in page.content
    [new] = published() - {old}
    # The platform still has the set from before.
    assert lms.validate_token(Connector(platform).get_access_token([SCORE]), [SCORE])
    with time_machine.travel(timezone.now() + timedelta(hours=25)):
        assert (str(ToolKey.objects.signing()), published()) == (new, {old, new})
    with time_machine.travel(timezone.now() + timedelta(hours=49)):
        assert published() == {new}

    settings.SECRET_KEY = "of another site"
    assert [name.endswith(new) for name in unreadable_secrets()] == [True]
    lms.fetch_tool_keys()
    assert lms.validate_token(Connector(platform).get_access_token([SCORE]), [SCORE])
