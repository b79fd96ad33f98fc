from typing import Any

from allauth.account.models import EmailAddress
from django.contrib import admin, messages
from django.contrib.admin.models import DELETION, LogEntry
from django.contrib.admin.options import get_content_type_for_model
from django.contrib.admin.utils import unquote
from django.contrib.auth.admin import UserAdmin as DjangoUserAdmin
from django.contrib.auth.models import Group
from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _
from unfold.admin import ModelAdmin, TabularInline
from unfold.forms import AdminPasswordChangeForm, UserChangeForm, UserCreationForm

from courses.adminkit.base import BriefDeletion
from courses.mail import can_send_mail
from courses.mentoring.bookings import release_bookings
from courses.models import Enrolment, User
from courses.people.admin.links import LinkActions, warn_of_voided_passwords
from courses.people.deletion import LastOwner, are_the_last_owners, delete_account
from courses.people.passwords import mail_reset_link, void_unverified_password, vouch_for
from courses.views import request_user

admin.site.unregister([EmailAddress, Group])


class EnrolmentInline(TabularInline):
    """A read-only list: changes go through the enrolments' pages, which invite and free seats."""

    model = Enrolment
    fields = ["course", "cohort", "role", "is_suspended", "ends_at"]
    show_change_link = True

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    has_add_permission = has_delete_permission = has_change_permission


@admin.register(User)
class UserAdmin(LinkActions, BriefDeletion, DjangoUserAdmin[User], ModelAdmin):
    """Accounts, for superusers only: no role carries the permissions that it needs."""

    form, add_form, change_password_form = UserChangeForm, UserCreationForm, AdminPasswordChangeForm
    list_display = ["email", "name", "is_active", "last_login"]
    list_filter = ["is_active", "enrolments__course", "enrolments__role"]
    search_fields = ["email", "contact_email", "name"]
    ordering = ["email"]
    list_display_links = ["email", "name"]
    actions = ["mail_links", "copy_links"]
    filter_horizontal = ["groups"]
    fieldsets = [
        (None, {"fields": ["email", "name", "password"]}),
        (_("Access"), {"fields": ["is_active", "is_superuser", "groups"]}),
    ]
    deletion_warning = _(
        "Their enrolments, progress, marks, bookings and conversations. "
        "To keep those, untick “Active” instead."
    )
    add_fieldsets = [(None, {"fields": ["email", "name", "password1", "password2"]})]

    def get_queryset(self, request: HttpRequest) -> QuerySet[User]:
        return super().get_queryset(request).filter(is_preview=False)

    def get_form(self, request: HttpRequest, obj: Any = None, *args: Any, **kwargs: Any) -> Any:
        form = super().get_form(request, obj, *args, **kwargs)
        form.base_fields["email"].required = obj is None or bool(obj.email)
        return form

    def get_inlines(self, request: HttpRequest, obj: User | None) -> list[Any]:
        return [EnrolmentInline] if obj else []

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        *summary, _protected = super().get_deleted_objects(objs, request)
        return *summary, [str(LastOwner())] if are_the_last_owners(objs) else []

    def log_deletions(self, request: HttpRequest, queryset: Any) -> Any:
        """Log who deleted an account and when, but not whose it was."""
        entry = {
            "user": request_user(request),
            "content_type": get_content_type_for_model(User),
            "object_repr": str(_("Deleted account")),
            "action_flag": DELETION,
        }
        return LogEntry.objects.bulk_create([LogEntry(**entry) for _each in queryset])

    def delete_model(self, request: HttpRequest, obj: User) -> None:
        delete_account(obj)

    @transaction.atomic
    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[User]) -> None:
        for person in queryset:
            delete_account(person)

    def user_change_password(self, request: HttpRequest, id: str, form_url: str = "") -> Any:
        """The owner vouches for a password that they set."""
        response = super().user_change_password(request, id, form_url)
        person = self.get_object(request, unquote(id))
        if person and (typed := request.POST.get("password1")) and person.check_password(typed):
            vouch_for(person, request_user(request))
        return response

    def save_related(self, request: HttpRequest, form: Any, formsets: Any, change: bool) -> None:
        super().save_related(request, form, formsets, change)
        person = form.instance
        if not person.is_active:
            release_bookings(person)
        if not {"is_superuser", "groups"} & set(form.changed_data) or not person.is_ops:
            return
        if void_unverified_password(person, None):
            mail_reset_link(person)
            warn_of_voided_passwords(request, [person])
            if not can_send_mail():
                advice = _("This site sends no e-mail: copy the link and pass it on.")
                messages.warning(request, advice)
