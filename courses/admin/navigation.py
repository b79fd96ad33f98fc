"""The sidebar and the home page, from what is registered and what this user may open."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

from django.contrib import admin
from django.contrib.admin.models import LogEntry
from django.db.models import Prefetch
from django.http import HttpRequest
from django.templatetags.static import static
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from courses.models import Cohort, Course, School, User
from courses.views import request_user

RECENT_ACTIONS = 8


@dataclass(frozen=True)
class Page:
    """A menu entry that is not a model's list."""

    title: Any
    url_name: str
    is_for: Callable[[User], bool]


# Groups, their entries and the entries' icons, in order. A registered model that isn't here is
# listed last, under the name of its app.
MENU: dict[Any, dict[str | Page, str]] = {
    _("Content"): {
        "courses.course": "school",
        "courses.module": "folder",
        "courses.lesson": "article",
        "courses.assignment": "assignment",
        "courses.quiz": "quiz",
        "courses.question": "help",
        "courses.glossaryentry": "dictionary",
        "assistant.coursevoice": "record_voice_over",
        Page(_("Curriculum inbox"), "curriculum", lambda user: user.is_staff): "inbox",
        "courses.verifiedanswer": "verified",
        "budgets.fallbacktemplate": "quickreply",
        "memory.storedrule": "rule",
        "courses.upload": "drive_folder_upload",
        "lms.followedcourse": "sync",
    },
    _("People"): {
        "courses.cohort": "groups",
        "courses.enrolment": "how_to_reg",
        "courses.joinlink": "link",
        "courses.certificate": "workspace_premium",
        "courses.user": "person",
    },
    _("Budget"): {
        Page(_("Budget dashboard"), "ops", lambda user: user.is_ops): "monitoring",
        "budgets.sitebudget": "savings",
        "budgets.coursebudget": "account_balance_wallet",
        "budgets.cohortbudget": "wallet",
        "budgets.toolbudget": "replay",
        "budgets.providermodel": "smart_toy",
        "budgets.learntoptions": "tune",
        "budgets.provider": "cloud",
        "budgets.ledgerentry": "receipt_long",
    },
    "LMS": {
        "lms.platforminvitation": "add_link",
        "lms.platform": "hub",
        "lms.linkedcontext": "link",
        "lms.toolkey": "key",
    },
    _("School"): {
        "courses.school": "settings",
        "courses.mail": "outgoing_mail",
        "lms.webhook": "webhook",
        "lms.webhookdelivery": "send",
        "assistant.conversationreading": "visibility",
    },
}


def sidebar(request: HttpRequest) -> list[dict[str, Any]]:
    start = [
        _entry(_("Home"), reverse("admin:index"), "home"),
        _entry(_("Open the site"), reverse("home"), "open_in_new") | {"active": False},
    ]
    return [{"items": start}, *_groups(request)]


def _groups(request: HttpRequest) -> Iterator[dict[str, Any]]:
    lists = {
        model["model"]._meta.label_lower: (app["name"], model["name"], model["admin_url"])
        for app in admin.site.get_app_list(request)
        for model in app["models"]
        if model["admin_url"]
    }
    groups: dict[str, list[dict[str, Any]]] = {}
    for title, entries in MENU.items():
        items = groups[str(title)] = []
        for entry, icon in entries.items():
            if isinstance(entry, Page):
                if entry.is_for(request_user(request)):
                    items.append(_entry(entry.title, reverse(entry.url_name), icon))
            elif entry in lists:
                items.append(_entry(*lists.pop(entry)[1:], icon))
    for app, title, url in lists.values():
        groups.setdefault(str(app), []).append(_entry(title, url, "list"))
    return ({"title": title, "items": items} for title, items in groups.items() if items)


def _entry(title: Any, link: str, icon: str) -> dict[str, Any]:
    return {"title": str(title), "link": link, "icon": icon}


def home(request: HttpRequest, context: dict[str, Any]) -> dict[str, Any]:
    cohorts = Prefetch("cohorts", Cohort.objects.taught_by(request_user(request)))
    courses = Course.objects.editable_by(request_user(request)).prefetch_related(cohorts)
    return context | {"title": _("Home"), "courses": courses, "recent": _recent(request)}


def _recent(request: HttpRequest) -> list[LogEntry]:
    """The user's own changes, once a row, to rows that they may still open."""
    entries = LogEntry.objects.filter(user=request_user(request)).select_related("content_type")
    latest: dict[object, LogEntry] = {}
    for entry in entries[: RECENT_ACTIONS * 5]:
        latest.setdefault((entry.content_type, entry.object_id), entry)
    return [
        entry
        for entry in list(latest.values())[:RECENT_ACTIONS]
        if entry.content_type and may_open(request, entry.content_type, str(entry.object_id))
    ]


def may_open(request: HttpRequest, content_type: Any, pk: str) -> bool:
    model = content_type.model_class()
    if not admin.site.is_registered(model):
        return False
    model_admin = admin.site.get_model_admin(model)
    row = model_admin.get_object(request, pk)
    return row is not None and model_admin.has_view_or_change_permission(request, row)


def school_name(request: HttpRequest) -> str:
    return School.objects.current().name


def school_logo(request: HttpRequest) -> str:
    return School.objects.current().logo_url or static("img/logo.svg")
