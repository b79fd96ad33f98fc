"""The tables of `bench load`, as `docs/developers/performance.md` has them."""

from collections.abc import Mapping, Sequence

from bench.common import print_table
from bench.load.crowd import Stage, percentile
from bench.load.moments import Moment


def print_moments(moments: Sequence[Moment]) -> None:
    rows = [["Moment", "Clean 503s", "Other errors", "Lost", "Slowest, s", "Met"]]
    for moment in moments:
        counts = map(str, (moment.refusals, moment.faults, moment.lost))
        rows.append([moment.name, *counts, f"{moment.slowest:.1f}", _verdict(moment.is_met)])
    print_table(rows)


def print_stages(stages: Sequence[Stage]) -> None:
    header = ["Turns a second", "Sent", "Failed", "Refused", "Searches cut short"]
    rows = [[*header, "p50, s", "p95, s", "p95 less the provider, s"]]
    for stage in stages:
        counts = (len(stage.messages), stage.failed, len(stage.refused), stage.cut_short)
        seconds = (stage.seconds(0.5), stage.seconds(0.95), stage.own_seconds(0.95))
        rows.append([stage.name, *map(str, counts), *(f"{figure:.2f}" for figure in seconds)])
    print_table(rows)


def print_pages(times: Mapping[str, Sequence[float]]) -> None:
    rows = [["A lesson's page, beside", "p50, ms", "p95, ms"]]
    for name, seconds in times.items():
        rows.append([name, *(f"{percentile(seconds, share) * 1000:,.0f}" for share in (0.5, 0.95))])
    print_table(rows)


def print_targets(targets: Mapping[str, bool]) -> None:
    print_table([["Target", "Met"], *([name, _verdict(met)] for name, met in targets.items())])


def print_processes(
    megabytes: Mapping[str, Mapping[str, float]], cpu: Mapping[str, Mapping[str, float]]
) -> None:
    site = list(next(iter(megabytes.values())))
    columns = [(f"PSS {when}, MB", "{:,.0f}", each) for when, each in megabytes.items()]
    columns += [(f"CPU s a turn at {rate}", "{:.3f}", each) for rate, each in cpu.items()]
    others = [name for name in next(iter(cpu.values())) if name not in site]
    rows = [["Process", *(title for title, _form, _values in columns)]]
    parts = {e: [e] for e in site} | {"The site": site} | {e: [e] for e in others}
    for label, names in parts.items():
        cells = (
            form.format(sum(values[e] for e in names)) if names[0] in values else ""
            for _title, form, values in columns
        )
        rows.append([label, *cells])
    print_table(rows)


def _verdict(is_met: bool) -> str:
    return "yes" if is_met else "NO"
