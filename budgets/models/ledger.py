"""What was spent. Nothing here is a foreign key, so no deletion gives money back."""

from typing import Any

from django.db import models
from django.utils.translation import gettext_lazy as _

from budgets.models.metrics import CallOutcome, Purpose
from budgets.prices import Price


def _rupiah(label: Any = None) -> Any:
    return models.DecimalField(label, max_digits=20, decimal_places=6, default=0)


def _price(label: Any, null: bool = False) -> Any:
    return models.DecimalField(label, max_digits=20, decimal_places=8, null=null)


class LedgerEntry(models.Model):
    """One attempt to call a model. Until it has an outcome, it holds its worst case."""

    created_at = models.DateTimeField(_("time"), db_index=True)
    expires_at = models.DateTimeField()
    course_id = models.BigIntegerField()
    course_slug = models.CharField(_("course"), max_length=80)
    cohort_id = models.BigIntegerField(null=True)
    cohort_name = models.CharField(_("cohort"), max_length=100, blank=True, db_default="")
    student_id = models.BigIntegerField(null=True)
    session_id = models.UUIDField(_("conversation"))
    turn_id = models.UUIDField(_("turn"))
    purpose = models.CharField(_("purpose"), max_length=16, choices=Purpose)
    provider = models.CharField(_("provider"), max_length=60)
    model = models.CharField(_("model"), max_length=255)
    outcome = models.CharField(_("outcome"), max_length=16, choices=CallOutcome, blank=True)

    # While the call runs, these hold what it is charged if it is lost.
    tokens_input = models.PositiveIntegerField(_("input tokens"))
    tokens_cached = models.PositiveIntegerField(_("cached tokens"), default=0)
    tokens_cache_write = models.PositiveIntegerField(
        _("tokens written to the cache"), default=0, db_default=0
    )
    tokens_output = models.PositiveIntegerField(_("output tokens"))
    is_estimate = models.BooleanField(_("estimated"), default=True)

    price_input = _price(_("input price"))
    price_cached = _price(_("cached input price"))
    price_cache_write = _price(_("cache write price"), null=True)
    price_output = _price(_("output price"))
    usd_idr = models.DecimalField(_("exchange rate"), max_digits=14, decimal_places=4)
    tax_percent = models.DecimalField(_("tax and fees (%)"), max_digits=5, decimal_places=2)

    reserved_idr = _rupiah(_("reserved (Rp)"))
    cost_idr = _rupiah(_("cost (Rp)"))
    # Before tax, as on the provider's bill.
    cost_usd = models.DecimalField(_("cost (USD)"), max_digits=24, decimal_places=12, default=0)

    class Meta:
        verbose_name = _("ledger entry")
        verbose_name_plural = _("ledger entries")
        indexes = [
            models.Index(
                fields=["expires_at"], condition=models.Q(outcome=""), name="open_reservations"
            )
        ]
        constraints = [
            models.CheckConstraint(
                condition=models.Q(cost_idr__gte=0, reserved_idr__gte=0), name="no_refunds"
            )
        ]

    def __str__(self) -> str:
        return f"{self.model} #{self.pk}"

    @property
    def price(self) -> Price:
        return Price(self.price_input, self.price_cached, self.price_output, self.price_cache_write)


class Scope(models.IntegerChoices):
    SITE = 1
    COURSE = 2
    STUDENT = 3
    # The part of the site's or a course's spend that went on preparing.
    PREPARING = 4
    COHORT = 5


class Tally(models.Model):
    """The ledger's running total under one cap, so that a call never has to add up a month."""

    scope = models.PositiveSmallIntegerField(choices=Scope)
    # The first day of the month, or for a student the day.
    period = models.DateField()
    # The course, the cohort or the student; 0 for the site.
    owner_id = models.BigIntegerField()
    spent_idr = _rupiah()
    reserved_idr = _rupiah()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["scope", "period", "owner_id"], name="one_tally")
        ]

    def __str__(self) -> str:
        return f"{self.get_scope_display()} {self.owner_id}, {self.period}"
