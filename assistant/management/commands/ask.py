import io
import json
import sys
from argparse import ArgumentParser
from typing import Any
from uuid import uuid4

from django.core.management.base import BaseCommand, CommandError
from django.utils.translation import gettext as _

from assistant.core.refusals import Refused
from assistant.management.checks import warm_up_or_error
from assistant.runtime.conversations import send, start_conversation
from assistant.runtime.follow import wait_for
from assistant.runtime.limits import validate_message
from assistant.runtime.records import Record, turn_records
from courses.access import NotAvailable, course_for
from courses.models import Course, User
from text.clean import clean


class Command(BaseCommand):
    help = _("Answer one question per line of standard input.")

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--course", required=True, metavar="SLUG")
        parser.add_argument("--user", metavar="EMAIL", help=_("ask as this person"))
        parser.add_argument(
            "--one-conversation", action="store_true", help=_("let questions follow on each other")
        )
        parser.add_argument("--json", action="store_true", help=_("print a turn record per line"))

    def handle(self, *args: Any, **options: Any) -> None:
        user = _find_user(options["user"] and clean(options["user"]))
        course = _find_course(user, clean(options["course"]))
        warm_up_or_error()
        if isinstance(sys.stdin, io.TextIOWrapper):
            sys.stdin.reconfigure(encoding="utf-8-sig", errors="replace")
        shared_id = uuid4() if options["one_conversation"] else None
        answered = refused = 0
        for number, line in enumerate(sys.stdin, 1):
            try:
                message = validate_message(line)
                conversation = start_conversation(user, course, shared_id or uuid4())
                turn = wait_for(send(conversation, uuid4(), message))
            except Refused as refusal:
                details = {"number": number, "cause": refusal}
                self.stderr.write(_("Line %(number)d: %(cause)s") % details)
                refused += refusal.code != "empty"
                continue
            except NotAvailable as error:
                raise CommandError(error) from None
            [record] = turn_records(conversation, [turn], inspect=True)
            self.stdout.write(json.dumps(record) if options["json"] else _as_text(record))
            self.stdout.flush()
            answered += 1
        if refused:
            sys.exit(1)
        if not answered:
            raise CommandError(_("No question was given. Type or pipe one per line."))


def _find_user(email: str | None) -> User:
    if email is None:
        return User.objects.preview_student()
    if user := User.objects.filter(email__iexact=email.strip(), is_active=True).first():
        return user
    raise CommandError(_("No active account has the address %(email)s.") % {"email": email})


def _find_course(user: User, slug: str) -> Course:
    try:
        return course_for(user, slug)
    except NotAvailable:
        course = Course.objects.filter(slug=slug).first()
    if course is None:
        problem = _("There is no course “%(slug)s”. Create it with import_course.")
    elif not course.is_published:
        problem = _("The course “%(slug)s” is not published.")
    else:
        problem = _("%(email)s is not enrolled in the course “%(slug)s”.")
    raise CommandError(problem % {"slug": slug, "email": user.email})


def _as_text(record: Record) -> str:
    sources = [f"[{c['n']}] {_citation_label(c)}  {c['url']}" for c in record["citations"]]
    offers = [f"→ {proposal['summary']}" for proposal in record["proposals"]]
    if offers:
        offers.append(_("Nothing is done until it is confirmed in the chat."))
    source = record["source"] if record["sure"] else f"{record['source']}, {_('unsure')}"
    return "\n".join([record["answer"], "", *sources, *offers, f"({source})", "", ""])


def _citation_label(citation: Record) -> str:
    path = " › ".join(filter(None, [citation["title"], citation["heading"]]))
    return f"{path} · {citation['location']['label']}" if citation["location"] else path
