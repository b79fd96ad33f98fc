from django.db import models

from budgets.models.ledger import Scope


class CapRefusal(models.Model):
    """An answering call that a cap had no room for. Two full caps make two rows."""

    timestamp = models.DateTimeField(db_index=True)
    scope = models.PositiveSmallIntegerField(choices=Scope)
    course_id = models.BigIntegerField()
    # Only under a cohort's cap.
    cohort_id = models.BigIntegerField(null=True)
    # Only under a student's own cap, and only until the day is over.
    student_id = models.BigIntegerField(null=True, db_index=True)
    turn_id = models.UUIDField(db_index=True)
    model = models.CharField(max_length=255)
    # The call's worst case, and what the cap allowed at the time, in whole rupiah.
    needed_idr = models.DecimalField(max_digits=20, decimal_places=6)
    allowed_idr = models.PositiveBigIntegerField()

    def __str__(self) -> str:
        return f"{self.get_scope_display()} cap, turn {self.turn_id}"
