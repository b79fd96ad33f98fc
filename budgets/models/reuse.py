from django.db import models

from courses.models import Course


class ReusedAnswer(models.Model):
    """An answer for whoever asks the same. Of the question it keeps only a hash."""

    key = models.CharField(max_length=64, primary_key=True)
    course = models.ForeignKey(Course, models.CASCADE, related_name="+")
    # The turn that wrote the answer, or that is writing it while there is none.
    turn_id = models.UUIDField(db_index=True)
    answer = models.JSONField(null=True)
    stored_at = models.DateTimeField()
    expires_at = models.DateTimeField(db_index=True)

    def __str__(self) -> str:
        return self.key
