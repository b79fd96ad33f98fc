"""Dynamic registration: a platform adds itself, with an invitation that works once."""

from typing import Any
from urllib.parse import urlsplit

from django.core.exceptions import ValidationError
from django.db import IntegrityError, transaction
from django.templatetags.static import static
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from pylti1p3.dynamic_registration import DynamicRegistration
from pylti1p3.exception import LtiServiceException

from common.rate_limit import HOUR, Limit
from courses.mail import site_url
from courses.models import School
from lms.http import CallFailed, Session, origin_of
from lms.lti.refusals import Reason, Refused
from lms.lti.services import SCOPES
from lms.models import Platform, PlatformInvitation

TRIES = Limit("lti-registration", 10, HOUR)

_TOOL = "https://purl.imsglobal.org/spec/lti-tool-configuration"
_PLATFORM = "https://purl.imsglobal.org/spec/lti-platform-configuration"
_CANVAS_HOST = "https://canvas.instructure.com/lti/account_domain"


def register(
    invitation: PlatformInvitation, configuration_url: str, token: str, framer: str
) -> Platform:
    """Add the platform, or raise `Refused` and leave the invitation unused.

    `framer` is the origin of the page that frames the registration, if one is known to.
    """
    if not TRIES.take(str(invitation.pk)):
        raise Refused(Reason.REGISTRATION, _("Too many tries. Wait for an hour."))
    row = PlatformInvitation.objects.filter(pk=invitation.pk)
    if not row.filter(used_at=None).update(used_at=timezone.now()):
        raise Refused(Reason.INVITATION)
    try:
        return _Registration(invitation, configuration_url, token, framer).register()  # type: ignore[return-value]
    except CallFailed as error:
        detail = str(error)
    except LtiServiceException as error:
        detail = _("The LMS answered with status %(status)d.") % {
            "status": error.response.status_code
        }
    except ValidationError as error:
        detail = " ".join(error.messages)
    # The library checks the platform's replies with `assert`.
    except (AssertionError, IntegrityError, KeyError, TypeError, ValueError, AttributeError):
        detail = _("The LMS’s reply is not that of an LTI 1.3 platform.")
    row.update(used_at=None)
    raise Refused(Reason.REGISTRATION, detail)


class _Registration(DynamicRegistration):
    def __init__(
        self, invitation: PlatformInvitation, configuration_url: str, token: str, framer: str
    ) -> None:
        self.invitation, self.configuration_url, self.token = invitation, configuration_url, token
        self.framer = framer
        self.client_name = School.objects.current().name or "Pandu"
        self.description = _("Answers students from the course, with citations.")

    def get_request_session(self) -> Session:
        return Session(token=self.token, seconds=10, most_bytes=2**18)

    def get_openid_configuration_endpoint(self) -> str:
        return self.configuration_url

    def get_registration_token(self) -> Any:
        return self.token or None

    def get_openid_configuration(self) -> dict[str, Any]:
        """Unlike the library, send the token here too: Canvas wants it."""
        headers = {"Authorization": f"Bearer {self.token}"} if self.token else {}
        with self.get_request_session() as session:
            response = session.get(self.configuration_url, headers=headers)
        if not response.ok:
            raise LtiServiceException("No configuration.", response)
        configuration = response.json()
        if _PLATFORM not in configuration:
            raise KeyError(_PLATFORM)
        return configuration

    def get_initiate_login_uri(self) -> str:
        return site_url(reverse("lti-login"))

    def get_target_link_uri(self) -> str:
        return site_url(reverse("lti-launch"))

    def get_redirect_uris(self) -> list[str]:
        return [self.get_target_link_uri()]

    def get_jwks_uri(self) -> str:
        return site_url(reverse("lti-jwks"))

    def get_logo_uri(self) -> str:
        return site_url(static("img/logo.svg"))

    def get_domain(self) -> str:
        return urlsplit(site_url("")).netloc

    def get_scopes(self) -> list[str]:
        return SCOPES

    def get_claims(self) -> list[str]:
        return ["iss", "sub", "name", "given_name", "family_name", "email"]

    def get_messages(self) -> list[dict[str, Any]]:
        """The placements are Canvas's names. Moodle passes over them."""
        link = {"target_link_uri": self.get_target_link_uri(), "label": self.client_name}
        placements = ["link_selection", "assignment_selection"]
        return [{"type": "LtiDeepLinkingRequest", "placements": placements, **link}]

    def lti_registration_data(self) -> dict[str, Any]:
        data = super().lti_registration_data()
        data[_TOOL]["https://canvas.instructure.com/lti/privacy_level"] = "public"
        return data

    @transaction.atomic
    def complete_registration(
        self, openid_configuration: dict[str, Any], openid_registration: dict[str, Any]
    ) -> Platform:
        platform = Platform(
            name=self.invitation.name,
            issuer=openid_configuration["issuer"],
            client_id=openid_registration["client_id"],
            login_url=openid_configuration["authorization_endpoint"],
            token_url=openid_configuration["token_endpoint"],
            key_set_url=openid_configuration["jwks_uri"],
            token_audience=openid_configuration.get("authorization_server") or "",
            site_url=self._site_of(openid_configuration),
        )
        platform.full_clean(exclude=["key_set", "key_set_fetched_at"])
        platform.save()
        platform.courses.set(self.invitation.courses.all())
        tool = openid_registration[_TOOL]
        if deployment_id := tool.get("deployment_id") or openid_registration.get("deployment_id"):
            platform.deployments.create(deployment_id=str(deployment_id)[:255])
        return platform

    def _site_of(self, configuration: dict[str, Any]) -> str:
        """Where people open the LMS. Hosted Canvas serves every site's configuration elsewhere."""
        about, scheme = configuration[_PLATFORM] or {}, urlsplit(self.configuration_url).scheme
        named = origin_of(f"{scheme}://{about.get(_CANVAS_HOST) or ''}")
        return self.framer or named or origin_of(self.configuration_url)
