"""Admin actions that mail or show the links that set a password."""

from collections.abc import Sequence
from typing import Any

from django.contrib import admin, messages
from django.contrib.admin.models import CHANGE, LogEntry
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.template.response import TemplateResponse
from django.utils.translation import gettext_lazy as _

from courses import rate_limits
from courses.mail import can_send_mail
from courses.models import Enrolment, User
from courses.people import passwords
from courses.people.enrolments import invite
from courses.views import request_user
from formats.tables.csv_download import csv_response


class LinkActions:
    """Password link actions for an admin of users or of enrolments."""

    change_form_outer_before_template = "people/admin/link_tools.html"

    def has_mail_permission(self, request: HttpRequest) -> bool:
        return can_send_mail()

    def render_change_form(
        self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any
    ) -> Any:
        if (row := context["original"]) and (person := _person_of(row)).email:
            context["person"], context["can_mail"] = person, can_send_mail()
            context["may_copy"] = passwords.may_copy_link(request_user(request), person)
        return super().render_change_form(request, context, *args, **kwargs)  # type: ignore[misc]

    @admin.action(description=_("E-mail an invitation or reset link"), permissions=["mail"])
    def mail_links(self: Any, request: HttpRequest, rows: QuerySet[Any]) -> None:
        sent, skipped = 0, []
        for person, row in _by_person(rows).items():
            if person.is_active and person.email and rate_limits.STAFF_MAILS.take(person.email):
                _mail_link(person, row)
                self.log_change(request, row, str(_("E-mailed a link.")))
                sent += 1
            else:
                skipped.append(person.email or person.display_name)
        if sent:
            messages.success(request, _("E-mails on their way: %(count)d.") % {"count": sent})
        if skipped:
            text = _(
                "Not sent to %(who)s: the account is off, has no address, "
                "or had five links in the last hour."
            )
            messages.warning(request, text % {"who": _short_list(skipped)})

    @admin.action(description=_("Copy invitation or reset links"), permissions=["change"])
    def copy_links(self: Any, request: HttpRequest, rows: QuerySet[Any]) -> HttpResponse:
        staff, chosen = request_user(request), _by_person(rows)
        copied = passwords.copied_links(staff, chosen)
        links = [(p.name, p.email, link, passwords.days_valid(p)) for p, link in copied.items()]
        refused = [person for person in chosen if person not in copied]
        logged: Any = [chosen[person] for person in copied]
        note = str(_("Copied a link that sets the password."))
        LogEntry.objects.log_actions(staff.pk, logged, CHANGE, note)
        if "download" in request.POST:
            heading = [_("name"), _("e-mail address"), _("link"), _("days valid")]
            return csv_response("links.csv", [heading, *links])
        context = {"links": links, "refused": refused, "can_mail": can_send_mail()}
        return action_page(self, request, "links", _("Invitation and reset links"), context)


def action_page(
    model_admin: Any, request: HttpRequest, template: str, title: Any, context: dict[str, Any]
) -> HttpResponse:
    """A page whose form can post the same action, on the same rows, again."""
    names = ("action", "select_across", "_selected_action")
    selection = [(name, value) for name in names for value in request.POST.getlist(name)]
    shared = {"title": title, "opts": model_admin.opts, "selection": selection}
    merged = model_admin.admin_site.each_context(request) | shared | context
    return TemplateResponse(request, f"people/admin/{template}.html", merged)


def warn_of_voided_passwords(request: HttpRequest, people: Sequence[User]) -> None:
    if not people:
        return
    text = _("%(who)s must set a new password: the address was never confirmed.")
    messages.warning(request, text % {"who": _short_list([person.email for person in people])})


def _short_list(names: list[str]) -> str:
    return ", ".join(names[:10]) + (f" (+{len(names) - 10})" if names[10:] else "")


def _mail_link(person: User, row: User | Enrolment) -> None:
    if isinstance(row, Enrolment) and not person.has_usable_password():
        invite(row)
    else:
        passwords.mail_reset_link(person)


def _by_person(rows: QuerySet[Any]) -> dict[User, Any]:
    return {_person_of(row): row for row in rows}


def _person_of(row: User | Enrolment) -> User:
    return row.user if isinstance(row, Enrolment) else row
