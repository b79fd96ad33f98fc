import pytest
from django.test import Client
from django.utils import timezone

from courses.models import User
from lms.lti.services import SCOPES
from lms.models import Platform, PlatformInvitation
from tests.lms.platform import REGISTRATION_TOKEN
from tests.lms.test_launch import COURSE, framers, path_of, refusal


def test_an_invitation_registers_one_platform(lms, course, client):
    def register(address, token=REGISTRATION_TOKEN, page="configuration"):
        asked = f"&openid_configuration={lms.url}/{page}&registration_token={token}"
        return Client().get(address + asked)

    client.force_login(User.objects.create_superuser("owner@example.com"))
    form = {"name": "Kampus Contoh", "courses": [course.pk]}
    page = client.post("/admin/lms/platforminvitation/add/", form, follow=True)
    address = PlatformInvitation.objects.get().path
    assert address in page.text

    assert refusal(register(f"{address}x")) == "invitation"
    assert Client().get(address).status_code == 200
    assert lms.calls == []
    assert refusal(register(address, token="salah")) == "registration"
    assert refusal(register(address, page="keys")) == "registration"
    assert not Platform.objects.exists()

    done = register(address)
    assert (done.status_code, framers(done)) == (200, lms.url)
    assert refusal(register(address)) == "invitation"
    [tool] = lms.registered
    assert tool["scope"].split() == SCOPES
    assert Platform.objects.get().deployments.get().deployment_id == "1"
    lms.link(course)
    assert path_of(lms.launch(Client())) == COURSE

    late = PlatformInvitation.objects.create(name="Lama", expires_at=timezone.now())
    assert refusal(register(late.path)) == "invitation"


def test_the_owner_adds_a_platform_by_hand(lms, course, client):
    client.force_login(User.objects.create_superuser("owner@example.com"))
    form = {
        "name": "Kampus Contoh",
        "is_active": "on",
        "courses": [course.pk],
        "issuer": lms.issuer,
        "client_id": lms.client_id,
        "login_url": f"{lms.url}/auth",
        "token_url": f"{lms.url}/token",
        "key_set_url": "file:///keys",
        "deployments-TOTAL_FORMS": 0,
        "deployments-INITIAL_FORMS": 0,
    }
    page = client.post("/admin/lms/platform/add/", form)
    assert list(page.context["adminform"].form.errors) == ["key_set_url"]
    client.post("/admin/lms/platform/add/", form | {"key_set_url": f"{lms.url}/keys"})

    lms.link(course)
    assert path_of(lms.launch(Client())) == COURSE


@pytest.mark.parametrize("is_named", [True, False])
def test_a_site_whose_configuration_is_on_a_shared_host_may_frame(lms, course, is_named):
    """Hosted Canvas serves it from the issuer. Only newer versions name the campus's own host."""
    campus, usual = "http://kampus.example", lms.routes["/configuration"]
    framed = {} if is_named else {"Referer": f"{campus}/", "Sec-Fetch-Dest": "iframe"}
    about = {"https://canvas.instructure.com/lti/account_domain": "kampus.example"}
    named = {"https://purl.imsglobal.org/spec/lti-platform-configuration": about}
    address = PlatformInvitation.objects.create(name="Kampus Contoh").path
    address += f"&openid_configuration={lms.url}/configuration&registration_token="

    failed = Client().get(f"{address}salah", headers=framed)
    if is_named:
        lms.routes["/configuration"] = lambda call: usual(call) | named
    done = Client().get(address + REGISTRATION_TOKEN, headers=framed)
    no_cookies = Client().get(f"{lms.login_url()}&probe=1", headers={"Accept": "text/html"})

    assert no_cookies.context["address"].startswith("/lti/login/")
    assert (framers(done), framers(no_cookies)) == (campus, campus)
    assert (refusal(failed), framers(failed)) == ("registration", "*")
