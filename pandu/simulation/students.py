"""Make simulated students, and remove them with all that they left."""

import secrets
from datetime import timedelta
from random import Random

from django.db import transaction
from django.utils import timezone

from assistant.models import ConversationReading, QuestionGroup
from budgets.api import remove_simulated
from budgets.models import HandoffMetric, ReusedAnswer
from courses.models import Course, ModuleProgress, User
from memory.api import delete_conversation
from memory.models import Conversation, Turn

# Enough for the completion target, which compares two periods that ended two weeks ago.
DAYS_STUDIED = 75
FINISHING = 0.85
LONGEST_MODULE_DAYS = 12


def make_students(count: int) -> list[User]:
    """Create students with no enrolment, so no roster has them. They get no sign-in and no mail."""
    run = secrets.token_hex(4)
    return [
        User.objects.create_user(
            f"simulated-{run}-{number}@pandu.invalid",
            name=f"Example Student {number}",
            is_preview=True,
            is_simulated=True,
        )
        for number in range(1, count + 1)
    ]


def make_progress(students: list[User], course: Course, random: Random) -> None:
    now, rows, modules = timezone.now(), [], list(course.modules.all())
    for student in students:
        for module in modules:
            began = now - timedelta(days=random.uniform(LONGEST_MODULE_DAYS, DAYS_STUDIED))
            ended = began + timedelta(days=random.uniform(1, LONGEST_MODULE_DAYS))
            finished = ended if random.random() < FINISHING else None
            rows.append(
                ModuleProgress(user=student, module=module, began_at=began, finished_at=finished)
            )
    ModuleProgress.objects.bulk_create(rows)


@transaction.atomic
def remove_students() -> int:
    """Delete the simulated students and their data, and return how many there were."""
    students = User.objects.filter(is_simulated=True)
    count = students.count()
    # A turn that was killed halfway has no metric by which these would be found.
    turns = Turn.objects.filter(conversation__student__in=students).values("pk")
    for rows in (HandoffMetric.objects, ReusedAnswer.objects):
        rows.filter(turn_id__in=turns).delete()
    for conversation in Conversation.objects.filter(student__in=students):
        delete_conversation(conversation)
    ConversationReading.objects.filter(student__in=students).delete()
    QuestionGroup.objects.filter(is_simulated=True).delete()
    students.delete()
    remove_simulated()
    return count
