from allauth.account.models import EmailAddress
from django.contrib import admin
from django.contrib.auth.admin import UserAdmin as DjangoUserAdmin
from django.contrib.auth.models import Group
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _
from unfold.admin import ModelAdmin, TabularInline
from unfold.forms import AdminPasswordChangeForm, UserChangeForm, UserCreationForm

from courses.admin.base import BriefDeletion
from courses.models import Enrolment, User

admin.site.unregister([EmailAddress, Group])


class EnrolmentInline(TabularInline):
    model = Enrolment
    fields = ["course", "role"]
    extra = 1


@admin.register(User)
class UserAdmin(BriefDeletion, DjangoUserAdmin[User], ModelAdmin):
    """For the site's owners: no role carries the permissions that it needs."""

    form, add_form, change_password_form = UserChangeForm, UserCreationForm, AdminPasswordChangeForm
    list_display = ["email", "name", "is_active", "last_login"]
    list_filter = ["is_active", "enrolments__course", "enrolments__role"]
    search_fields = ["email", "name"]
    ordering = ["email"]
    inlines = [EnrolmentInline]
    filter_horizontal = ["groups"]
    fieldsets = [
        (None, {"fields": ["email", "name", "password"]}),
        (_("Access"), {"fields": ["is_active", "is_superuser", "groups"]}),
    ]
    add_fieldsets = [(None, {"fields": ["email", "name", "password1", "password2"]})]

    def get_queryset(self, request: HttpRequest) -> QuerySet[User]:
        return super().get_queryset(request).filter(is_preview=False)
