"""Sessions as the scheduler lists them in a reply."""

from collections.abc import Sequence

from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from assistant.core.student import StudentContext
from assistant.replies.markdown import bullets, link, plain
from common.times import span
from courses.mentoring.agenda import Session, agenda

MOST_LISTED = 4


def booked_sessions(asker: StudentContext) -> list[Session]:
    return [session for session in agenda(asker.student, asker.cohort).coming if session.booking]


def list_sessions(sessions: Sequence[Session], most: int = MOST_LISTED) -> str:
    return bullets(map(_describe, sessions[:most]))


def _describe(session: Session) -> str:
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


def link_to_schedule(asker: StudentContext) -> str:
    return link(_("See the whole schedule"), reverse("schedule", args=[asker.course.slug]))
