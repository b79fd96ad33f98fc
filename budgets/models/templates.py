"""Replies that the curriculum team writes for when a model can't answer."""

from typing import Any, Self

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.utils.translation import gettext_lazy as _

from courses.models import Course, Module, User
from courses.models.choices import Language

LONGEST_BODY = 8000


def _module(on_delete: Any) -> Any:
    return models.ForeignKey(
        Module, on_delete, null=True, blank=True, related_name="+", verbose_name=_("module")
    )


class Wording(models.Model):
    """What a template says, and when. It is drafted, published and restored as a whole."""

    FIELDS = ("module", "tool", "language", "questions", "body")

    # Deleting a module takes its published versions along, or they would answer for all modules.
    module = _module(models.CASCADE)
    tool = models.CharField(_("tool"), max_length=64)
    language = models.CharField(_("language"), max_length=8, choices=Language, blank=True)
    # One on each line.
    questions = models.TextField(_("sample questions"), blank=True)
    body = models.TextField(_("text"), max_length=LONGEST_BODY)

    class Meta:
        abstract = True

    def wording(self) -> dict[str, Any]:
        """The wording's values by column, so that reading them fetches no module."""
        columns = (f"{name}_id" if name == "module" else name for name in self.FIELDS)
        return {name: getattr(self, name) for name in columns}


class TemplateQuerySet(models.QuerySet["FallbackTemplate"]):
    def editable_by(self, user: User) -> Self:
        editable = Q(course__in=Course.objects.editable_by(user))
        return self.filter(editable | Q(course=None) if user.is_ops else editable)

    def serving(self, course: Course | None) -> Self:
        return self.filter(Q(course=course) | Q(course=None))


class FallbackTemplate(Wording):
    """A reply for when no model answers. Its own wording is the draft; students get `published`."""

    title = models.CharField(_("name"), max_length=200)
    # None for the whole site.
    course = models.ForeignKey(
        Course,
        models.CASCADE,
        null=True,
        blank=True,
        related_name="fallback_templates",
        verbose_name=_("course"),
    )
    module = _module(models.SET_NULL)
    # Not one-to-one: changing a unique column locks the row against the turns that use it.
    published = models.ForeignKey(
        "TemplateVersion", models.SET_NULL, null=True, editable=False, related_name="+"
    )
    # The path of its file without the extension. Empty if it was written in the admin.
    key = models.CharField(max_length=255, blank=True, editable=False)
    imported = models.JSONField(default=dict, editable=False)

    objects = TemplateQuerySet.as_manager()

    class Meta:
        verbose_name = _("fallback template")
        verbose_name_plural = _("fallback templates")
        constraints = [
            models.UniqueConstraint(
                fields=["course", "key"], condition=~Q(key=""), name="one_template_a_file"
            ),
            models.CheckConstraint(
                condition=Q(module=None) | Q(course__isnull=False),
                name="site_template_has_no_module",
            ),
        ]

    def __str__(self) -> str:
        return self.title


class _Saved(Wording):
    # None for an import.
    author = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+"
    )
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        abstract = True
        ordering = ["-pk"]


class TemplateVersion(_Saved):
    """A wording that was published. It never changes."""

    template = models.ForeignKey(FallbackTemplate, models.CASCADE, related_name="versions")
    number = models.PositiveIntegerField()

    class Meta(_Saved.Meta):
        constraints = [
            models.UniqueConstraint(
                fields=["template", "number"], name="one_template_version_a_number"
            )
        ]

    def __str__(self) -> str:
        return f"{self.template_id}, {self.number}"


class TemplateDraft(_Saved):
    """A wording that was saved but not published, so that the next save doesn't lose it."""

    template = models.ForeignKey(FallbackTemplate, models.CASCADE, related_name="drafts")

    def __str__(self) -> str:
        return f"{self.template_id}, {self.created_at}"


class TemplateUse(models.Model):
    """A turn that a template answered. It holds no text, and outlasts its conversation."""

    template = models.ForeignKey(
        FallbackTemplate, models.CASCADE, related_name="uses", db_index=False
    )
    turn_id = models.UUIDField()
    created_at = models.DateTimeField(auto_now_add=True)
    # None until the student rates it.
    is_helpful = models.BooleanField(null=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["template", "turn_id"], name="one_template_use_a_turn")
        ]

    def __str__(self) -> str:
        return str(self.turn_id)
