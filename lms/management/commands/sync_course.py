import os
from argparse import ArgumentParser
from contextlib import closing
from typing import Any

from django.core.management.base import BaseCommand, CommandError
from django.forms import model_to_dict
from django.utils import timezone
from django.utils.translation import gettext as _

from formats.base.progress import Progress, ProgressBars
from lms.models import FollowedCourse, System
from lms.sync.forms import FollowedCourseForm
from lms.sync.runner import INTERVAL, SyncFailed, course_lock, note_failure, sync_course
from transfer.imports.report_text import report_as_text

TOKEN = "PANDU_LMS_TOKEN"
_NAMES = {"slug": "--slug", "url": "URL", "remote_id": "--id", "new_token": TOKEN}


class Command(BaseCommand):
    help = _("Create or update a published course from a live one in Moodle or Canvas.")

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--slug", required=True, help=_("the course's name in addresses"))
        site = parser.add_mutually_exclusive_group()
        for system in System:
            site.add_argument(f"--{system}", metavar="URL", help=_("address of the site"))
        parser.add_argument("--id", metavar="N", help=_("the course’s id there"))
        parser.add_argument(
            "--overwrite", action="store_true", help=_("replace what was edited in the admin")
        )

    def handle(self, *args: Any, **options: Any) -> None:
        form = None
        try:
            with closing(ProgressBars()) as bars, course_lock(options["slug"]):
                form = _form(options)
                followed = form.save() if form.has_changed() else form.instance
                progress = bars if options["verbosity"] else Progress()
                report = sync_course(followed, progress, options["overwrite"])
        except SyncFailed as error:
            if form and not form.has_changed():
                note_failure(form.instance, str(error))
            raise CommandError(_("%(cause)s Nothing was changed.") % {"cause": error}) from None
        for line in report_as_text(report, with_differences=False):
            self.stdout.write(line)


def _form(options: dict[str, Any]) -> FollowedCourseForm:
    """The stored settings with those that were given, checked. Raises `SyncFailed`."""
    stored = FollowedCourse.objects.named(options["slug"]).first()
    followed = stored or FollowedCourse(due_at=timezone.now() + INTERVAL)
    data = model_to_dict(followed) | {"slug": options["slug"]}
    for system in System:
        data |= {"system": system, "url": options[system]} if options[system] else {}
    data |= {"remote_id": options["id"]} if options["id"] is not None else {}
    if not data["system"]:
        problem = _("The course follows no other yet. Give --moodle or --canvas, --id and %s.")
        raise SyncFailed(problem % TOKEN)
    token = os.environ.get(TOKEN, "").strip()
    if data["url"] != followed.url or _replaces_token(followed, token):
        data["new_token"] = token
    if not (form := FollowedCourseForm(data, instance=followed)).is_valid():
        faults = (f"{_NAMES[name]}: {errors[0]}" for name, errors in form.errors.items())
        raise SyncFailed(" ".join(faults))
    return form


def _replaces_token(followed: FollowedCourse, token: str) -> bool:
    """Whether a token is new. The shell may still hold the one of another course's site."""
    known = FollowedCourse.objects.exclude(url=followed.url).only("token")
    secrets = (row.token for row in (followed, *known))
    return token not in (secret.reveal() for secret in secrets if secret and secret.is_readable)
