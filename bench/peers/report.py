"""The figures of one run, as tables, verdicts and a chart."""

from collections.abc import Mapping, Sequence
from dataclasses import astuple, dataclass, field
from pathlib import Path
from statistics import mean

from django.conf import settings

from bench.common import PRICE, print_table
from bench.peers.contest import Tokens
from pandu.console import say

PANDU, PLAIN, AGENT = "Pandu", "Plain RAG", "LangChain"
RERANKED, INT8 = "LangChain + reranker", "LangChain + int8 reranker"
REPEATED_SHARE = 0.3
CONVERSATIONS_A_MONTH = 3200 * 30
CHART = Path("build/peers.png")

# By course, and then by stack.
Traffic = dict[str, dict[str, Tokens]]


@dataclass(frozen=True)
class Found:
    kept: float
    characters: float


@dataclass
class Figures:
    megabytes: float = field(init=False)
    # With no model: the evidence, and the share of first citations that hold the answer.
    clean: tuple[Found, float] = field(init=False)
    chat: tuple[Found, float] = field(init=False)
    found: dict[str, Found] = field(init=False)
    seconds: dict[str, float] = field(init=False)
    reused_seconds: float = field(init=False)
    fresh: Traffic = field(default_factory=dict)
    repeated: Traffic = field(default_factory=dict)
    # Pandu's, and PyTorch's.
    sentences_a_second: tuple[float, float] = field(init=False)
    # Of the usual course, and of the large one.
    passages: tuple[int, int] = field(init=False)
    courses: int = field(init=False)
    usual_seconds: float = field(init=False)
    large_seconds: float = field(init=False)
    crowded_seconds: float = field(init=False)


@dataclass(frozen=True)
class Measure:
    name: str
    value: float
    least: float = float("-inf")
    most: float = float("inf")

    @property
    def is_met(self) -> bool:
        return self.least <= self.value <= self.most

    def cells(self) -> list[str]:
        target = f"≥ {self.least:g}" if self.least > float("-inf") else f"≤ {self.most:g}"
        value = f"{self.value:,.0f}" if self.value > 100 else f"{self.value:.3f}"
        return [self.name, value, target, "met" if self.is_met else "MISSED"]


def report(figures: Figures) -> bool:
    measures = [*_of_tokens(figures), *_of_evidence(figures), *_of_speed(figures)]
    print_table([["Measure", "Pandu", "Target", ""], *(each.cells() for each in measures)])
    _print_questions(figures)
    _print_tokens("No repeats", figures.fresh)
    _print_tokens(f"{REPEATED_SHARE:.0%} open with a repeat", figures.repeated)
    _print_details(figures)
    _draw(figures)
    return all(each.is_met for each in measures)


def _of_tokens(figures: Figures) -> list[Measure]:
    sent = {name: each.input for name, each in _overall(figures.fresh).items()}
    cheaper_agent = min(sent[AGENT], sent[RERANKED])
    return [
        Measure("Input tokens ÷ plain RAG", sent[PANDU] / sent[PLAIN], most=0.6),
        Measure("Input tokens ÷ LangChain", sent[PANDU] / cheaper_agent, most=0.5),
    ]


def _of_evidence(figures: Figures) -> list[Measure]:
    own = figures.found[PANDU]
    best_peer = max(each.kept for name, each in figures.found.items() if name != PANDU)
    (clean, first), (chat, first_in_chat) = figures.clean, figures.chat
    return [
        Measure("Answer kept", own.kept, least=0.9),
        Measure("Evidence, characters", own.characters, most=1600),
        Measure("Answer kept, less the best peer's", own.kept - best_peer, least=-0.02),
        Measure("First citation holds the answer", first, least=0.62),
        Measure("Chat spelling: change in that", first_in_chat - first, least=-0.03),
        Measure("Chat spelling: change in answers kept", chat.kept - clean.kept, least=-0.03),
    ]


def _of_speed(figures: Figures) -> list[Measure]:
    own, usual = figures.seconds[PANDU], figures.usual_seconds
    indexed, by_pytorch = figures.sentences_a_second
    return [
        Measure(f"Own time ÷ {RERANKED}", own / figures.seconds[RERANKED], most=0.6),
        Measure("Own time, reused ÷ new", figures.reused_seconds / own, most=0.15),
        Measure("Indexing speed ÷ PyTorch", indexed / by_pytorch, least=2),
        Measure("Own time, large course ÷ usual", figures.large_seconds / usual, most=1.5),
        Measure("Own time, many courses ÷ few", figures.crowded_seconds / usual, most=1.5),
        Measure("Memory of `up`, MB", figures.megabytes, most=1300),
    ]


def _print_questions(figures: Figures) -> None:
    rows = [
        [name, f"{each.kept:.3f}", f"{each.characters:,.0f}", _ms(figures.seconds[name])]
        for name, each in figures.found.items()
    ]
    print_table([["tydi-id", "Answer kept", "Characters", "Own time, mean ms"], *rows])


def _print_tokens(title: str, traffic: Traffic) -> None:
    header = [title, *(f"Input, {slug}" for slug in traffic), "Input", "Output", "Calls"]
    rows = [
        [
            name,
            *(f"{each[name].input:,.0f}" for each in traffic.values()),
            *(f"{tokens.input:,.0f}", f"{tokens.output:,.0f}", f"{tokens.calls:.1f}"),
            f"{_rupiah_a_month(tokens):,.0f}",
        ]
        for name, tokens in _overall(traffic).items()
    ]
    print_table([[*header, "Rp a month"], *rows])


def _print_details(figures: Figures) -> None:
    usual, large = figures.passages
    rows = [
        ["A reused answer, ms", _ms(figures.reused_seconds)],
        [f"{usual:,} passages, ms", _ms(figures.usual_seconds)],
        [f"{large:,} passages, ms", _ms(figures.large_seconds)],
        [f"{usual:,} passages among {figures.courses} courses, ms", _ms(figures.crowded_seconds)],
        ["Sentences a second", f"{figures.sentences_a_second[0]:.0f}"],
        ["The same on PyTorch", f"{figures.sentences_a_second[1]:.0f}"],
    ]
    print_table([["Pandu", ""], *rows])


def _overall(traffic: Traffic) -> dict[str, Tokens]:
    """Each course has as many conversations."""

    def average(parts: Sequence[Tokens]) -> Tokens:
        return Tokens(*(mean(column) for column in zip(*map(astuple, parts), strict=True)))

    courses = list(traffic.values())
    return {name: average([each[name] for each in courses]) for name in courses[0]}


def _rupiah_a_month(tokens: Tokens) -> float:
    dollars = (tokens.input * float(PRICE[0]) + tokens.output * float(PRICE[1])) / 1e6
    return dollars * float(settings.PANDU_USD_IDR) * CONVERSATIONS_A_MONTH


def _ms(seconds: float) -> str:
    return f"{seconds * 1000:,.0f}"


def _draw(figures: Figures) -> None:
    from matplotlib.figure import Figure

    tokens = _overall(figures.fresh)
    panels: Mapping[tuple[str, str], dict[str, float]] = {
        ("Input tokens a conversation", "{:,.0f}"): {n: tokens[n].input for n in tokens},
        ("Answer kept in the evidence", "{:.3f}"): {n: figures.found[n].kept for n in tokens},
        ("Own time a question, ms", "{:,.0f}"): {n: figures.seconds[n] * 1000 for n in tokens},
    }
    chart = Figure(figsize=(10, 2.4), layout="constrained")
    plots = chart.subplots(1, len(panels), sharey=True)
    for plot, ((title, form), values) in zip(plots, panels.items(), strict=True):
        colours = ["#0f766e" if name == PANDU else "#a8a29e" for name in values]
        bars = plot.barh(list(values), list(values.values()), color=colours)
        plot.bar_label(bars, fmt=form, padding=3)
        plot.set(title=title, xticks=[], xlim=(0, max(values.values()) * 1.25))
        plot.spines[["top", "right", "bottom"]].set_visible(False)
    plots[0].invert_yaxis()
    CHART.parent.mkdir(exist_ok=True)
    chart.savefig(CHART, dpi=110)
    say(f"The chart is in {CHART}")
