"""The tables of `bench load`."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Self
from uuid import UUID

from bench.common import print_table
from bench.live.browser import Message
from bench.load.crowd import Stage, percentile
from memory.models import Turn
from pandu.simulation.server import Json

FULL, NONE = DEPTHS = "full", "none"


@dataclass(frozen=True)
class Searches:
    """Whether each search ran in full, and for an inside question whether its answer was kept."""

    depths: dict[UUID, str]
    kept: dict[UUID, bool]

    @classmethod
    def of(cls, messages: Sequence[Message], inside: Mapping[str, Json]) -> Self:
        asked = {each.id: inside.get(each.text) for each in messages}
        turns = Turn.objects.filter(pk__in=asked).only("reranking", "evidence")
        kept = {e.pk: _is_kept(question, e.evidence) for e in turns if (question := asked[e.pk])}
        return cls({each.pk: each.reranking for each in turns}, kept)

    def count(self, stage: Stage) -> Counter[str]:
        return Counter(self.depths.get(each.id, "") for each in stage.messages)

    def cut_short(self, stage: Stage) -> int:
        return self.count(stage)[NONE]

    def kept_in(self, messages: Sequence[Message], depth: str) -> str:
        ids = [e.id for e in messages if e.id in self.kept and self.depths[e.id] == depth]
        return f"{sum(self.kept[each] for each in ids)}/{len(ids)}" if ids else "–"


def print_stages(stages: Sequence[Stage], searches: Searches) -> None:
    header = ["Turns", "Sent", "Failed", "Refused", "p50, s", "p95, s"]
    rows = [[*header, "Searches: full, cut short", "Kept, full", "Kept, cut short"]]
    for stage in stages:
        counts = (len(stage.messages), stage.failed, len(stage.refused))
        seconds = (f"{stage.seconds(share):.2f}" for share in (0.5, 0.95))
        depths = ", ".join(str(searches.count(stage)[each]) for each in DEPTHS)
        rows.append([stage.name, *map(str, counts), *seconds, depths])
        rows[-1] += _kept(stage.messages, searches)
    everything = [each for stage in stages for each in stage.messages]
    print_table([*rows, ["All", *[""] * 6, *_kept(everything, searches)]])


def print_pages(times: Mapping[str, Sequence[float]]) -> None:
    rows = [["A lesson page, beside", "Pages", "p50, ms", "p95, ms", "Slowest, ms"]]
    for name, each in times.items():
        milliseconds = (f"{percentile(each, share) * 1000:,.0f}" for share in (0.5, 0.95, 1))
        rows.append([name, str(len(each)), *milliseconds])
    print_table(rows)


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


def _kept(messages: Sequence[Message], searches: Searches) -> list[str]:
    return [searches.kept_in(messages, depth) for depth in DEPTHS]


def _is_kept(question: Json, evidence: Sequence[Json]) -> bool:
    own = (each["text"] for each in evidence if each["lesson"] == question["passage"])
    return question["answer"] in " ".join(own)
