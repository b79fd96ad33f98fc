"""Everything that is stored about one person, as JSON."""

import base64
import json
from dataclasses import dataclass, field
from typing import IO, Any

from django.apps import apps
from django.core.serializers.json import DjangoJSONEncoder
from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone

from common.storage import open_whole
from courses.models import AssignmentAction, User

FORMAT = 1
# A row may hold a picture.
ROWS_AT_ONCE = 50


@dataclass(frozen=True)
class DataSection:
    name: str
    model: str
    # The way from a row to its person.
    whose: str
    # Each a field, or `name=lookup`.
    fields: str
    order: str = "pk"
    # Leaves out the rows that the person may not see yet.
    shown: Q = field(default_factory=Q)
    # The name of a field that holds a stored file's path. The file's content is given instead.
    stored: str = ""

    def rows(self, person: User) -> QuerySet[Any, tuple[Any, ...]]:
        rows = apps.get_model(self.model)._default_manager.filter(**{self.whose: person.pk})
        lookups = (name.rpartition("=")[2] for name in self.fields.split())
        return rows.filter(self.shown).order_by(self.order).values_list(*lookups)

    @property
    def names(self) -> list[str]:
        return [name.partition("=")[0] for name in self.fields.split()]

    def record(self, row: tuple[Any, ...]) -> dict[str, Any]:
        values = dict(zip(self.names, row, strict=True))
        if self.stored:
            values[self.stored] = _content(values[self.stored])
        return values


def _content(path: str) -> bytes | None:
    try:
        with open_whole(path) as file:
            return file.read()
    except FileNotFoundError:
        return None


_OF_A_TURN = "turn__conversation__student"
_ASSIGNMENT = "course=assignment__course__slug assignment=assignment__key"

# No quiz key, secret or budget figure: a student isn't shown those anywhere else either.
SECTIONS = [
    DataSection(
        "account",
        "courses.User",
        "pk",
        "email contact_email name former_names language timezone uses_model refused_model_until "
        "is_owner=is_superuser created_at last_login",
    ),
    DataSection("groups", "courses.User_groups", "user", "name=group__name"),
    DataSection("api_tokens", "courses.ApiToken", "user", "name created_at"),
    DataSection("lms_identities", "lms.Identity", "user", "platform=platform__name sub created_at"),
    DataSection("lms_grades", "lms.Score", "user", "link=link__title value changed_at"),
    DataSection("invitations", "courses.Invitation", "user", "course=course__slug"),
    DataSection(
        "enrolments",
        "courses.Enrolment",
        "user",
        "course=course__slug cohort=cohort__name role is_suspended ends_at created_at",
    ),
    DataSection(
        "lesson_progress",
        "courses.LessonProgress",
        "user",
        "course=lesson__course__slug lesson=lesson__key began_at opened_at finished_at",
    ),
    DataSection(
        "module_progress",
        "courses.ModuleProgress",
        "user",
        "course=module__course__slug module=module__title began_at finished_at",
    ),
    DataSection(
        "finished_courses", "courses.CourseCompletion", "user", "course=course__slug finished_at"
    ),
    DataSection(
        "quiz_attempts",
        "courses.Attempt",
        "user",
        "course=quiz__course__slug quiz=quiz__title started_at finished_at responses score passed "
        "earned_score void_reason",
    ),
    DataSection(
        "mark_changes",
        "courses.MarkChange",
        "attempt__user",
        "course=quiz__course__slug quiz=quiz__title action old_score new_score reason created_at",
    ),
    DataSection(
        "quiz_extensions",
        "courses.Extension",
        "user",
        "course=quiz__course__slug quiz=quiz__title minutes attempts closes_at given_at",
    ),
    DataSection(
        "submissions",
        "courses.Submission",
        "user",
        f"id {_ASSIGNMENT} try=number text links saved_at submitted_at is_late receipt",
    ),
    DataSection(
        "submission_files",
        "courses.SubmissionFile",
        "submission__user",
        "submission name size created_at content_base64=file",
        stored="content_base64",
    ),
    DataSection(
        "assignment_marks",
        "courses.Mark",
        "submission__user",
        "submission rubric=criteria ratings=verdicts feedback score passed asks_retry released_at",
        shown=Q(released_at__isnull=False),
    ),
    DataSection(
        "assignment_changes",
        "courses.AssignmentChange",
        "user",
        f"{_ASSIGNMENT} submission action reason created_at",
        shown=~Q(action=AssignmentAction.MARKED),
    ),
    DataSection(
        "assignment_extensions",
        "courses.AssignmentExtension",
        "user",
        f"{_ASSIGNMENT} due_at given_at",
    ),
    DataSection(
        "reviews",
        "courses.ReviewItem",
        "user",
        "card=card__question question=question_id definition=proof answered_on reviewed_on "
        "due_on firm_until stability difficulty",
    ),
    DataSection(
        "bookings",
        "courses.Booking",
        "student",
        "session=slot__title starts_at=slot__starts_at note booked_at is_cancelled",
    ),
    DataSection(
        "notifications",
        "courses.Notification",
        "user",
        "course=course__slug texts link is_read created_at",
    ),
    DataSection(
        "certificates",
        "courses.Certificate",
        "user",
        "course=course__slug number code name course_title school_name signer_name signer_title "
        "issued_on revoked_at",
    ),
    DataSection(
        "webhook_events", "lms.WebhookDelivery", "person", "event data created_at", "created_at"
    ),
    DataSection("mail", "courses.Mail", "person", "to subject created_at"),
    DataSection(
        "conversations",
        "memory.Conversation",
        "student",
        "id course=course__slug title created_at updated_at",
        "created_at",
    ),
    DataSection(
        "turns",
        "memory.Turn",
        "conversation__student",
        "id conversation number created_at message question answer source "
        "sure=is_sure private=is_private citations rating",
        "created_at",
    ),
    DataSection("pictures", "memory.TurnPicture", _OF_A_TURN, "turn number jpeg_base64=jpeg"),
    DataSection(
        "summaries", "memory.Summary", "conversation__student", "conversation text through"
    ),
    DataSection("memory_settings", "memory.MemoryChoice", "student", "is_on since"),
    DataSection(
        "remembered", "memory.Statement", "student", "course=course__slug turn text topic said_at"
    ),
    DataSection("practice", "assistant.PracticeQuestion", _OF_A_TURN, "turn about number is_right"),
    DataSection(
        "proposals", "assistant.Proposal", _OF_A_TURN, "turn action text state", "created_at"
    ),
    DataSection(
        "mentor_questions",
        "assistant.MentorQuestion",
        "student",
        "turn text briefing created_at answered_at",
    ),
    DataSection(
        "mentor_replies",
        "assistant.MentorReply",
        "question__student",
        "turn=question__turn author=author__name text created_at",
    ),
    DataSection("curriculum_inbox", "assistant.GroupedQuestion", "student", "turn text asked_at"),
    DataSection(
        "readings_by_staff",
        "assistant.ConversationReading",
        "student",
        "conversation=conversation_id reader=reader__name read_at",
    ),
    DataSection(
        "model_calls",
        "budgets.LedgerEntry",
        "student_id",
        "turn=turn_id purpose model created_at",
    ),
]


@transaction.atomic  # or `iterator()` would fetch all rows at once
def write_data(person: User, file: IO[bytes]) -> None:
    """Write a person's data a row at a time, so that a long history needs no more memory."""

    def write(text: str) -> None:
        file.write(text.encode())

    write(f'{{"format": {FORMAT}, "made_at": {_json(timezone.now())}')
    for section in SECTIONS:
        write(f',\n"{section.name}": [')
        for number, row in enumerate(section.rows(person).iterator(ROWS_AT_ONCE)):
            write(f"{',' if number else ''}\n  {_json(section.record(row))}")
        write("\n]")
    write("}\n")


class _Encoder(DjangoJSONEncoder):
    def default(self, o: Any) -> Any:
        return base64.b64encode(o).decode() if isinstance(o, bytes) else super().default(o)


def _json(value: object) -> str:
    return json.dumps(value, cls=_Encoder, ensure_ascii=False)
