import time
from argparse import ArgumentParser, ArgumentTypeError
from contextlib import closing
from typing import Any, NoReturn

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError
from django.utils.translation import gettext as _

from assistant.understand.intents.recognition import prepare_intents
from courses.models import User
from pandu.backends.static_files import collect_static_files
from pandu.config.mail import ADDRESS_FILE
from pandu.console import program, say
from pandu.demo.seed import SignIn, seed
from pandu.embedded import ports, site
from pandu.embedded.children import Child, stop_on_exit
from pandu.embedded.locks import Lock
from pandu.embedded.processes import wait_until
from pandu.upgrade import migrate
from text.encoding.encoders import SearchModelError, prepare_search_models

START_SECONDS = 300
START_ATTEMPTS = 3


class Command(BaseCommand):
    help = _("Start the site and everything it needs. Ctrl-C stops it.")

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "--demo", action="store_true", help=_("Add a demo course and accounts.")
        )
        parser.add_argument(
            "--port",
            type=port_number,
            default=8000,
            help=_("The port to listen on (default: 8000)."),
        )

    def handle(self, *args: Any, demo: bool, port: int, **options: Any) -> None:
        folder = settings.PANDU_HOME / "up"
        folder.mkdir(mode=0o700, exist_ok=True)
        children = [site.web(folder, port), site.worker(folder), site.beat(folder)]
        with closing(Lock(folder / "lock")) as lock, stop_on_exit(children):
            _claim(lock, children, port)
            # For the links that the children, and commands beside them, put into mail.
            (settings.PANDU_HOME / ADDRESS_FILE).write_text(f"http://{ports.LOOPBACK}:{port}")
            migrate()
            collect_static_files()
            prepare_models()
            sign_ins = seed() if demo else []
            _start(children, port)
            self._announce(port, sign_ins)
            _supervise(children)

    def _announce(self, port: int, sign_ins: list[SignIn]) -> None:
        address = f"http://{ports.LOOPBACK}:{port}/"
        lines = [_("Pandu is running at %(address)s") % {"address": address}]
        if sign_ins:
            lines += ["", _("Demo accounts and their passwords:")]
        for sign_in in sign_ins:
            lines.append(f"  {sign_in.email:<21}{sign_in.password or _('(changed by its owner)')}")
        if not User.objects.exists():
            command = f"{program()} createsuperuser"
            lines += ["", _("Make the first account with: %(command)s") % {"command": command}]
        self.stdout.write("\n".join(lines))
        self.stdout.flush()
        say(_("Press Ctrl-C to stop."))


def port_number(text: str) -> int:
    if not (text.isdecimal() and 0 < int(text) < 2**16):
        raise ArgumentTypeError(_("expected a number from 1 to 65535"))
    return int(text)


def _claim(lock: Lock, children: list[Child], port: int) -> None:
    # Both waits are for an `up` that was killed a moment ago.
    if not wait_until(lock.try_to_take, 1):
        raise CommandError(
            _("Pandu is already running on the data in %(folder)s.")
            % {"folder": settings.PANDU_HOME}
        )
    for child in children:
        child.kill_leftover()
    if not wait_until(lambda: ports.is_free(port), 1):
        raise CommandError(
            _("Port %(port)d is in use or not allowed. Choose another with --port.")
            % {"port": port}
        )


def prepare_models() -> None:
    try:
        prepare_search_models()
        prepare_intents()
    except SearchModelError as error:
        raise CommandError(str(error)) from error


def _start(children: list[Child], port: int) -> None:
    say(_("Starting the site…"))

    def is_ready() -> bool:
        for child in children:
            child.tend()
            if child.crashes >= START_ATTEMPTS:
                raise CommandError(
                    _("%(name)s can't start, for the reason above.") % {"name": child.name}
                )
        return site.is_healthy(port)

    if not wait_until(is_ready, START_SECONDS):
        raise CommandError(_("The site started, but /healthz does not answer."))


def _supervise(children: list[Child]) -> NoReturn:
    while True:
        for child in children:
            child.tend()
        time.sleep(0.2)
