import json
from argparse import ArgumentParser
from collections.abc import Iterator
from datetime import date
from decimal import Decimal
from typing import Any

from django.core.management.base import BaseCommand, CommandError
from django.utils.formats import date_format
from django.utils.translation import gettext as _

from budgets.amounts import format_rupiah
from budgets.dashboard.selection import EARLIEST, LATEST
from budgets.figures import Figures, Period, figures
from budgets.figures.display import MEASURES, all_targets, model_at, number
from budgets.figures.record import as_record
from budgets.figures.simulated import has_simulated
from budgets.gateway.health import model_states
from budgets.models import SiteBudget
from courses.models import Course
from text.clean import clean


class Command(BaseCommand):
    help = _("Print this month’s turns, model calls, tokens and cost.")

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--course", metavar="SLUG", help=_("count only this course"))
        parser.add_argument("--month", metavar="YYYY-MM", help=_("report on another month"))
        parser.add_argument(
            "--simulated", action="store_true", help=_("count simulated students instead")
        )
        parser.add_argument("--json", action="store_true", help=_("print one JSON object"))

    def handle(self, *args: Any, **options: Any) -> None:
        course = None if options["course"] is None else _course(clean(options["course"]))
        period = Period.this_month() if options["month"] is None else _month(options["month"])
        found = figures(period, course.pk if course else None, options["simulated"])
        if options["json"]:
            self.stdout.write(json.dumps(as_record(found, course)))
        else:
            self.stdout.write(_as_text(found, course))
        for warning in _warnings(found):
            self.stderr.write(warning)


def _course(slug: str) -> Course:
    if course := Course.objects.filter(slug=slug).first():
        return course
    raise CommandError(_("There is no course “%(slug)s”.") % {"slug": slug})


def _month(text: str) -> Period:
    try:
        first = date.fromisoformat(f"{text}-01")
    except ValueError:
        first = date.min
    if not EARLIEST <= first <= LATEST:
        raise CommandError(_("Give a year and a month, such as 2027-03."))
    return Period.month_of(first)


def _as_text(found: Figures, course: Course | None) -> str:
    rows = [*_money_rows(found), *_count_rows(found), *_target_rows(found)]
    left, right = (max(len(row[n]) for row in rows) for n in (0, 1))
    lines = [f"{row[0]:<{left}}  {row[1]:>{right}}  {' '.join(row[2:])}".rstrip() for row in rows]
    title = f"{course or _('All courses')}, {date_format(found.period.first, 'F Y')}"
    return "\n".join([f"{title} ({_('Simulated')})" if found.is_simulated else title, "", *lines])


def _money_rows(found: Figures) -> Iterator[tuple[str, ...]]:
    amounts: list[tuple[str, Decimal | None]] = [
        (_("Cost"), found.spend.cost_idr),
        *(
            (f"  {model_at(model, provider)}", spend.cost_idr)
            for provider, spends in found.spend_by_provider.items()
            for model, spend in spends.items()
        ),
        (_("Reserved for running calls"), found.reserved_idr),
        (_("Forecast"), found.month.forecast_idr),
        (_("Monthly cap"), found.month.cap_idr),
        (_("Cost per conversation"), found.cost_per_conversation_idr),
        (_("Cost per cited answer"), found.model_turns.cost_per_cited_answer_idr),
        (_("Estimated saving"), found.saving.net_idr),
        (f"  {_('Reuse')}", found.saving.reuse_idr),
        (f"  {_('Replay budgets')}", found.saving.refusals_idr),
        (f"  {_('Compaction')}", found.saving.compaction_idr),
        (f"  {_('Summaries')}", 0 - found.saving.summaries_idr),
    ]
    for name, amount in amounts:
        yield name, _("no data yet") if amount is None else format_rupiah(amount)


def _count_rows(found: Figures) -> Iterator[tuple[str, ...]]:
    spend = found.spend
    counts = [
        (_("Conversations"), found.conversations),
        (_("Turns"), found.turns),
        *((f"  {source or '–'}", count) for source, count in found.turns_by_source.items()),
        (_("Turns with a model"), found.model_turns.turns),
        (f"  {_('Searched again')}", found.model_turns.searched_again),
        (f"  {_('Then declined')}", found.model_turns.then_declined),
        (f"  {_('Cited answers')}", found.model_turns.cited_answers),
        (_("Model calls"), spend.model_calls),
        (f"  {_('failed')}", spend.failed_calls),
        (f"  {_('estimated')}", spend.estimated_calls),
        (_("Input tokens"), spend.tokens_input),
        (_("Output tokens"), spend.tokens_output),
    ]
    return ((name, number(count)) for name, count in counts)


def _target_rows(found: Figures) -> Iterator[tuple[str, ...]]:
    for name, target in all_targets(found).items():
        title = str(MEASURES[name].title)
        if target.value is None:
            yield title, _("no data yet")
        else:
            yield title, MEASURES[name].show(target.value), str(target.state.label)


def _warnings(found: Figures) -> Iterator[str]:
    if SiteBudget.current().is_stopped:
        yield _("Paid calls are stopped in the site budget.")
    yield from map(str, found.month.reached_caps)
    for state in model_states():
        if state.trouble:
            yield f"{state.model} ({state.provider}): {state.trouble}"
    if not found.is_simulated and has_simulated():
        yield _("Simulated students are left out. See them with --simulated.")
