"""An LMS on a local port. Its LTI is `lti1p3platform`'s, and only registration is written here.

Add a service by putting a function into `routes`. It gets a `Call`, and returns JSON's value, a
page's text, or a `Reply`.
"""

import json
import threading
from dataclasses import dataclass, field
from functools import cache
from html import escape
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from types import SimpleNamespace
from urllib.parse import parse_qsl, urlsplit
from uuid import uuid4

import jwt
import requests
from bs4 import BeautifulSoup
from django.test import Client
from lti1p3platform.ltiplatform import LTI1P3PlatformConfAbstract
from lti1p3platform.message_launch import LTIAdvantageMessageLaunchAbstract
from lti1p3platform.oidc_login import OIDCLoginAbstract
from lti1p3platform.registration import Registration
from pylti1p3.dynamic_registration import generate_key_pair

from courses.mail import site_url
from lms.models import Platform

MEMBERSHIP = "http://purl.imsglobal.org/vocab/lis/v2/membership"
LEARNER, INSTRUCTOR, OBSERVER = (f"{MEMBERSHIP}#{r}" for r in ("Learner", "Instructor", "Mentor"))
TOOL = "https://purl.imsglobal.org/spec/lti-tool-configuration"
REGISTRATION_TOKEN = "sekali-pakai"


@cache
def key_pair(name):
    return generate_key_pair(2048)


@dataclass
class Visit:
    """Who taps which link."""

    sub: str = "siswa"
    roles: tuple = (LEARNER,)
    name: str | None = None
    email: str | None = None
    context: str = "kelas-a"
    link: str = "link-1"
    custom: dict = field(default_factory=dict)
    line_item: str | None = None
    is_deep_linking: bool = False
    # These replace the platform's own claims, or sign in its place.
    claims: dict = field(default_factory=dict)
    forged_with: str | None = None


@dataclass
class Call:
    method: str
    path: str
    query: dict
    headers: object
    body: bytes

    @property
    def form(self):
        return dict(parse_qsl(self.body.decode()))


@dataclass
class Reply:
    body: object = ""
    status: int = 200
    headers: dict = field(default_factory=dict)


class _Login(OIDCLoginAbstract):
    def set_lti_message_hint(self, hint):
        self._lti_message_hint = hint

    def get_redirect(self, url):
        return url


class _Launch(LTIAdvantageMessageLaunchAbstract):
    def render_launch_form(self, launch_data):
        return launch_data


class Lms(LTI1P3PlatformConfAbstract):
    def init_platform_config(self, client_id="klien-1", issuer=None):
        self.server = ThreadingHTTPServer(("127.0.0.1", 0), _Handler)
        self.server.lms = self
        self.url = f"http://127.0.0.1:{self.server.server_port}"
        self.client_id, self.issuer = client_id, issuer or self.url
        self.calls, self.visits, self.placed, self.registered = [], {}, [], []
        self._registration = Registration().set_iss(self.issuer).set_client_id(client_id)
        self._registration.set_deployment_id("1")
        self.use_key("first")
        self.routes = {
            "/auth": self._authenticate,
            "/configuration": self._configuration,
            "/course": lambda call: self._course_page(call.query["login"]),
            "/keys": lambda call: self.get_jwks(),
            "/placed": self._take_links,
            "/register": self._register,
            "/token": lambda call: self.get_access_token(call.form),
        }

    def get_registration_by_params(self):
        return self._registration

    def __enter__(self):
        threading.Thread(target=self.server.serve_forever, args=[0.01], daemon=True).start()
        return self

    def __exit__(self, *error):
        self.server.shutdown()
        self.server.server_close()

    def use_key(self, name):
        private, public = key_pair(name)
        self._registration.set_platform_private_key(private).set_platform_public_key(public)

    def fetch_tool_keys(self):
        self._registration.set_tool_key_set(Client().get("/lti/jwks/").json())

    def add_by_hand(self, *courses):
        platform = Platform.objects.create(
            name="Kampus Contoh",
            issuer=self.issuer,
            client_id=self.client_id,
            login_url=f"{self.url}/auth",
            token_url=f"{self.url}/token",
            key_set_url=f"{self.url}/keys",
            site_url=self.url,
        )
        platform.courses.set(courses)
        platform.deployments.create(deployment_id="1")
        return platform

    def login_url(self, **visit):
        """Where a tap on a link leads. As in Moodle, it can be authenticated only once."""
        tool = self._registration.set_oidc_login_url(site_url("/lti/login/"))
        tool.set_launch_url(site_url("/lti/launch/")).set_deeplink_launch_url(tool.get_launch_url())
        login = _Login(None, self)
        login.set_lti_message_hint(hint := uuid4().hex)
        self.visits[hint] = Visit(**visit)
        return login.initiate_login(self.visits[hint].sub)

    def signed_form(self, client, **visit):
        """Log in at the tool, and give the form that the platform then has a browser post."""
        asked = client.get(self.login_url(**visit))
        page = BeautifulSoup(requests.get(asked["Location"], timeout=60).text, "lxml")
        return {each["name"]: each["value"] for each in page("input")}

    def launch(self, client, **visit):
        return client.post("/lti/launch/", self.signed_form(client, **visit), follow=True)

    def link(self, course, **visit):
        """A teacher's first launch. Gives their client."""
        client = Client()
        self.launch(client, **{"sub": "guru", "roles": [INSTRUCTOR], **visit})
        assert client.post("/lti/link/", {"course": course.slug}).status_code == 302
        return client

    def _authenticate(self, call):
        visit = self.visits.pop(call.query["lti_message_hint"])
        launch = _Launch(SimpleNamespace(get_data=call.query), self)
        launch.set_user_data(visit.sub, list(visit.roles), visit.name, visit.email)
        launch.set_launch_context_claim(visit.context, context_title="Pemasaran Digital A")
        launch.set_custom_parameters_claim(visit.custom)
        launch.set_ags(f"{self.url}/{visit.context}/lineitems", visit.line_item)
        launch.set_nrps(f"{self.url}/{visit.context}/members")
        if visit.is_deep_linking:
            launch.set_dl(f"{self.url}/placed", extra_data={"form": 7})
        else:
            launch.set_resource_link_claim(visit.link)
        signed = launch.lti_launch()
        token = signed["id_token"]
        if visit.claims or visit.forged_with:
            claims = jwt.decode(token, options={"verify_signature": False}) | visit.claims
            key = visit.forged_with and key_pair(visit.forged_with)[0]
            key = key or self._registration.get_platform_private_key()
            token = Registration.encode_and_sign(claims, key, jwt.get_unverified_header(token))
        return (
            f'<form method="post" action="{signed["launch_url"]}">'
            f'<input type="hidden" name="state" value="{signed["state"]}">'
            f'<input type="hidden" name="id_token" value="{token}">'
            "</form><script>document.forms[0].submit()</script>"
        )

    def _course_page(self, address):
        return (
            '<!doctype html><meta name="viewport" content="width=device-width">'
            f'<body style="margin:0"><iframe src="{escape(address)}"'
            ' style="border:0;width:100%;height:98vh"></iframe>'
        )

    def _take_links(self, call):
        self.placed += self.validate_deeplinking_resp(call.form)
        return "<p>Placed</p>"

    def _configuration(self, call):
        # As Canvas does.
        if call.headers["Authorization"] != f"Bearer {REGISTRATION_TOKEN}":
            return Reply({}, 401)
        return {
            "issuer": self.issuer,
            "authorization_endpoint": f"{self.url}/auth",
            "token_endpoint": f"{self.url}/token",
            "jwks_uri": f"{self.url}/keys",
            "registration_endpoint": f"{self.url}/register",
            "https://purl.imsglobal.org/spec/lti-platform-configuration": {},
        }

    def _register(self, call):
        tool = json.loads(call.body)
        # As Moodle does.
        is_whole = tool[TOOL]["domain"] == urlsplit(tool[TOOL]["target_link_uri"]).netloc
        if call.headers["Authorization"] != f"Bearer {REGISTRATION_TOKEN}" or not is_whole:
            return Reply({}, 400)
        self.registered.append(tool)
        return tool | {"client_id": self.client_id, TOOL: tool[TOOL] | {"deployment_id": "1"}}


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        address = urlsplit(self.path)
        body = self.rfile.read(int(self.headers["Content-Length"] or 0))
        call = Call(self.command, address.path, dict(parse_qsl(address.query)), self.headers, body)
        self.server.lms.calls.append(call)
        reply = self.server.lms.routes.get(call.path, lambda call: Reply("", 404))(call)
        reply = reply if isinstance(reply, Reply) else Reply(reply)
        is_page = isinstance(reply.body, str)
        content = (reply.body if is_page else json.dumps(reply.body)).encode()
        self.send_response(reply.status)
        kind = "text/html; charset=utf-8" if is_page else "application/json"
        for name, value in ({"Content-Type": kind} | reply.headers).items():
            self.send_header(name, value)
        self.send_header("Content-Length", str(len(content)))
        self.end_headers()
        self.wfile.write(content)

    do_POST = do_PUT = do_GET

    def log_message(self, *args):
        pass
