"""Find the mentor whom a schedule names."""

import re
from contextlib import suppress

from django.db.models import Q
from django.utils.translation import gettext as _

from courses.mentoring.slots import save_slots
from courses.models import Cohort, Role, User
from courses.models.mentoring import AWAITED, STATED
from formats.base.values import BadValue, plain
from transfer.imports.edits import is_as_imported, mark_imported

HONORIFICS = "kak|pak|bapak|bu|ibu|mas|mbak|coach|prof|dr|ir|mr|mrs|ms"

_ADDRESS = re.compile(r"[<(]?(?:mailto:)?([^\s<>(),;@]+@[^\s<>(),;@]*\w)[>)]?")
_DEGREES = re.compile(r"(?:, ?(?:\w{1,4}\.[\w. ]*|[A-Z]{2,4}\b))+$")
_HONORIFIC = re.compile(rf"^(?:(?:{HONORIFICS})[. ]+)+")


class Mentors:
    """A cohort's enrolled mentors and editors. A schedule alone gives nobody access."""

    def __init__(self, cohort: Cohort) -> None:
        teaching = Q(role=Role.MENTOR, cohort=cohort) | Q(role=Role.EDITOR)
        enrolments = cohort.course.enrolments.active().filter(teaching)
        people = User.objects.filter(pk__in=enrolments.values("user"))
        self.names = {user: _words(user.name) for user in people}

    def find(self, text: str) -> User | None:
        """Find a mentor by address, name or part of a name. Raises `BadValue` if several fit."""
        if address := _ADDRESS.search(plain(text)):
            return next((user for user in self.names if user.email == address[1]), None)
        if not (words := _words(text)):
            return None
        found = [user for user, name in self.names.items() if name == words]
        found = found or [user for user, name in self.names.items() if set(words) < set(name)]
        if len(found) > 1:
            problem = _("“%(name)s” may be any of %(people)s. Write the e-mail address instead.")
            raise BadValue(problem % {"name": text, "people": ", ".join(sorted(map(str, found)))})
        return found[0] if found else None

    def identify(self, text: str) -> int | str:
        """The mentor's id, or else the normalised text, so that two spellings compare equal."""
        with suppress(BadValue):
            if found := self.find(text):
                return found.pk
        return plain(text)

    def name_of(self, pk: int | None) -> str:
        return next((user.display_name for user in self.names if user.pk == pk), "")


def byline(text: str) -> str:
    """A description's line for a mentor who has no account. Students never see an address."""
    name = _ADDRESS.sub("", text).strip(" ,-")
    return f"Mentor: {name}" if name else ""


def assign_waiting_slots(cohort: Cohort) -> int:
    """Give mentors the slots that named them before they were enrolled. Returns how many."""
    mentors, slots = Mentors(cohort), []
    waiting = cohort.slots.filter(mentor=None, imported__contains={AWAITED: True})
    for slot in waiting.order_by("pk").select_for_update(no_key=True):
        if isinstance(mentor := mentors.identify(slot.imported[STATED]), str):
            continue
        slot.mentor_id, slot.imported[AWAITED] = mentor, False
        mark_imported(slot, ["mentor_id"])
        if is_as_imported(slot, "description", slot.description):
            slot.description = slot.description.removeprefix(byline(slot.imported[STATED])).strip()
            mark_imported(slot, ["description"])
        slots.append(slot)
    save_slots(slots)
    return len(slots)


def _words(name: str) -> list[str]:
    """The words of a name, without an honorific such as “Kak” or a degree after a comma."""
    return re.findall(r"\w+", _HONORIFIC.sub("", plain(_DEGREES.sub("", name))))
