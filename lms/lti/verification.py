"""The login and the check of a launch.

The library's own check allows no skew, takes a launch twice and has one error for every fault. So
PyJWT checks the token, and the library what the message must hold.
"""

import secrets
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from datetime import timedelta
from typing import Any, Self
from urllib.parse import urlencode

import jwt
from django.core import signing
from django.core.cache import cache
from django.urls import reverse
from django.utils import timezone
from pydantic import ValidationError
from pylti1p3.exception import LtiException
from pylti1p3.message_validators import DeepLinkMessageValidator, ResourceMessageValidator

from common.connections import release_connection
from common.rate_limit import MINUTE, Limit
from courses.mail import site_url
from lms.http import CONNECT_SECONDS, CallFailed, Session
from lms.lti.messages import DEEP_LINKING, Message
from lms.lti.refusals import Reason, Refused
from lms.models import Deployment, Platform, SpentNonce
from text.clean import clean

SKEW = timedelta(minutes=1)
LOGIN_LASTS = timedelta(minutes=10)
KEY_SET_LASTS = timedelta(hours=1)
KEY_SET_FETCHES = Limit("lti-key-set", 6, MINUTE)
MOST_KEY_SET_BYTES, KEY_SET_SECONDS = 2**18, 5

_SALT = "lms.lti.state"
_FETCHING = "lti-key-set-fetching:%d"
_REASONS: dict[type[Exception], Reason] = {
    jwt.ExpiredSignatureError: Reason.EXPIRED,
    jwt.ImmatureSignatureError: Reason.CLOCK,
    jwt.InvalidAudienceError: Reason.AUDIENCE,
    jwt.InvalidIssuerError: Reason.UNKNOWN_PLATFORM,
    jwt.InvalidSignatureError: Reason.SIGNATURE,
    jwt.InvalidAlgorithmError: Reason.SIGNATURE,
}


@dataclass(frozen=True)
class Login:
    """A login under way. It travels signed in `state`, and a cookie ties it to its browser."""

    platform: Platform
    nonce: str

    @classmethod
    def begin(cls, asked: Mapping[str, Any]) -> Self:
        """The platform may be switched off: its frame must still be told so."""
        platforms = Platform.objects.filter(issuer=clean(asked.get("iss", "")))
        if client_id := asked.get("client_id"):
            platforms = platforms.filter(client_id=clean(client_id))
        if len(found := platforms.filter(is_active=True)[:2] or platforms[:2]) != 1:
            raise Refused(Reason.UNKNOWN_PLATFORM)
        return cls(found[0], secrets.token_hex(16))

    @classmethod
    def from_state(cls, state: str) -> Self:
        try:
            pk, nonce = signing.loads(state, salt=_SALT, max_age=LOGIN_LASTS)
        except signing.SignatureExpired:
            raise Refused(Reason.EXPIRED) from None
        except signing.BadSignature:
            raise Refused(Reason.MALFORMED) from None
        if (platform := Platform.objects.filter(is_active=True, pk=pk).first()) is None:
            raise Refused(Reason.UNKNOWN_PLATFORM)
        return cls(platform, nonce)

    @property
    def cookie(self) -> str:
        return f"state_{self.nonce}"

    def request_url(self, asked: Mapping[str, Any]) -> str:
        """Where the platform authenticates the person, and from where it posts the launch."""
        query = {
            "scope": "openid",
            "response_type": "id_token",
            "response_mode": "form_post",
            "prompt": "none",
            "client_id": self.platform.client_id,
            "redirect_uri": site_url(reverse("lti-launch")),
            "state": signing.dumps([self.platform.pk, self.nonce], salt=_SALT),
            "nonce": self.nonce,
        }
        query |= {name: asked[name] for name in ("login_hint", "lti_message_hint") if name in asked}
        url = self.platform.login_url
        return f"{url}{'&' if '?' in url else '?'}{urlencode(query)}"


def verify(login: Login, token: str, cookies: Mapping[str, str]) -> tuple[Deployment, Message]:
    """Check a launch and spend it, or raise `Refused`."""
    claims = _decode(login.platform, token)
    if claims["nonce"] != login.nonce:
        raise Refused(Reason.REPLAYED)
    if login.cookie not in cookies:
        was_used = SpentNonce.objects.filter(pk=login.nonce).exists()
        raise Refused(Reason.REPLAYED if was_used else Reason.BROWSER)
    SpentNonce.objects.filter(spent_at__lt=timezone.now() - 2 * LOGIN_LASTS).delete()
    if not SpentNonce.objects.get_or_create(pk=login.nonce)[1]:
        raise Refused(Reason.REPLAYED)
    message = _read(claims)
    return _deployment(login.platform, message.deployment_id), message


def _decode(platform: Platform, token: str) -> dict[str, Any]:
    try:
        claims = jwt.decode(
            token,
            _public_key(platform, jwt.get_unverified_header(token).get("kid")),
            algorithms=["RS256"],
            audience=platform.client_id,
            issuer=platform.issuer,
            leeway=SKEW,
            options={"require": ["exp", "iat", "nonce"]},
        )
    except jwt.PyJWTError as error:
        raise Refused(_REASONS.get(type(error), Reason.MALFORMED)) from None
    has_others = isinstance(claims["aud"], list) and len(claims["aud"]) > 1
    if (has_others or claims.get("azp")) and claims.get("azp") != platform.client_id:
        raise Refused(Reason.AUDIENCE)
    return claims


def _public_key(platform: Platform, kid: str | None) -> Any:
    """Find a key, and fetch the set again if it is old or lacks it. A stale key beats an outage."""
    key, fetched_at = _find_key(platform.key_set, kid), platform.key_set_fetched_at
    is_fresh = fetched_at and fetched_at > timezone.now() - KEY_SET_LASTS
    if not (key and is_fresh) and KEY_SET_FETCHES.take(str(platform.pk)):
        with suppress(CallFailed, ValueError, jwt.PyJWTError), _fetching(platform):
            if (key := _find_key(_fetch_key_set(platform), kid)) is None:
                raise Refused(Reason.SIGNATURE)
    if (key := key or _find_key(_awaited_key_set(platform), kid)) is None:
        raise Refused(Reason.KEY_SET)
    return key


@contextmanager
def _fetching(platform: Platform) -> Iterator[None]:
    cache.set(_FETCHING % platform.pk, True, CONNECT_SECONDS + KEY_SET_SECONDS)
    try:
        yield
    finally:
        cache.delete(_FETCHING % platform.pk)


def _awaited_key_set(platform: Platform) -> dict[str, Any]:
    """The stored set, after any fetch under way. A class meets a new key all at once."""
    release_connection()
    while cache.get(_FETCHING % platform.pk):
        time.sleep(0.1)
    stored = Platform.objects.filter(pk=platform.pk).values_list("key_set", flat=True)
    return stored.first() or {}


def _find_key(key_set: dict[str, Any], kid: str | None) -> Any:
    keys = jwt.PyJWKSet.from_dict(key_set).keys if key_set else []
    return next((key.key for key in keys if key.key_id == kid and key.key_type == "RSA"), None)


def _fetch_key_set(platform: Platform) -> dict[str, Any]:
    with Session(seconds=KEY_SET_SECONDS, most_bytes=MOST_KEY_SET_BYTES) as session:
        key_set = session.get(platform.key_set_url).json()
    if not isinstance(key_set, dict):
        raise ValueError("not a key set")
    jwt.PyJWKSet.from_dict(key_set)  # or an error's JSON would replace the keys
    row = Platform.objects.filter(pk=platform.pk)
    row.update(key_set=key_set, key_set_fetched_at=timezone.now())
    return key_set


def _read(claims: dict[str, Any]) -> Message:
    validator = DeepLinkMessageValidator()
    if not validator.can_validate(claims):
        claims.pop(DEEP_LINKING, None)
        validator = ResourceMessageValidator()  # type: ignore[assignment]
    try:
        message = Message.model_validate(claims)
        if validator.can_validate(claims) and validator.validate(claims):
            return message
    except ValidationError as error:
        names = (str(fault["loc"][0]).rpartition("/")[2] for fault in error.errors())
        raise Refused(Reason.MALFORMED, ", ".join(names)) from None
    except (LtiException, AttributeError) as error:
        raise Refused(Reason.MALFORMED, str(error)) from None
    raise Refused(Reason.MALFORMED, "message_type")


def _deployment(platform: Platform, deployment_id: str) -> Deployment:
    """Some platforms name theirs only in a launch. Any later one waits for the owner."""
    deployment, _is_new = platform.deployments.get_or_create(
        deployment_id=deployment_id,
        defaults={"is_allowed": not platform.deployments.exists()},
    )
    if not deployment.is_allowed:
        raise Refused(Reason.DEPLOYMENT, deployment_id)
    return deployment
