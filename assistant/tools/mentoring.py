"""The scheduler's tools that show the schedule, and the one that offers to ask a mentor."""

from collections.abc import Sequence

from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from assistant.core.agents import Agent
from assistant.core.results import ToolOutput
from assistant.core.student import StudentContext
from assistant.models import Action
from assistant.replies.markdown import paragraphs
from assistant.tools.proposals import propose
from assistant.tools.registry import Text, ToolContext, tool
from assistant.tools.session_lists import booked_sessions, link_to_schedule, list_sessions
from assistant.tools.sessions import lacks_mentor, matching_sessions
from assistant.understand.periods import period_in
from common.versions import rows_version
from courses.mentoring.agenda import Session, agenda
from courses.models import Booking
from text.spelling import normalise
from text.terms import terms

_RECORDING = frozenset(terms("rekaman recording replay"))


def schedule_version(asker: StudentContext) -> str:
    bookings = Booking.objects.filter(slot__cohort=asker.cohort)
    # After midnight, "besok" is another day.
    return f"{timezone.localdate()} {rows_version(asker.cohort.slots.all(), bookings)}"


@tool(Agent.SCHEDULER, gettext_lazy("The schedule"), schedule_version, volatile=True)
def mentoring_schedule(call: ToolContext, about: Text = "") -> ToolOutput:
    """Live classes and mentoring slots, with links and recordings. `about` narrows it by day,
    time, mentor or title, in the student's own words."""
    asker, today = call.asker, timezone.localdate()
    plan, days = agenda(asker.student, asker.cohort), period_in(about, today, is_missed=True).days
    if _RECORDING & set(terms(normalise(about))) or (days and max(days) < today):
        return _recordings(asker, plan.past, about)
    ahead = sorted([*plan.coming, *plan.offered], key=lambda session: session.slot.starts_at)
    if not ahead:
        return ToolOutput(_("No class or mentoring session is scheduled yet."), is_empty=True)
    meant = matching_sessions(ahead, about)
    heading = _("Coming up:") if meant else _("Nothing is scheduled then. These come next:")
    if lacks_mentor(ahead, about, asker.cohort):
        heading = _("I found nothing scheduled with a mentor of that name. These come next:")
    if not (sessions := meant or matching_sessions(ahead, about, any_time=True)):
        heading = _("Nothing is scheduled apart from what you ruled out.")
    return ToolOutput(paragraphs(heading, list_sessions(sessions), link_to_schedule(asker)))


@tool(Agent.SCHEDULER, gettext_lazy("The student’s bookings"), schedule_version, volatile=True)
def my_bookings(call: ToolContext) -> ToolOutput:
    """The sessions that the student has booked."""
    if booked := booked_sessions(call.asker):
        return ToolOutput(paragraphs(_("You have booked:"), list_sessions(booked, most=10)))
    return ToolOutput(paragraphs(_("You have no booking coming up."), link_to_schedule(call.asker)))


@tool(Agent.SCHEDULER, gettext_lazy("Propose asking a mentor"), lambda asker: "", cacheable=False)
def ask_mentor(call: ToolContext, question: Text = "") -> ToolOutput:
    """Show the student a button that sends their question to a human mentor."""
    propose(call.asker.turn, Action.ASK_MENTOR, text=question or call.asker.turn.message)
    return ToolOutput(
        _("I can pass your question to a mentor. Check it below and send it; the reply comes here.")
    )


def _recordings(asker: StudentContext, past: Sequence[Session], about: str) -> ToolOutput:
    if not past:
        return ToolOutput(
            _("No session has taken place yet, so there is no recording."), is_empty=True
        )
    meant = matching_sessions(past, about, is_missed=True)
    heading = _("Past sessions:") if meant else _("There was no session then. The latest were:")
    if lacks_mentor(past, about, asker.cohort):
        heading = _("I found no past session with a mentor of that name. The latest were:")
    return ToolOutput(paragraphs(heading, list_sessions(meant or past), link_to_schedule(asker)))
