"""Enrol the people of a roster."""

from collections import defaultdict

from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils.translation import gettext as _

from courses.mail import can_send_mail
from courses.models import Cohort, Enrolment, Invitation, Role, User
from courses.people.enrolments import EnrolResult, enrol, enrol_newcomers, remove_enrolment
from formats.base.values import plain
from formats.tables.reader import BadRows
from formats.tables.roster import RosterRow, read_roster
from transfer.imports.targets import wait_for_other_imports
from transfer.tables.mentors import assign_waiting_slots
from transfer.tables.outcome import ReportLine, RowAction, TableReport, in_row


@transaction.atomic
def import_roster(content: bytes, cohort: Cohort, moves_students: bool = True) -> TableReport:
    """Enrol a roster's people, and remove nobody. Raises `UnreadableFile` or `ImportRefused`."""
    people, notes = read_roster(content)
    wait_for_other_imports(cohort.course.slug)
    importer = _RosterImport(cohort, people, moves_students, notes)
    # In one order everywhere, so that two courses' imports can't lock each other out.
    for person in sorted(people, key=lambda person: person.email):
        importer.add(person)
    if importer.faults:
        raise BadRows([in_row(row, cause) for row, cause in sorted(importer.faults.items())])
    if count := assign_waiting_slots(cohort):
        notes.append(_("Slots that were waiting for their mentor: %(count)d.") % {"count": count})
    lines = [importer.lines[person.row] for person in people]
    if not can_send_mail() and any(line.action == RowAction.NEW for line in lines):
        notes.append(_("No mail server is set, so copy the invitation links from the admin."))
    return TableReport(lines, notes)


class _RosterImport:
    def __init__(
        self, cohort: Cohort, people: list[RosterRow], moves_students: bool, notes: list[str]
    ) -> None:
        self.cohort, self.course = cohort, cohort.course
        self.moves_students, self.notes = moves_students, notes
        self.lines: dict[int, ReportLine] = {}
        self.faults: dict[int, str] = {}
        self.listed = {(person.email, person.role or Role.STUDENT) for person in people}
        self.enrolments: dict[str, list[Enrolment]] = defaultdict(list)
        known = self.course.enrolments.filter(user__email__in=[row.email for row in people])
        for enrolment in known.select_related("user", "cohort"):
            self.enrolments[enrolment.user.email].append(enrolment)
        # Of an address's several rows, the first.
        wanted = {row.email: (row.name, Role(row.role or Role.STUDENT)) for row in people[::-1]}
        self.newcomers = enrol_newcomers(wanted, cohort)

    def add(self, person: RosterRow) -> None:
        try:
            self.lines[person.row] = self._enrol(person)
        except ValidationError as error:
            self.faults[person.row] = " ".join(error.messages)

    def _enrol(self, person: RosterRow) -> ReportLine:
        enrolments = self.enrolments[person.email]
        here = [row for row in enrolments if row.cohort in (self.cohort, None)]
        role = Role(person.role or _present_role(here))
        as_student = next((row for row in enrolments if row.role == role == Role.STUDENT), None)
        if made := self.newcomers.pop(person.email, None):
            result = EnrolResult(made, is_new_account=True, is_new=True, was_moved=False)
        elif present := next((row for row in here if row.role == role), None):
            # Most rows of a roster that is imported again, and they need no query.
            result = EnrolResult(present, is_new_account=False, is_new=False, was_moved=False)
        else:
            stays = role == Role.EDITOR or (as_student and not self.moves_students)
            cohort = None if stays else self.cohort
            result = enrol(person.email, person.name, self.course, role, cohort)
        user = result.enrolment.user
        before = [_describe(old) for old in self._drop_other_role(person, role, here)]
        if result.was_moved and as_student:
            before.append(_describe(as_student))
        if old_name := self._rename(person, user):
            before.insert(0, old_name)
        self._add_notes(person, result.enrolment)
        otherwise = RowAction.NEW if result.is_new else RowAction.UNCHANGED
        action = RowAction.CHANGED if before else otherwise
        # Not the account's own name, or a preview would tell who owns any address.
        subject = f"{person.name} <{person.email}>" if person.name else person.email
        return ReportLine(action, subject, _describe(result.enrolment), " · ".join(before))

    def _drop_other_role(
        self, person: RosterRow, role: Role, here: list[Enrolment]
    ) -> list[Enrolment]:
        """Drop the student role of someone now listed as this cohort's mentor, or the reverse."""
        other = {Role.STUDENT: Role.MENTOR, Role.MENTOR: Role.STUDENT}.get(role)
        if not person.role or (person.email, other) in self.listed:
            return []
        dropped = [row for row in here if row.role == other]
        for enrolment in dropped:
            remove_enrolment(enrolment)
        return dropped

    def _rename(self, person: RosterRow, user: User) -> str:
        """Correct the name of an account that its owner hasn't taken yet. Returns the old name."""
        if not person.name or person.name == user.name:
            return ""
        is_ours = Invitation.objects.filter(user=user, course=self.course).exists()
        if is_ours and not (user.name and user.has_usable_password()):
            old, user.name = user.name or user.email, person.name
            user.save(update_fields=["name"])
            return old
        if plain(person.name) != plain(user.name):
            self._note(person, _("This person already has an account, which keeps its name."))
        return ""

    def _add_notes(self, person: RosterRow, enrolment: Enrolment) -> None:
        if enrolment.cohort not in (self.cohort, None):
            note = _(
                "%(email)s stays in %(cohort)s. To move them, choose a cohort or use --cohort."
            )
            self._note(person, note % {"email": person.email, "cohort": enrolment.cohort})
        if not enrolment.is_active:
            note = _("The enrolment of %(email)s is suspended or has ended, and stays so.")
            self._note(person, note % {"email": person.email})
        is_editor = any(row.role == Role.EDITOR for row in self.enrolments[person.email])
        if is_editor and person.role and (person.email, Role.EDITOR) not in self.listed:
            self._note(person, _("%(email)s also stays an editor.") % {"email": person.email})

    def _note(self, person: RosterRow, text: str) -> None:
        self.notes.append(in_row(person.row, text))


def _present_role(enrolments: list[Enrolment]) -> str:
    """The role to keep if none is stated, so that a listed mentor doesn't become a student."""
    roles = {enrolment.role for enrolment in enrolments}
    return next((role for role in Role if role in roles), Role.STUDENT)


def _describe(enrolment: Enrolment) -> str:
    role = enrolment.get_role_display()
    return f"{role}, {enrolment.cohort}" if enrolment.cohort else role
