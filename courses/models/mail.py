from django.conf import settings
from django.db import models
from django.utils.translation import gettext_lazy as _


class Mail(models.Model):
    """A message waiting to be sent. Its text is erased once it has gone."""

    # Queueing a second mail with the same key does nothing.
    key = models.CharField(max_length=255, null=True, unique=True)  # noqa: DJ001
    # So that it goes with the account, whatever its address was. No constraint, because one
    # deletion must not undo an announcement to everyone else.
    person = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, null=True, db_constraint=False, related_name="+"
    )
    to = models.EmailField(_("recipient"))
    subject = models.CharField(_("subject"), max_length=255)
    body = models.TextField()
    calendar = models.TextField(blank=True)
    created_at = models.DateTimeField(_("created"), auto_now_add=True)
    failures = models.PositiveSmallIntegerField(default=0)
    # Why the last try failed. Empty once it is sent.
    error = models.CharField(_("problem"), max_length=255, blank=True)
    # None once it is sent or given up.
    due_at = models.DateTimeField(null=True, db_index=True)

    class Meta:
        verbose_name = verbose_name_plural = _("outgoing mail")

    def __str__(self) -> str:
        return self.subject
