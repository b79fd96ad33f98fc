"""The settings of a followed course, as the admin and `sync_course` both take them."""

import re
from typing import Any
from urllib.parse import urlsplit

from django import forms
from django.core.validators import RegexValidator
from django.utils.translation import gettext_lazy as _
from unfold.widgets import UnfoldAdminPasswordWidget

from courses.models import Course
from lms.encryption import Secret
from lms.http import origin_of, validate_address
from lms.models import FollowedCourse

# People paste the address of the course, or that of the API.
_INSIDE_SITE = re.compile(r"/(?:course/\w+\.php|courses/\d+|webservice/|api/v1|login/|my/).*")


class FollowedCourseForm(forms.ModelForm):
    new_token = forms.CharField(
        label=_("Token"),
        required=False,
        max_length=2000,
        validators=[RegexValidator(r"\A[!-~]+\Z", _("A token has no spaces or accents."))],
        widget=UnfoldAdminPasswordWidget({"autocomplete": "new-password"}),
        help_text=_("A student’s is safest. It is never shown: leave this empty to keep it."),
    )

    class Meta:
        model = FollowedCourse
        fields = ["slug", "system", "url", "remote_id", "new_token", "is_hourly"]

    def clean_slug(self) -> str:
        slug: str = self.cleaned_data["slug"]
        if FollowedCourse.objects.named(slug).exclude(pk=self.instance.pk).exists():
            raise forms.ValidationError(_("That course already follows another."))
        self.instance.course = Course.objects.filter(slug=slug).first()
        return slug

    def clean_url(self) -> str:
        validate_address(url := self.cleaned_data["url"])
        return origin_of(url) + _INSIDE_SITE.sub("", urlsplit(url).path).rstrip("/")

    def clean(self) -> dict[str, Any]:
        data, followed = self.cleaned_data, self.instance
        if token := data.get("new_token"):
            followed.token = Secret.of(token)
        # The stored token is for the stored site alone.
        elif not self.errors and (data["url"] != followed.url or not followed.token):
            self.add_error("new_token", _("A site that is new here needs its token."))
        return data
