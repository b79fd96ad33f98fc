"""The scheduler's tools that offer to take, move or give up a seat. They only propose."""

from collections.abc import Sequence
from datetime import datetime
from itertools import islice, product

from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from assistant.core.agents import Agent
from assistant.core.intents import Intent
from assistant.core.results import ToolOutput
from assistant.core.student import StudentContext
from assistant.models import Action
from assistant.replies.markdown import paragraphs
from assistant.tools.mentoring import schedule_version
from assistant.tools.proposals import pending_notices, propose
from assistant.tools.registry import Text, ToolContext, tool
from assistant.tools.session_lists import booked_sessions, link_to_schedule, list_sessions
from assistant.tools.sessions import lacks_mentor, matching_sessions
from assistant.understand.moves import asks_to_move, cannot_attend, move_in
from courses.mentoring.agenda import Session, agenda
from courses.mentoring.bookings import RefusalReason, booking_obstacle
from courses.models import Slot
from memory.api import TurnRules

MOST_PROPOSED = 3
# Each takes a few queries to check.
MOST_TRIED = 3 * MOST_PROPOSED


@tool(Agent.SCHEDULER, gettext_lazy("Propose a booking"), schedule_version, cacheable=False)
def book_mentoring(call: ToolContext, about: Text = "") -> ToolOutput:
    """Show the student buttons for the free slots that fit `about`: day, time, mentor or title,
    in their own words. Nothing is booked until they tap one."""
    asker = call.asker
    # "Sabtu aku ga bisa, minggu aja" asks for a move, if Saturday is booked.
    is_swap = cannot_attend(about, timezone.localdate(), _starts(_seats(asker)))
    if (words := about if is_swap else _request_to_move(asker, about)) and _may_move(asker):
        return move_booking(call, words)
    return ToolOutput(_offer_seats(asker, about))


@tool(Agent.SCHEDULER, gettext_lazy("Propose moving a booking"), schedule_version, cacheable=False)
def move_booking(call: ToolContext, about: Text = "") -> ToolOutput:
    """Show the student buttons to swap a booking for another slot. `about` is their own words,
    with the old and the new time. Nothing is moved until they tap one."""
    asker, booked = call.asker, _seats(call.asker)
    move = move_in(about or asker.turn.message, timezone.localdate(), _starts(booked))
    if not booked:
        notice = _("You have no booking to move, so this would be a new one.")
        return ToolOutput(paragraphs(notice, _offer_seats(asker, move.new)))
    leaving, refusal = _to_give_up(asker, booked, move.old)
    if not leaving:
        return ToolOutput(refusal)
    offer = _offer_seats(asker, move.new, [session.slot for session in leaving])
    return ToolOutput(paragraphs(_("You have booked:"), list_sessions(leaving), offer))


@tool(Agent.SCHEDULER, gettext_lazy("Propose a cancellation"), schedule_version, cacheable=False)
def cancel_booking(call: ToolContext, about: Text = "") -> ToolOutput:
    """Show the student buttons to cancel their bookings that fit `about`. Nothing is cancelled
    until they tap one."""
    asker = call.asker
    if (words := _request_to_move(asker, about)) and _may_move(asker):
        return move_booking(call, words)
    if not (booked := _seats(asker)):
        return ToolOutput(_("You have no booking coming up."))
    leaving, refusal = _to_give_up(asker, booked, about)
    if not leaving:
        return ToolOutput(refusal)
    for session in leaving:
        propose(asker.turn, Action.CANCEL, session.slot)
    return ToolOutput(
        paragraphs(_("You have booked:"), list_sessions(leaving), *pending_notices(asker.turn))
    )


def _seats(asker: StudentContext) -> list[Session]:
    return [session for session in booked_sessions(asker) if not session.slot.is_cancelled]


def _starts(sessions: Sequence[Session]) -> list[datetime]:
    return [timezone.localtime(session.slot.starts_at) for session in sessions]


def _request_to_move(asker: StudentContext, about: str) -> str:
    """The words that ask for a move, if any. Booking or cancelling would do only half of it."""
    return next(filter(asks_to_move, (about, asker.turn.message)), "")


def _may_move(asker: StudentContext) -> bool:
    turn = asker.turn
    kind = Intent(turn.intent or Intent.BOOK).for_rules
    return TurnRules(asker.student, asker.course, turn.message, kind).allows("move_booking")


def _to_give_up(
    asker: StudentContext, booked: Sequence[Session], about: str
) -> tuple[list[Session], str]:
    """The bookings that the words mean and that can still be given up, or else why none is."""
    if lacks_mentor(booked, about, asker.cohort):
        heading = _("I found no booking with a mentor of that name. You have booked:")
        return [], paragraphs(heading, list_sessions(booked))
    if not (meant := matching_sessions(booked, about, is_missed=True)):
        return [], paragraphs(
            _("You have no booking then. You have booked:"), list_sessions(booked)
        )
    if allowed := [session for session in meant if session.can_cancel]:
        return allowed[:MOST_PROPOSED], ""
    return [], paragraphs(list_sessions(meant), str(RefusalReason.TOO_LATE.label))


def _offer_seats(asker: StudentContext, about: str, origins: Sequence[Slot] = ()) -> str:
    """Propose the free slots that fit: in exchange for each of `origins`, or else to book."""
    free = [s for s in agenda(asker.student, asker.cohort).offered if s.seats_left]
    if not free:
        text = _("There is no free mentoring slot at the moment.")
        return paragraphs(text, link_to_schedule(asker))
    meant = matching_sessions(free, about)
    if not (choices := meant or matching_sessions(free, about, any_time=True)):
        text = _("No slot is free apart from what you ruled out.")
        return paragraphs(text, link_to_schedule(asker))
    given_up: Sequence[Slot | None] = [*origins] or [None]
    tried = list(islice(product(choices, given_up), MOST_TRIED))
    obstacles = [booking_obstacle(asker.student, s.slot, leaving=origin) for s, origin in tried]
    allowed = [pair for pair, reason in zip(tried, obstacles, strict=True) if not reason]
    if not allowed:
        return paragraphs(list_sessions(choices), next(str(why.label) for why in obstacles if why))
    offered = allowed[:MOST_PROPOSED]
    for session, origin in offered:
        propose(asker.turn, Action.MOVE if origin else Action.BOOK, session.slot, origin=origin)
    heading = _("You can move it to:") if origins else _("You can book:")
    if not meant:
        heading = _("No slot is free then. These are the nearest:")
    if lacks_mentor(free, about, asker.cohort):
        heading = _("I found no free slot with a mentor of that name. These are the nearest:")
    sessions = list(dict.fromkeys(session for session, _origin in offered))
    return paragraphs(heading, list_sessions(sessions), *pending_notices(asker.turn))
