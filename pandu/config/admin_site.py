"""How django-unfold presents the admin. The menu's table is in `courses.admin.navigation`."""

from django.urls import reverse_lazy
from django.utils.translation import gettext_lazy as _

# The site's accent is 600. Unfold writes in 500 on its dark theme.
_TEAL = {
    "50": "#f0faf7",
    "100": "#e0f1ec",
    "200": "#b9e6db",
    "300": "#92dccb",
    "400": "#6fd3be",
    "500": "#3dbba3",
    "600": "#0b6b5d",
    "700": "#095a4e",
    "800": "#08483f",
    "900": "#073831",
    "950": "#07241e",
}

UNFOLD = {
    "SITE_TITLE": "courses.admin.navigation.school_name",
    "SITE_HEADER": "courses.admin.navigation.school_name",
    "SITE_ICON": "courses.admin.navigation.school_logo",
    "SHOW_LANGUAGES": True,
    "COLORS": {"primary": _TEAL, "font": {"subtle-light": "var(--color-base-600)"}},
    "SIDEBAR": {"navigation": "courses.admin.navigation.sidebar"},
    "DASHBOARD_CALLBACK": "courses.admin.navigation.home",
    "ACCOUNT": {"navigation": [{"title": _("Account"), "link": reverse_lazy("account")}]},
}
