"""What each stack spends on the students' messages, and how often its evidence is complete."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field
from statistics import fmean

from django.conf import settings
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from tqdm import tqdm

from assistant.preparation.jobs import sections_of, templates_job
from bench.common import PRICE, print_table
from bench.conversations import is_complete_prompt
from bench.peers import stacks, traffic
from bench.peers.contest import AGENT, PANDU, PLAIN, Chat, Measure, Setup, fair_provider
from bench.peers.provider import FairProvider
from budgets.models import LedgerEntry
from courses.models import Course, LikelyQuestion
from pandu.simulation.preparer import write_preparation
from pandu.simulation.server import Totals, count_input, count_tokens

CONVERSATIONS_A_MONTH = 3200 * 30


@dataclass
class Bill:
    """One stack's."""

    # Paid once a month, however many ask.
    fixed_rupiah: float = 0
    conversations: int = 0
    calls: int = 0
    tokens_input: int = 0
    tokens_output: int = 0
    # For each message that the course answers, whether its evidence was complete.
    marks: list[bool] = field(default_factory=list)

    def add(self, before: Totals, after: Totals) -> None:
        self.conversations += 1
        self.calls += after.calls - before.calls
        self.tokens_input += after.tokens_input - before.tokens_input
        self.tokens_output += after.tokens_output - before.tokens_output

    @property
    def rupiah_a_month(self) -> float:
        spent = _rupiah(self.tokens_input, self.tokens_output)
        return spent * CONVERSATIONS_A_MONTH / self.conversations + self.fixed_rupiah

    @property
    def rupiah_a_complete_turn(self) -> float:
        turns_a_month = sum(self.marks) * CONVERSATIONS_A_MONTH / self.conversations
        return self.rupiah_a_month / turns_a_month


def measure(setup: Setup) -> list[Measure]:
    courses = {slug: setup.course(slug) for slug in setup.slugs}
    conversations = list(traffic.conversations(setup.data, setup.slugs))
    bills = {PANDU: Bill(sum(map(_preparing, courses.values()))), PLAIN: Bill(), AGENT: Bill()}
    started = timezone.now()
    with fair_provider(searches_again=True) as provider:
        starts = {slug: stacks.side_by_side(course, provider) for slug, course in courses.items()}
        for slug, conversation in tqdm(conversations, "Conversations"):
            for name, start in starts[slug].items():
                _play(start(), conversation, provider, bills[name])
    turns = sum(len(conversation) for _slug, conversation in conversations)
    print(f"{len(conversations)} conversations of {turns} messages\n")
    _print_bills(bills)
    _print_purposes(bills[PANDU], LedgerEntry.objects.filter(created_at__gte=started))
    own, plain = bills[PANDU], bills[PLAIN]
    each_complete = own.rupiah_a_complete_turn / plain.rupiah_a_complete_turn
    return [
        Measure(
            "A month's spend ÷ plain RAG's", own.rupiah_a_month / plain.rupiah_a_month, most=0.85
        ),
        Measure("The same, for each turn with complete evidence", each_complete, most=0.45),
        Measure(
            "Input tokens ÷ LangChain's", own.tokens_input / bills[AGENT].tokens_input, most=0.5
        ),
    ]


def _play(
    chat: Chat, conversation: traffic.Conversation, provider: FairProvider, bill: Bill
) -> None:
    before = provider.totals
    for label in conversation:
        provider.expect(label)
        chat.ask(label["message"])
        if label["expect"] == "answer":
            bill.marks.append(any(is_complete_prompt(label, e) for e in provider.requests[-1:]))
        chat.rest()
    chat.end()
    bill.add(before, provider.totals)


def _preparing(course: Course) -> float:
    """The rupiah of one whole pass, as if the course had no likely questions yet."""
    with transaction.atomic():
        LikelyQuestion.objects.filter(lesson__course=course).delete()
        jobs = [section.job for section in sections_of(course, course.lessons.all())]
        transaction.set_rollback(True)
    distinct = {job.digest: job for job in (*jobs, templates_job(course))}
    bodies = [{"messages": [{"content": m.content} for m in e.messages]} for e in distinct.values()]
    written = map(write_preparation, bodies)
    return _rupiah(sum(map(count_input, bodies)), sum(map(count_tokens, written)))


def _rupiah(tokens_input: int, tokens_output: int) -> float:
    dollars = (tokens_input * float(PRICE[0]) + tokens_output * float(PRICE[1])) / 1e6
    return dollars * float(settings.PANDU_USD_IDR)


def _print_bills(bills: Mapping[str, Bill]) -> None:
    header = ["A conversation", "Input tokens", "Output tokens", "Calls", "Rp a month"]
    rows = [[*header, "Complete evidence", "Rp for each such turn"]]
    for name, bill in bills.items():
        tokens = (f"{n / bill.conversations:,.0f}" for n in (bill.tokens_input, bill.tokens_output))
        spent = f"{bill.calls / bill.conversations:.1f}", f"{round(bill.rupiah_a_month, -3):,.0f}"
        complete = f"{fmean(bill.marks):.2f}", f"{bill.rupiah_a_complete_turn:.1f}"
        rows.append([name, *tokens, *spent, *complete])
    print_table(rows)


def _print_purposes(bill: Bill, entries: QuerySet[LedgerEntry]) -> None:
    """Pandu's month by its own ledger. A later round carries the reply of its turn."""
    spent: dict[str, float] = defaultdict(float)
    seen = set()
    for entry in entries.order_by("created_at"):
        is_later = (entry.purpose, entry.turn_id) in seen
        seen.add((entry.purpose, entry.turn_id))
        name = f"{entry.purpose}, later rounds" if is_later else entry.purpose
        spent[name] += _rupiah(entry.tokens_input, entry.tokens_output)
    scale = CONVERSATIONS_A_MONTH / bill.conversations
    month = {name: rupiah * scale for name, rupiah in spent.items()}
    month["preparing"] = bill.fixed_rupiah
    print_table([["Pandu's calls", "Rp a month"], *([n, f"{e:,.0f}"] for n, e in month.items())])
