"""A rule as staff edit it. `memory.rules.engine` evaluates it."""

from typing import Self

from django.core.validators import MaxValueValidator
from django.db import models
from django.db.models import Q
from django.utils.translation import gettext_lazy as _

from courses.models import Course, User
from memory.rule import USUAL_POSITION, Action, BuiltIn, Rule


class StoredRuleQuerySet(models.QuerySet["StoredRule"]):
    def for_course(self, course: Course | int | None) -> Self:
        return self.filter(Q(course=course) | Q(course=None))

    def editable_by(self, user: User) -> Self:
        """The rules that a user may edit. Only ops edit the site's, which hold in every course."""
        in_courses = Q(course__in=Course.objects.editable_by(user))
        return self.filter(in_courses | Q(course=None) if user.is_ops else in_courses)


class StoredRule(models.Model):
    """A course's rule, or with no course the site's."""

    course = models.ForeignKey(
        Course, models.CASCADE, null=True, blank=True, related_name="+", verbose_name=_("course")
    )
    name = models.CharField(_("name"), max_length=100)
    # It stands in for this built-in rule, also when it is switched off.
    built_in = models.CharField(max_length=16, choices=BuiltIn, blank=True)
    is_enabled = models.BooleanField(_("switched on"), default=True)
    position = models.PositiveSmallIntegerField(
        _("order"), default=USUAL_POSITION, validators=[MaxValueValidator(9999)]
    )

    # These two, and `withheld`, have one entry a line.
    phrases = models.TextField(_("words or phrases"), blank=True)
    examples = models.TextField(_("example messages"), blank=True)
    kinds = models.JSONField(default=list, blank=True)
    on_quiz_question = models.BooleanField(_("a question of an open graded quiz"), default=False)
    during_attempt = models.BooleanField(_("only during a graded attempt"), default=False)
    except_kinds = models.JSONField(default=list, blank=True)

    action = models.CharField(
        _("what it does"), max_length=16, choices=Action, default=Action.REPLY
    )
    text_id = models.TextField(_("reply in Indonesian"), blank=True)
    text_en = models.TextField(_("reply in English"), blank=True)
    tools = models.JSONField(default=list, blank=True)
    withheld = models.TextField(_("words or phrases to withhold"), blank=True)

    objects = StoredRuleQuerySet.as_manager()

    class Meta:
        ordering = ["position", "pk"]
        verbose_name = _("rule")
        verbose_name_plural = _("rules")
        constraints = [
            models.UniqueConstraint(
                fields=["course", "built_in"],
                condition=~Q(built_in=""),
                nulls_distinct=False,
                name="one_version_a_built_in_rule",
            ),
            models.CheckConstraint(condition=Q(action__in=Action.values), name="rules_can_act"),
        ]

    def __str__(self) -> str:
        return self.name

    def as_rule(self) -> Rule:
        return Rule(
            key=str(self.pk or "new"),
            name=self.name,
            action=Action(self.action),
            position=self.position,
            is_enabled=self.is_enabled,
            is_site_wide=self.course_id is None,
            built_in=self.built_in,
            phrases=tuple(self.phrases.splitlines()),
            examples=tuple(self.examples.splitlines()),
            kinds=tuple(self.kinds),
            on_quiz_question=self.on_quiz_question,
            during_attempt=self.during_attempt,
            except_kinds=tuple(self.except_kinds),
            text_id=self.text_id,
            text_en=self.text_en,
            tools=tuple(self.tools),
            withheld=tuple(self.withheld.splitlines()),
        )
