import json
from argparse import ArgumentParser
from collections.abc import Iterator
from dataclasses import asdict
from decimal import Decimal
from typing import Any

from django.core.management.base import BaseCommand, CommandError
from django.utils.formats import date_format, number_format
from django.utils.translation import gettext as _

from budgets.amounts import exact, shown_rupiah
from budgets.figures import Figures, Period, figures
from budgets.gateway.health import model_states
from budgets.models import SiteBudget
from courses.api import clean
from courses.models import Course


class Command(BaseCommand):
    help = _("Print this month’s turns, model calls, tokens and cost.")

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--course", metavar="SLUG", help=_("count only this course"))
        parser.add_argument("--json", action="store_true", help=_("print one JSON object"))

    def handle(self, *args: Any, **options: Any) -> None:
        course = None if options["course"] is None else _course(clean(options["course"]))
        month = figures(Period.this_month(), course.pk if course else None)
        if options["json"]:
            self.stdout.write(json.dumps(_record(month, course), default=_plain))
        else:
            self.stdout.write(_as_text(month, course))
        for warning in _warnings():
            self.stderr.write(warning)


def _course(slug: str) -> Course:
    if course := Course.objects.filter(slug=slug).first():
        return course
    raise CommandError(_("There is no course “%(slug)s”.") % {"slug": slug})


def _record(month: Figures, course: Course | None) -> dict[str, Any]:
    fields = asdict(month)
    return {"course": course and course.slug, **fields.pop("spend"), **fields}


def _plain(value: object) -> str:
    return exact(value) if isinstance(value, Decimal) else str(value)


def _as_text(month: Figures, course: Course | None) -> str:
    spend = month.spend
    rows = [
        (_("Cost"), shown_rupiah(spend.cost_idr)),
        *(
            (f"  {name}", shown_rupiah(each.cost_idr))
            for name, each in month.spend_by_model.items()
        ),
        (_("Reserved for running calls"), shown_rupiah(month.reserved_idr)),
        (_("Monthly cap"), shown_rupiah(month.monthly_cap_idr)),
        (_("Conversations"), _number(month.conversations)),
        (_("Turns"), _number(month.turns)),
        *((f"  {source}", _number(count)) for source, count in month.turns_by_source.items()),
        (_("Model calls"), _number(spend.model_calls)),
        (f"  {_('failed')}", _number(spend.failed_calls)),
        (f"  {_('estimated')}", _number(spend.estimated_calls)),
        (_("Input tokens"), _number(spend.tokens_input)),
        (_("Output tokens"), _number(spend.tokens_output)),
        (_("Compaction ratio"), _number(month.compaction_ratio, 2)),
        (_("Citation quality"), _number(month.citation_quality, 2)),
    ]
    left, right = (max(map(len, column)) for column in zip(*rows, strict=True))
    title = f"{course or _('All courses')}, {date_format(month.period.first, 'F Y')}"
    return "\n".join([title, "", *(f"{name:<{left}}  {value:>{right}}" for name, value in rows)])


def _number(value: float | None, places: int = 0) -> str:
    if value is None:
        return _("no data yet")
    return number_format(round(value, places), places, use_l10n=True, force_grouping=True)


def _warnings() -> Iterator[str]:
    if SiteBudget.current().is_stopped:
        yield _("Paid calls are stopped in the site budget.")
    for state in model_states():
        if state.trouble:
            yield f"{state.model} ({state.provider}): {state.trouble}"
