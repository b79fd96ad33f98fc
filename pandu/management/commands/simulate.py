from argparse import ArgumentParser
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError
from django.urls import reverse
from django.utils.translation import gettext as _

from assistant.core.refusals import Refused
from assistant.management.checks import course_or_error, warm_up_or_error
from courses.access import NotAvailable
from courses.models import Course, User
from pandu.simulation.scripts import topics_of
from pandu.simulation.students import remove_students
from pandu.simulation.traffic import compute_figures, simulate

MOST = {"conversations": 5000, "days": 90}
PROGRESS_EVERY = 10


class Command(BaseCommand):
    help = _("Fill the dashboard with simulated students, at no cost, or remove them.")

    def add_arguments(self, parser: ArgumentParser) -> None:
        what = parser.add_mutually_exclusive_group(required=True)
        what.add_argument("--course", metavar="SLUG")
        what.add_argument("--remove", action="store_true", help=_("remove all simulated data"))
        parser.add_argument("--conversations", type=int, default=40, metavar="N")
        parser.add_argument("--days", type=int, default=14, metavar="N")

    def handle(self, *args: Any, **options: Any) -> None:
        if options["remove"]:
            done = _("Simulated students removed, with all that they left: %(count)d.")
            self.stdout.write(done % {"count": remove_students()})
            return
        for name, most in MOST.items():
            if not 1 <= options[name] <= most:
                problem = _("--%(name)s must be from 1 to %(most)d.")
                raise CommandError(problem % {"name": name, "most": most})
        course = course_or_error(options["course"])
        try:
            self._simulate(course, options["conversations"], options["days"])
        except (Refused, NotAvailable) as error:
            raise CommandError(error) from None

    def _simulate(self, course: Course, conversations: int, days: int) -> None:
        if not (topics := topics_of(course, User.objects.preview_student())):
            raise CommandError(_("The course has no lesson that students can read yet."))
        warm_up_or_error()
        counts = {"done": 0, "all": conversations, "turns": 0}
        for turns in simulate(course, topics, conversations, days):
            counts["done"] += 1
            counts["turns"] += turns
            if counts["done"] % PROGRESS_EVERY == 0:
                self.stderr.write(_("Conversations: %(done)d of %(all)d") % counts, str)
        compute_figures(course)
        done = _("Simulated conversations: %(all)d. Turns: %(turns)d. Nothing was paid.")
        self.stdout.write(done % counts)
        query = f"course={course.slug}&period={30 if days <= 30 else 90}&students=simulated"
        self.stdout.write(f"{settings.PANDU_URL}{reverse('ops')}?{query}")
        self.stdout.write(_("To take them away: simulate --remove"))
