"""The scheduler's tools. Those that would change something only propose it."""

from collections.abc import Sequence

from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext

from assistant.core.agents import Agent
from assistant.core.student import Asker
from assistant.models import Action
from assistant.replies.markdown import bullets, link, paragraphs, plain
from assistant.tools.proposals import propose
from assistant.tools.registry import Call, Result, Text, tool
from assistant.tools.sessions import fitting, lacks_mentor
from assistant.understand.periods import period_in
from courses.api import Session, agenda, normalise, obstacle, rows_version, span, terms
from courses.models import Booking

MOST_LISTED = 4
MOST_PROPOSED = 3

_RECORDING = frozenset(terms("rekaman recording replay"))


def schedule_version(asker: Asker) -> str:
    bookings = Booking.objects.filter(slot__cohort=asker.cohort)
    # After midnight, "besok" is another day.
    return f"{timezone.localdate()} {rows_version(asker.cohort.slots.all(), bookings)}"


@tool(Agent.SCHEDULER, gettext_lazy("The schedule"), schedule_version, volatile=True)
def mentoring_schedule(call: Call, about: Text = "") -> Result:
    """Live classes and mentoring slots, with links and recordings. `about` narrows it by day,
    time, mentor or title, in the student's own words."""
    asker, today = call.asker, timezone.localdate()
    own, days = agenda(asker.student, asker.cohort), period_in(about, today).days
    if _RECORDING & set(terms(normalise(about))) or (days and max(days) < today):
        return _recordings(asker, own.past, about)
    ahead = sorted([*own.coming, *own.offered], key=lambda each: each.slot.starts_at)
    if not ahead:
        return Result(_("No class or mentoring session is scheduled yet."), is_empty=True)
    meant = fitting(ahead, about)
    heading = _("Coming up:") if meant else _("Nothing is scheduled then. These come next:")
    if lacks_mentor(ahead, about, asker.cohort):
        heading = _("I found nothing scheduled with a mentor of that name. These come next:")
    listed = _listed(meant or fitting(ahead, about, any_time=True))
    return Result(paragraphs(heading, listed, _whole_schedule(asker)))


@tool(Agent.SCHEDULER, gettext_lazy("The student’s bookings"), schedule_version, volatile=True)
def my_bookings(call: Call) -> Result:
    """The sessions that the student has booked."""
    if booked := _booked(call.asker):
        return Result(paragraphs(_("You have booked:"), _listed(booked, most=10)))
    return Result(paragraphs(_("You have no booking coming up."), _whole_schedule(call.asker)))


@tool(Agent.SCHEDULER, gettext_lazy("Propose a booking"), schedule_version, cacheable=False)
def book_mentoring(call: Call, about: Text = "") -> Result:
    """Show the student buttons for the free slots that fit `about`: day, time, mentor or title.
    Nothing is booked until they tap one."""
    asker = call.asker
    own = agenda(asker.student, asker.cohort)
    free = [each for each in own.offered if each.seats_left]
    if not free:
        text = _("There is no free mentoring slot at the moment.")
        return Result(paragraphs(text, _whole_schedule(asker)))
    meant = fitting(free, about)
    choices = (meant or fitting(free, about, any_time=True))[: 3 * MOST_PROPOSED]
    obstacles = [obstacle(asker.student, each.slot) for each in choices]
    allowed = [each for each, reason in zip(choices, obstacles, strict=True) if not reason]
    if not allowed:
        return Result(paragraphs(_listed(choices), next(str(e.label) for e in obstacles if e)))
    for each in allowed[:MOST_PROPOSED]:
        propose(asker.turn, Action.BOOK, each.slot)
    heading = _("You can book:") if meant else _("No slot is free then. These are the nearest:")
    if lacks_mentor(free, about, asker.cohort):
        heading = _("I found no free slot with a mentor of that name. These are the nearest:")
    advice = _("Nothing is booked until you tap a button below.")
    return Result(paragraphs(heading, _listed(allowed[:MOST_PROPOSED]), advice))


@tool(Agent.SCHEDULER, gettext_lazy("Propose a cancellation"), schedule_version, cacheable=False)
def cancel_booking(call: Call, about: Text = "") -> Result:
    """Show the student buttons to cancel their bookings that fit `about`. Nothing is cancelled
    until they tap one."""
    booked = [each for each in _booked(call.asker) if not each.slot.is_cancelled]
    if not booked:
        return Result(_("You have no booking coming up."))
    meant = fitting(booked, about) or booked
    allowed = [each for each in meant if each.can_cancel][:MOST_PROPOSED]
    if not allowed:
        too_late = _("The deadline for cancelling has passed. Please tell your mentor.")
        return Result(paragraphs(_listed(meant), too_late))
    for each in allowed:
        propose(call.asker.turn, Action.CANCEL, each.slot)
    heading = _("You have booked:")
    if lacks_mentor(booked, about, call.asker.cohort):
        heading = _("I found no booking with a mentor of that name. You have booked:")
    advice = _("Nothing is cancelled until you tap a button below.")
    return Result(paragraphs(heading, _listed(allowed), advice))


@tool(Agent.SCHEDULER, gettext_lazy("Propose asking a mentor"), lambda asker: "", cacheable=False)
def ask_mentor(call: Call, question: Text = "") -> Result:
    """Show the student a button that sends their question to a human mentor."""
    propose(call.asker.turn, Action.ASK_MENTOR, text=question or call.asker.turn.message)
    return Result(
        _("I can pass your question to a mentor. Check it below and send it; the reply comes here.")
    )


def _booked(asker: Asker) -> list[Session]:
    return [each for each in agenda(asker.student, asker.cohort).coming if each.booking]


def _recordings(asker: Asker, past: Sequence[Session], about: str) -> Result:
    if not past:
        return Result(_("No session has taken place yet, so there is no recording."), is_empty=True)
    meant = fitting(past, about)
    heading = _("Past sessions:") if meant else _("There was no session then. The latest were:")
    if lacks_mentor(past, about, asker.cohort):
        heading = _("I found no past session with a mentor of that name. The latest were:")
    return Result(paragraphs(heading, _listed(meant or past), _whole_schedule(asker)))


def _listed(sessions: Sequence[Session], most: int = MOST_LISTED) -> str:
    return bullets(map(_described, sessions[:most]))


def _described(session: Session) -> str:
    slot = session.slot
    title = link(slot.title, slot.get_absolute_url())
    if slot.mentor and slot.mentor.name:
        title = _("%(title)s with %(mentor)s") % {"title": title, "mentor": plain(slot.mentor.name)}
    parts = [f"**{span(slot.starts_at, slot.ends_at)}**: {title}", _state(session)]
    parts += [plain(session.place)] if session.place and not slot.is_over else []
    parts += [link(_("Join"), session.link)] if session.link else []
    return " · ".join(parts)


def _state(session: Session) -> str:
    if session.slot.is_cancelled:
        return _("cancelled")
    if session.recording_url:
        return link(_("Watch the recording"), session.recording_url)
    if session.slot.is_over:
        return _("no recording has been posted")
    if session.booking:
        return _("you have a seat")
    if session.seats_left is None:
        return _("live class, no booking needed")
    seats = ngettext("%(count)d seat left", "%(count)d seats left", session.seats_left)
    return seats % {"count": session.seats_left} if session.seats_left else _("full")


def _whole_schedule(asker: Asker) -> str:
    return link(_("See the whole schedule"), reverse("schedule", args=[asker.course.slug]))
