from argparse import ArgumentParser
from typing import Any

from django.core.management.base import BaseCommand, CommandError
from django.utils.translation import gettext as _

from assistant.understand.intents.recognition import prepare_intents
from courses.models import User
from memory.api import prepare_topics
from pandu.backends.static_files import collect_static_files
from pandu.console import program
from pandu.demo.seed import seed
from pandu.upgrade import migrate
from text.encoding.encoders import SearchModelError, prepare_search_models


class Command(BaseCommand):
    help = _("Prepare the database, static files and models, as `up` does before it starts.")

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "--demo", action="store_true", help=_("Add a demo course and accounts.")
        )

    def handle(self, *args: Any, demo: bool, **options: Any) -> str:
        migrate()
        collect_static_files()
        prepare_models()
        lines = []
        if sign_ins := seed() if demo else []:
            lines += ["", _("Demo accounts and their passwords:")]
        for sign_in in sign_ins:
            lines.append(f"  {sign_in.email:<21}{sign_in.password or _('(changed by its owner)')}")
        if not User.objects.exists():
            command = f"{program()} createsuperuser"
            lines += ["", _("Make the first account with: %(command)s") % {"command": command}]
        return "\n".join(lines)


def prepare_models() -> None:
    try:
        prepare_search_models()
        prepare_intents()
        prepare_topics()
    except SearchModelError as error:
        raise CommandError(str(error)) from error
