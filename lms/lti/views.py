"""The tool's addresses, and the two pages where a teacher links a course and places its parts."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_GET, require_http_methods, require_safe

from courses.models import Cohort, Enrolment, Role
from courses.people.enrolments import remove_enrolment
from courses.views import request_user
from lms.http import origin_of
from lms.lti import registration
from lms.lti.contexts import find_context, link_context, record_launch
from lms.lti.cookies import allow_framing, keep_framing, marked, set_policy
from lms.lti.forms import LinkForm, PlacementForm
from lms.lti.messages import DeepLinking, Message
from lms.lti.people import account_for, role_of, set_role
from lms.lti.refusals import Reason, Refused
from lms.lti.sessions import CONTEXT_KEY, refusal_page, start_session
from lms.lti.targets import deep_link_token, find_placement
from lms.lti.verification import LOGIN_LASTS, Login, verify
from lms.models import Deployment, LinkedContext, PlatformInvitation, Target, ToolKey

View = Callable[[HttpRequest], HttpResponse]

CHOICE_SECONDS = 3600
_PROBE = "probe"
_PENDING_KEY, _DEEP_LINKING_KEY = "lti_pending", "lti_deep_linking"
_LOGIN_FIELDS = ("iss", "client_id", "login_hint", "lti_message_hint")


def _tool_page(view: View) -> View:
    @wraps(view)
    def page(request: Any) -> HttpResponse:
        try:
            return view(request)
        except Refused as refusal:
            # Or its frame would stay blank. The page holds no secret, and does nothing.
            if not request.frame_origins and refusal.reason != Reason.ENDED:
                allow_framing(request, ["*"])
            return refusal_page(request, refusal)

    return never_cache(require_http_methods(["GET", "POST"])(page))


@require_safe
def key_set(request: HttpRequest) -> HttpResponse:
    return JsonResponse({"keys": [key.jwk for key in ToolKey.objects.published()]})


@csrf_exempt
@_tool_page
def login(request: HttpRequest) -> HttpResponse:
    asked = request.POST if request.method == "POST" else request.GET
    begun = Login.begin(asked)
    allow_framing(request, [begun.platform.origin])
    if not begun.platform.is_active:
        raise Refused(Reason.UNKNOWN_PLATFORM)
    if _may_be_framed(request) and _PROBE not in request.COOKIES:
        return _try_cookies(request, {name: asked[name] for name in _LOGIN_FIELDS if name in asked})
    response = redirect(begun.request_url(asked))
    response.set_cookie(begun.cookie, "1", LOGIN_LASTS, path=reverse("lti-launch"), httponly=True)
    return response


def _may_be_framed(request: HttpRequest) -> bool:
    is_browser = "text/html" in request.headers.get("Accept", "")
    return is_browser and request.headers.get("Sec-Fetch-Dest") != "document"


def _try_cookies(request: HttpRequest, asked: dict[str, Any]) -> HttpResponse:
    """Learn whether the frame keeps cookies, before the login: Moodle's can be used only once."""
    again = reverse("lti-login", query=asked)
    if _PROBE in request.GET:
        return render(request, "lms/new_window.html", {"address": again})
    response = redirect(f"{again}&{_PROBE}=1")
    response.set_cookie(_PROBE, "1", LOGIN_LASTS, path=reverse("lti-login"), httponly=True)
    return response


@csrf_exempt
@sensitive_post_parameters()
@_tool_page
def launch(request: HttpRequest) -> HttpResponse:
    begun = Login.from_state(request.POST.get("state", ""))
    allow_framing(request, [begun.platform.origin])
    if error := request.POST.get("error"):
        raise Refused(Reason.MALFORMED, error[:100])
    deployment, message = verify(begun, request.POST.get("id_token", ""), request.COOKIES)
    allow_framing(request, [begun.platform.origin, origin_of(message.return_url)])
    if context := find_context(deployment, message):
        response = _enter(request, context, message)
    else:
        response = _ask_for_course(request, deployment, message)
    keep_framing(request, response)
    response.delete_cookie(begun.cookie, path=request.path)
    return response


def _enter(request: HttpRequest, context: LinkedContext, message: Message) -> HttpResponse:
    if not LinkedContext.objects.allowed().contains(context):
        raise Refused(Reason.NO_COURSE)
    if (role := role_of(message.roles)) is None:
        _end_teaching(context, message)
        raise Refused(Reason.ROLE)
    if message.deep_linking and role != Role.MENTOR:
        raise Refused(Reason.NOT_TEACHER)
    user = account_for(context.platform, message.sub, message.full_name, message.email)
    if user.is_superuser or not user.is_active:
        raise Refused(Reason.ACCOUNT)
    set_role(user, context.cohort, role)
    course = context.cohort.course
    placement = find_placement(course, message.custom.target or Target.COURSE)
    record_launch(context, message, placement, user)
    start_session(request, user, context)
    if message.deep_linking:
        request.session[_DEEP_LINKING_KEY] = message.deep_linking.model_dump()
        return redirect("lti-place")
    if placement is None:
        messages.warning(request, _("What this link led to is no longer in the course."))
    return redirect(marked(placement.path if placement else course.get_absolute_url()))


def _end_teaching(context: LinkedContext, message: Message) -> None:
    """A teacher who is now only an observer must not read on in an earlier session."""
    theirs = Enrolment.objects.filter(cohort=context.cohort, user__lms_identity__sub=message.sub)
    for enrolment in theirs.filter(role=Role.MENTOR):
        remove_enrolment(enrolment)


def _ask_for_course(request: HttpRequest, deployment: Deployment, message: Message) -> HttpResponse:
    if (role := role_of(message.roles)) != Role.MENTOR:
        raise Refused(Reason.NOT_LINKED if role else Reason.ROLE)
    if not deployment.platform.courses.exists():
        raise Refused(Reason.NO_COURSE)
    request.session.flush()
    request.session[_PENDING_KEY] = [deployment.pk, message.model_dump(by_alias=True)]
    request.session.set_expiry(CHOICE_SECONDS)
    return redirect("lti-link")


@_tool_page
def link_page(request: HttpRequest) -> HttpResponse:
    pk, claims = request.session.get(_PENDING_KEY, (None, None))
    deployments = Deployment.objects.filter(is_allowed=True, platform__is_active=True)
    if (deployment := deployments.filter(pk=pk).first()) is None:
        raise Refused(Reason.ENDED)
    message = Message.model_validate(claims)
    # A copied course has a new id, but its links still name the course that they were made for.
    form = LinkForm(deployment.platform, request.POST or None, message.custom.course)
    if form.is_valid():
        context = link_context(deployment, message, form.cleaned_data["course"])
        return _enter(request, context, message)
    return render(request, "lms/link.html", {"form": form, "title": message.context.title})


@_tool_page
def place_page(request: HttpRequest) -> HttpResponse:
    if not (request.user.is_authenticated and _DEEP_LINKING_KEY in request.session):
        raise Refused(Reason.ENDED)
    taught = LinkedContext.objects.filter(
        cohort__in=Cohort.objects.taught_by(request_user(request))
    )
    if (context := taught.filter(pk=request.session[CONTEXT_KEY]).first()) is None:
        raise Refused(Reason.NOT_TEACHER)
    asked = DeepLinking.model_validate(request.session[_DEEP_LINKING_KEY])
    if not (origin := origin_of(asked.deep_link_return_url)):
        raise Refused(Reason.MALFORMED, "deep_link_return_url")
    form = PlacementForm(context.cohort.course, request.POST or None, asked.accept_multiple)
    if not form.is_valid():
        return render(request, "lms/place.html", {"form": form, "course": context.cohort.course})
    token = deep_link_token(context, asked, form.cleaned_data["targets"])
    values = {"address": asked.deep_link_return_url, "token": token}
    response = render(request, "lms/placed.html", values)
    set_policy(response, "form-action", [origin, context.platform.origin])
    return response


@require_GET
@_tool_page
def register(request: HttpRequest) -> HttpResponse:
    invitation = PlatformInvitation.objects.find(request.GET.get("invitation", ""))
    if invitation is None:
        raise Refused(Reason.INVITATION)
    configuration_url = request.GET.get("openid_configuration", "")
    allow_framing(request, [])  # until the platform is known, a refusal shows in any frame
    if not invitation.is_open:
        raise Refused(Reason.INVITATION)
    if not configuration_url:
        return render(request, "lms/invitation.html")
    is_framed = request.headers.get("Sec-Fetch-Dest") == "iframe"
    framer = origin_of(request.headers.get("Referer", "")) if is_framed else ""
    token = request.GET.get("registration_token", "")
    platform = registration.register(invitation, configuration_url, token, framer)
    allow_framing(request, [platform.origin])
    response = render(request, "lms/registered.html")
    # A platform that opened a window for this waits for a message from it.
    response["Cross-Origin-Opener-Policy"] = "unsafe-none"
    return response
