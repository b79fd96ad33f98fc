"""Days added up ahead of time. All of it can be rebuilt from the raw rows."""

from django.db import models


class DailySums(models.Model):
    """The sums of one course's day in the site's zone."""

    day = models.DateField()
    course_id = models.BigIntegerField()
    is_simulated = models.BooleanField()
    # {measure: {key: number}}. Days and courses are merged by adding the numbers.
    sums = models.JSONField()

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["day", "course_id", "is_simulated"], name="one_roll_up_a_day"
            )
        ]

    def __str__(self) -> str:
        return f"{self.day}, course {self.course_id}"


class StaleDay(models.Model):
    """A mark that a past day's rows changed, so it is read live until it is rolled up again."""

    day = models.DateField(db_index=True)

    def __str__(self) -> str:
        return str(self.day)
