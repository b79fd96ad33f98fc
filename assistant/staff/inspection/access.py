"""Open a conversation for a member of staff. There is no way in that isn't logged."""

from dataclasses import dataclass
from functools import cached_property
from uuid import UUID

from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _

from assistant.models import ConversationReading
from courses.access import NotAvailable
from courses.models import Cohort, Role, User
from memory.models import Conversation, Turn
from text.names import NameFinder, names_and_parts

HIDDEN = "●●●"


@dataclass(frozen=True)
class OpenedConversation:
    conversation: Conversation
    reader: User
    # Ops see what was said, but not who said it.
    is_named: bool

    @property
    def is_own(self) -> bool:
        return self.conversation.student_id == self.reader.pk

    @property
    def student(self) -> str:
        student = self.conversation.student
        return student.display_name if self.is_named else pseudonym(student.pk)

    @cached_property
    def cohort(self) -> Cohort | None:
        """The student's cohort, if the reader teaches it."""
        cohorts = self.conversation.student.enrolments.filter(role=Role.STUDENT).values("cohort")
        taught = Cohort.objects.taught_by(self.reader)
        return taught.filter(course=self.conversation.course, pk__in=cohorts).first()

    def redact(self, text: str) -> str:
        """Hide the student's past and present names and addresses, unless the reader knows them."""
        return text if self.is_named else self._names.sub(HIDDEN, text)

    @cached_property
    def _names(self) -> NameFinder:
        return NameFinder(names_and_parts(self.conversation.student.names))


def open_conversation(reader: User, pk: UUID) -> OpenedConversation:
    return _open(reader, pk, None)


def open_turn(
    reader: User, pk: UUID, must_be_named: bool = False
) -> tuple[OpenedConversation, Turn]:
    if (turn := Turn.objects.filter(pk=pk).first()) is None:
        raise _not_available()
    opened = _open(reader, turn.conversation_id, turn.pk, must_be_named)
    turn.conversation = opened.conversation
    return opened, turn


def pseudonym(student_id: int) -> str:
    """A student's stable alias, which ops see in place of the name."""
    code = salted_hmac("pseudonym", str(student_id), algorithm="sha256").hexdigest()[:6]
    return _("Student %(code)s") % {"code": code.upper()}


def _open(
    reader: User, pk: UUID, turn_id: UUID | None, must_be_named: bool = False
) -> OpenedConversation:
    rows = Conversation.objects.inspectable_by(reader).select_related("course", "student")
    if (conversation := rows.filter(pk=pk).first()) is None:
        raise _not_available()
    opened = OpenedConversation(conversation, reader, vars(conversation)["is_named"])
    if must_be_named and not opened.is_named:
        raise _not_available()
    if not opened.is_own:
        ConversationReading.objects.create(
            reader=reader,
            reader_email=reader.email or reader.display_name,
            student=conversation.student,
            course=conversation.course,
            conversation_id=pk,
            turn_id=turn_id,
        )
    return opened


def _not_available() -> NotAvailable:
    return NotAvailable(_("This conversation is not of a student you teach, or it was deleted."))
