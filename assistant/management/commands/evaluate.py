import json
from argparse import ArgumentParser
from collections.abc import Iterator
from dataclasses import asdict
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError
from django.utils.text import Truncator
from django.utils.translation import gettext as _

from assistant.core.refusals import Refused
from assistant.management.checks import course_or_error, warm_up_or_error
from assistant.staff.curriculum.cases import read_cases
from assistant.staff.curriculum.evaluation import CaseResult, Totals, evaluate, totals_of
from budgets.api import format_rupiah, has_model
from budgets.models import Cause
from courses.access import NotAvailable
from courses.models import User
from formats.base.decode import read_bytes
from formats.base.errors import ImportRefused, UnreadableFile
from text.clean import clean


class Command(BaseCommand):
    help = _("Score the assistant on a table of questions and the lessons that should answer them.")

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument("--course", required=True, metavar="SLUG")
        parser.add_argument("--json", action="store_true", help=_("print one JSON object"))

    def handle(self, *args: Any, **options: Any) -> None:
        course, asker = course_or_error(options["course"]), User.objects.preview_student()
        path = Path(options["file"]).expanduser()
        try:
            cases, notes = read_cases(read_bytes(path), course, asker)
        except (ImportRefused, UnreadableFile) as error:
            problem = _("%(file)s was refused, and no question was asked.")
            raise CommandError(f"{problem % {'file': clean(str(path))}}\n{error}") from None
        if not has_model():
            notes.append(_("No model is set, so this scores the answers that quote the course."))
        for note in notes:
            self.stderr.write(note)
        warm_up_or_error()
        results = []
        try:
            for result in evaluate(cases, course, asker):
                results.append(result)
                if not options["json"]:
                    self.stdout.write("\n".join(_result_lines(result)))
                    self.stdout.flush()
        except (Refused, NotAvailable) as error:
            raise CommandError(error) from None
        totals = totals_of(results)
        if options["json"]:
            whole = {"results": [asdict(result) for result in results], "totals": asdict(totals)}
            self.stdout.write(json.dumps({"course": course.slug, **whole}, default=str))
        else:
            self.stdout.write("\n".join(["", *_total_lines(totals)]))


def _result_lines(result: CaseResult) -> Iterator[str]:
    question = Truncator(" ".join(result.question.split())).chars(80)
    source = result.source if result.sure else f"{result.source}, {_('unsure')}"
    facts = f"{source}, {format_rupiah(result.cost_idr)}, {result.latency_ms} ms"
    yield f"{'✓' if result.passed else '✗'} {result.row:>3}  {question}  ({facts})"
    yield from (f"       {remark}" for remark in _remarks(result))


def _remarks(result: CaseResult) -> Iterator[str]:
    lessons = {"expected": ", ".join(result.expected), "cited": ", ".join(result.cited) or "-"}
    if result.is_cited is False and not result.sure:
        yield _("An unsure reply counts as declined. It cites: %(cited)s") % lessons
    elif result.is_cited is False and result.in_evidence:
        yield _("%(expected)s was in the evidence, but the answer cites: %(cited)s") % lessons
    elif result.is_cited is False:
        yield _("%(expected)s was not found. The answer cites: %(cited)s") % lessons
    if result.is_declined is False:
        yield _("It should have been declined. The answer cites: %(cited)s") % lessons
    if result.has_phrase is False:
        yield _("The answer lacks the expected phrase.")
    if result.fallback:
        yield f"{_('Ended in a fallback')}: {Cause(result.fallback).label}"


def _total_lines(totals: Totals) -> Iterator[str]:
    scores = {
        _("Questions passed"): totals.passed,
        _("Right lesson cited"): totals.cited,
        _("Right lesson in the evidence"): totals.in_evidence,
        _("Outside questions declined"): totals.declined,
        _("Expected phrase in the answer"): totals.phrase,
    }
    rows = {name: f"{s.right}/{s.of} ({s.right / s.of:.0%})" for name, s in scores.items() if s.of}
    rows[_("Answered by")] = ", ".join(f"{name} {n}" for name, n in totals.sources.items())
    if totals.unsure:
        rows[_("Only an unsure reply")] = str(totals.unsure)
    if totals.fallbacks:
        rows[_("Ended in a fallback")] = str(totals.fallbacks)
    rows[_("Cost")] = format_rupiah(totals.cost_idr)
    rows[_("Latency")] = f"p50 {totals.latency_p50_ms} ms, p95 {totals.latency_p95_ms} ms"
    width = max(map(len, rows))
    return (f"{name:<{width}}  {value}" for name, value in rows.items())
