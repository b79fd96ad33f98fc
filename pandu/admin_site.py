"""How django-unfold presents the admin."""

UNFOLD = {"SITE_TITLE": "Pandu", "SITE_HEADER": "Pandu", "SHOW_LANGUAGES": True}
