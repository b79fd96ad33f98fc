from typing import Any

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from courses.models import Course

UNSURE = "unsure"
# The line that a turn is counted on: its source, with unsure extracts apart from the others.
ANSWERED_BY = models.Case(
    models.When(is_sure=False, then=models.Value(UNSURE)), default=models.F("source")
)


class Cause(models.TextChoices):
    """Why a turn didn't take the ordinary path."""

    NO_MODEL = "no_model", _("No model is set")
    DECLINED = "declined", _("The student chose no model")
    REFUSED = "refused", _("A replay was refused")
    ROUNDS = "rounds", _("Too many rounds")
    TOOL = "tool", _("A tool failed or timed out")
    CAP = "cap", _("A cap, or paid calls are stopped")
    PROVIDER = "provider", _("No model gave an answer")
    FAULT = "fault", _("A fault in Pandu")
    STOPPED = "stopped", _("Stopped by the student")


# Ratings outlast the reply that "Answer again" replaced.
RATED_UP = models.Q(rating="up") | models.Q(was_rated_up=True)
RATED_DOWN = models.Q(rating="down") | models.Q(was_rated_down=True)
# With another cause it wasn't the model that gave up.
THEN_DECLINED = models.Q(
    searched_again=True, source="not_found", cause__in=["", Cause.REFUSED, Cause.ROUNDS]
)


def _flag() -> Any:
    return models.BooleanField(default=False, db_default=False)


def _rupiah() -> Any:
    return models.DecimalField(max_digits=20, decimal_places=6, default=0)


class TurnMetric(models.Model):
    """A finished turn, as it was last answered. It holds no message text and names no student."""

    turn_id = models.UUIDField(primary_key=True)
    # When the message arrived. Answering it again doesn't move it.
    timestamp = models.DateTimeField(default=timezone.now, db_index=True)
    course = models.ForeignKey(
        Course, models.DO_NOTHING, db_constraint=False, db_index=False, related_name="+"
    )
    session_id = models.UUIDField()
    # Days since the conversation's turn before, if it had one. By this, days that were rolled up
    # apart still count a conversation once.
    days_idle = models.PositiveIntegerField(null=True)
    attempt = models.PositiveIntegerField(default=1)
    is_simulated = models.BooleanField(default=False)

    kind = models.CharField(max_length=16, blank=True)
    agent = models.CharField(max_length=16, blank=True)
    source = models.CharField(max_length=16, blank=True)
    # False for an extract that was offered only as "maybe this helps".
    is_sure = models.BooleanField(default=True, db_default=True)
    cause = models.CharField(max_length=16, choices=Cause, blank=True)
    rating = models.CharField(max_length=8, blank=True)
    # Of replies that "Answer again" replaced.
    was_rated_up = _flag()
    was_rated_down = _flag()
    # Whether a model replied, asked for a search of its own, and wrote an answer with a citation.
    model_replied = _flag()
    searched_again = _flag()
    is_cited = _flag()
    # The tool that it called most, and the first that was refused, failed or timed out.
    main_tool = models.CharField(max_length=64, blank=True)
    troubled_tool = models.CharField(max_length=64, blank=True)

    # Unknown for a turn that was stopped.
    latency_ms = models.PositiveIntegerField(null=True)
    first_text_ms = models.PositiveIntegerField(null=True)
    context_tokens_before = models.PositiveIntegerField(default=0)
    context_tokens_after = models.PositiveIntegerField(default=0)

    # Of the calls that answered it, in all its attempts.
    cost_idr = _rupiah()
    saved_by_reuse_idr = _rupiah()
    saved_by_refusal_idr = _rupiah()
    saved_by_compaction_idr = _rupiah()

    # Of the canonical question, its language and the material version. Empty for a follow-up.
    question_hash = models.CharField(max_length=64, blank=True)
    awaits_comparison = models.BooleanField(default=False)
    # To the earlier answers to that question: to all of them, and to those that weren't reused.
    similarity = models.FloatField(null=True)
    fresh_similarity = models.FloatField(null=True)

    class Meta:
        db_table = "turn_metrics"
        indexes = [
            models.Index(fields=["session_id", "timestamp"], name="turns_of_a_session"),
            models.Index(
                fields=["question_hash", "timestamp"],
                condition=~models.Q(question_hash=""),
                name="turns_of_a_question",
            ),
            models.Index(
                fields=["timestamp"],
                condition=models.Q(awaits_comparison=True),
                name="turns_to_compare",
            ),
            models.Index(
                fields=["timestamp"], condition=models.Q(is_simulated=True), name="simulated_turns"
            ),
        ]

    def __str__(self) -> str:
        return str(self.turn_id)
