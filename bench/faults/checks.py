"""What must hold afterwards. A check that had nothing to judge fails."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from bench.faults.aftermath import Money, Reservations, Seats, StoredTurn, Summaries
from bench.faults.classroom import Tap
from bench.live.browser import Message

# A process may grow by this share, or by this many megabytes if that is more.
MOST_GROWTH, MOST_MEGABYTES = 0.10, 30


@dataclass(frozen=True)
class Verdict:
    holds: bool
    found: str


def none_lost(messages: Sequence[Message], turns: Sequence[StoredTurn]) -> Verdict:
    stored = {(each.id, each.conversation, each.message) for each in turns}
    accepted = [each for each in messages if each.is_accepted]
    lost = sum((each.id, each.conversation, each.text) not in stored for each in accepted)
    return Verdict(bool(accepted) and not lost, f"{lost} of {len(accepted)} accepted")


def none_duplicated(messages: Sequence[Message], turns: Sequence[StoredTurn]) -> Verdict:
    sent = Counter((each.conversation, each.text) for each in messages if not each.refusal)
    extra = (Counter((each.conversation, each.message) for each in turns) - sent).total()
    twice = sum(each.paid_answers > 1 for each in turns)
    retried = sum(each.setbacks > 0 for each in messages)
    found = f"{extra} stored twice, {twice} written twice; {retried} were sent or attached again"
    return Verdict(retried > 0 and not (extra or twice), found)


def none_unanswered(messages: Sequence[Message], turns: Sequence[StoredTurn]) -> Verdict:
    """Its sender must have seen the very answer that is stored."""
    answers = {each.id: each.answer for each in turns if each.is_answered}
    taken = [each for each in messages if each.is_accepted or not each.refusal]
    missing = sum(not e.record or answers.get(e.id) != e.shown for e in taken)
    refused = len(messages) - len(taken)
    found = f"{missing} of {len(taken)}; {refused} more were refused"
    return Verdict(bool(taken) and not missing, found)


def no_double_booking(taps: Sequence[Tap], seats: Mapping[int, Seats]) -> Verdict:
    held = [(slot, student) for slot, each in seats.items() for student in each.students]
    told = {(each.slot_id, each.browser.student_id) for each in taps if each.state == "done"}
    rivals = Counter(slot for slot, _ in {(e.slot_id, e.browser.student_id) for e in taps})
    over = sum(len(each.students) > each.capacity for each in seats.values())
    untrue = len(told ^ set(held)) + len(held) - len(set(held))
    unheard = sum(each.state is None for each in taps)
    is_contested = any(rivals[slot] > each.capacity for slot, each in seats.items())
    found = (
        f"{len(taps)} taps, {unheard} unanswered, took {len(held)} of "
        f"{sum(each.capacity for each in seats.values())} seats; "
        f"{over} slots overfull, {untrue} seats not as the student was told"
    )
    return Verdict(is_contested and not (over or untrue or unheard), found)


def no_cap_passed(money: Money) -> Verdict:
    is_under = max(money.spent, money.billed) <= money.site_cap
    is_whole = money.tallied == money.spent and money.calls <= money.entries
    is_fair = money.most_by_a_student <= money.student_cap
    found = (
        f"site: Rp {money.spent:,.0f} of {money.site_cap:,.0f} in {money.entries} entries "
        f"(provider: Rp {money.billed:,.0f}, {money.calls} calls); "
        f"a student: Rp {money.most_by_a_student:,.0f} of {money.student_cap:,.0f}; "
        f"{money.turns_at_a_cap} turns met a cap"
    )
    return Verdict(is_under and is_whole and is_fair and money.turns_at_a_cap > 0, found)


def no_reservation_left(left: Reservations) -> Verdict:
    found = f"{left.open} open, Rp {left.reserved:,.0f} held; {left.swept} were swept"
    return Verdict(left.swept > 0 and not (left.open or left.reserved), found)


def summaries_made(summaries: Summaries) -> Verdict:
    found = f"{summaries.missing} of {summaries.due} conversations behind"
    return Verdict(summaries.due > 0 and not summaries.missing, found)


def memory_flat(early: Mapping[str, float], late: Mapping[str, float]) -> Verdict:
    """Process by process, since one that was killed starts afresh and would hide a leak."""
    growth = {name: late[name] - size for name, size in early.items()}
    is_flat = all(growth[e] <= max(MOST_GROWTH * early[e], MOST_MEGABYTES) for e in early)
    most = max(growth, key=growth.__getitem__)
    found = (
        f"{sum(early.values()):,.0f} MB, then {sum(late[e] for e in early):,.0f} MB; "
        f"most growth: {most}, {growth[most]:+.0f} MB"
    )
    return Verdict(is_flat, found)


def unbuffered(as_deployed: tuple[int, int], buffering: tuple[int, int]) -> Verdict:
    """Each is how many characters of a stalled reply had arrived, and how many were written."""
    found = "{} of {} characters; with buffering forced, {} of {}".format(*as_deployed, *buffering)
    return Verdict(as_deployed[0] == as_deployed[1] > 0 and buffering[0] < buffering[1], found)
