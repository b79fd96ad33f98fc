from typing import Any

from django import forms
from django.contrib import admin
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _
from unfold.admin import ModelAdmin
from unfold.widgets import UnfoldAdminTextInputWidget, UnfoldBooleanWidget

from content.pictures import CheckedPicture, read_picture
from courses.adminkit.base import clean_line
from courses.adminkit.conflicts import ConflictGuardMixin
from courses.models import School
from courses.school import LOGO_BOUNDS, store_logo, whatsapp_link
from courses.views import request_user


class SchoolForm(forms.ModelForm[School]):
    new_logo = forms.FileField(
        label=_("New logo"),
        required=False,
        widget=forms.FileInput({"class": "file", "accept": "image/png,image/jpeg,image/webp"}),
        help_text=_("PNG, JPEG or WebP, up to 10 MB. It is made smaller for you."),
    )
    remove_logo = forms.BooleanField(
        label=_("Remove the logo"), required=False, widget=UnfoldBooleanWidget
    )
    whatsapp_url = forms.CharField(
        label=_("WhatsApp"),
        required=False,
        max_length=200,
        widget=UnfoldAdminTextInputWidget,
        help_text=_("A phone number such as 0812-3456-7890, or a WhatsApp link."),
    )

    class Meta:
        model = School
        fields = ["name", "email", "whatsapp_url", "hours", "signer_name", "signer_title"]

    def clean_name(self) -> str:
        return clean_line(self, "name")

    def clean_new_logo(self) -> CheckedPicture | None:
        upload = self.cleaned_data["new_logo"]
        return read_picture(upload, LOGO_BOUNDS) if upload else None

    def clean_whatsapp_url(self) -> str:
        text = self.cleaned_data["whatsapp_url"]
        return text and whatsapp_link(text)


@admin.register(School)
class SchoolAdmin(ConflictGuardMixin, ModelAdmin):
    """One page of settings, with no list."""

    form = SchoolForm
    readonly_fields = ["current_logo"]
    warn_unsaved_form = True

    def get_fieldsets(self, request: HttpRequest, obj: School | None = None) -> list[Any]:
        logo = ["current_logo", "new_logo", "remove_logo"] if obj and obj.logo else ["new_logo"]
        contact = {
            "fields": ["email", "whatsapp_url", "hours"],
            "description": _("Students see these when they need a person’s help."),
        }
        signer = {
            "fields": ["signer_name", "signer_title"],
            "description": _("Who signs the certificates that are issued from now on."),
        }
        return [
            (None, {"fields": ["name", *logo]}),
            (_("Contact"), contact),
            (_("Certificate"), signer),
        ]

    def has_module_permission(self, request: HttpRequest, obj: School | None = None) -> bool:
        return request.user.is_authenticated and request_user(request).is_ops

    has_view_permission = has_change_permission = has_module_permission

    def has_add_permission(self, request: HttpRequest, obj: School | None = None) -> bool:
        return False

    has_delete_permission = has_add_permission

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        if not self.has_view_permission(request):
            return super().changelist_view(request, extra_context)
        return redirect("admin:courses_school_change", School.objects.get_or_create(pk=1)[0].pk)

    @admin.display(description=_("logo"))
    def current_logo(self, school: School) -> str:
        return format_html('<img class="logo" src="{}" alt="{}">', school.logo_url, school.name)

    def save_model(self, request: HttpRequest, obj: School, form: Any, change: bool) -> None:
        if picture := form.cleaned_data["new_logo"]:
            obj.logo = store_logo(picture)
        elif form.cleaned_data["remove_logo"]:
            obj.logo = ""
        obj.save()
