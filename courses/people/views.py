"""The pages that need no account: join a cohort, ask for a reset link, and set a password."""

from http import HTTPStatus

from allauth.account.adapter import get_adapter
from django.contrib import messages
from django.contrib.auth import login
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_http_methods

from courses import rate_limits
from courses.access import NotAvailable
from courses.mail import can_send_mail
from courses.models import JoinLink, User
from courses.people import join_links, passwords
from courses.people.forms import PasswordForm, ResetForm, SignUpForm

form_page = require_http_methods(["GET", "HEAD", "POST"])


@form_page
@never_cache
@sensitive_post_parameters()
def join_page(request: HttpRequest, code: str) -> HttpResponse:
    link = _find_link(code)
    form = SignUpForm(request.POST if request.method == "POST" else None)
    if form.is_bound:
        if not rate_limits.allow_network(request, rate_limits.JOINS):
            return _rate_limited(request)
        try:
            if _join(request, link, form):
                return _welcome(request, link)
        except join_links.JoinRefused:
            link = _find_link(code)
    found = join_links.join_obstacle(link, request.user if isinstance(request.user, User) else None)
    context = {"cohort": link.cohort, "course": link.cohort.course, "form": form, "obstacle": found}
    if found is None:
        return render(request, "people/join.html", context)
    status = HTTPStatus.OK if found is join_links.JoinObstacle.ALREADY_IN else HTTPStatus.GONE
    return render(request, "people/join_closed.html", context, status=status)


@form_page
@never_cache
def reset_page(request: HttpRequest) -> HttpResponse:
    """Mail a reset link. The page is the same whether or not the address has an account."""
    form = ResetForm(request.POST if request.method == "POST" else None)
    if not (can_send_mail() and form.is_valid()):
        return render(request, "people/reset.html", {"form": form, "can_mail": can_send_mail()})
    email = form.cleaned_data["email"]
    if not (
        rate_limits.allow_network(request, rate_limits.RESETS)
        and rate_limits.RESET_MAILS.take(email)
    ):
        return _rate_limited(request)
    if person := User.objects.filter(email=email).first():
        passwords.mail_reset_link(person)
    return render(request, "people/reset_sent.html", {"email": email})


@form_page
@never_cache
@sensitive_post_parameters()
def password_page(request: HttpRequest, token: str) -> HttpResponse:
    """Set a password. A GET doesn't use up the link: mail filters and chat apps open links too."""
    form = PasswordForm(request.POST if request.method == "POST" else None)
    if form.is_bound and not rate_limits.allow_network(request, rate_limits.NEW_PASSWORDS):
        return _rate_limited(request)
    if form.is_valid() and (person := passwords.redeem_link(token, form.cleaned_data["password"])):
        login(request, person)
        messages.success(request, _("Your password is saved, and you are signed in."))
        return redirect("home")
    if (link := passwords.read_password_link(token)) is None:
        return render(request, "people/link_spent.html", status=HTTPStatus.GONE)
    return render(request, "people/password.html", {"form": form, "person": link.person})


def _rate_limited(request: HttpRequest) -> HttpResponse:
    return render(request, "429.html", status=HTTPStatus.TOO_MANY_REQUESTS)


def _find_link(code: str) -> JoinLink:
    if link := JoinLink.objects.select_related("cohort__course").filter(code=code).first():
        return link
    raise NotAvailable(_("This link is incomplete or was withdrawn. Ask for a new one."))


def _join(request: HttpRequest, link: JoinLink, form: SignUpForm) -> bool:
    if isinstance(request.user, User):
        join_links.join(link, request.user)
        return True
    if not form.is_valid():
        return False
    email, name, password = (form.cleaned_data[key] for key in ("email", "name", "password"))
    if user := join_links.sign_up_and_join(link, email, name, password):
        login(request, user)
    elif user := _authenticate(request, form):
        login(request, user)
        join_links.join(link, user)
    return user is not None


def _authenticate(request: HttpRequest, form: SignUpForm) -> User | None:
    """Sign in someone who already has an account, or tapped twice, within the sign-in limits."""
    credentials = {key: form.cleaned_data[key] for key in ("email", "password")}
    try:
        user = get_adapter().authenticate(request, **credentials)
    except ValidationError as refusal:
        form.add_error(None, refusal)
        return None
    if user and user.is_active:
        return user
    form.add_error("email", _("This address already has an account. Sign in to join with it."))
    return None


def _welcome(request: HttpRequest, link: JoinLink) -> HttpResponse:
    course = link.cohort.course
    if course.is_published:
        messages.success(request, _("Welcome! You have joined the course."))
        return redirect(course)
    messages.success(request, _("You have joined. The course will appear here when it opens."))
    return redirect("home")
