import os
from argparse import ArgumentParser
from typing import Any

from django.core.management.base import BaseCommand
from django.utils.translation import gettext as _

from pandu import pulse
from pandu.backends.static_files import collect_static_files
from pandu.embedded import ports, site
from pandu.embedded.spawn import python_environment
from pandu.management.commands.prepare_site import prepare_models
from pandu.management.commands.up import port_number

# Longer than a turn, so that stopping a web process cuts no reply short.
DRAIN_SECONDS = 65


class Command(BaseCommand):
    help = _("Run one part of a site, on the servers in DATABASE_URL and REDIS_URL.")

    def add_arguments(self, parser: ArgumentParser) -> None:
        roles = parser.add_subparsers(dest="role", required=True)
        web = roles.add_parser("web", help=_("Serve the pages and the API."))
        web.add_argument(
            "--host",
            default=ports.LOOPBACK,
            help=_("The address to listen on (default: 127.0.0.1)."),
        )
        web.add_argument(
            "--port",
            type=port_number,
            default=8000,
            help=_("The port to listen on (default: 8000)."),
        )
        worker = roles.add_parser("worker", help=_("Do the background work."))
        worker.add_argument(
            "--queue", choices=pulse.QUEUES, help=_("Take only this queue (default: both).")
        )
        roles.add_parser("beat", help=_("Queue the periodic tasks."))

    def handle(self, *args: Any, role: str, **options: Any) -> None:
        if role == "web":
            collect_static_files()
            prepare_models()
            command = site.web_command(options["host"], options["port"])
            command.append(f"--graceful-timeout={DRAIN_SECONDS}")
        elif role == "worker":
            prepare_models()
            command = site.worker_command([options["queue"]] if options["queue"] else pulse.QUEUES)
        else:
            command = site.BEAT_COMMAND
        # In place of this process, so that a supervisor's signals need no forwarding.
        os.execve(command[0], command, python_environment())
