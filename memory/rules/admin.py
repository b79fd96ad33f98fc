from typing import Any

from django import forms
from django.contrib import admin
from django.db.models import Model, QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.template.response import TemplateResponse
from django.urls import URLPattern, path
from django.utils.text import Truncator
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST
from unfold.admin import ModelAdmin

from courses.adminkit.base import CourseFilter
from courses.adminkit.conflicts import ConflictGuardMixin
from courses.views import request_user
from memory.models import StoredRule
from memory.rule import Rule
from memory.rules.defaults import built_in_rules
from memory.rules.forms import RuleForm, TrialForm, course_field, initial_from
from memory.rules.trial import Trial, try_message, vocabulary

_ANY = _("One of these is enough. With none filled in, the rule applies to every message.")


@admin.register(StoredRule)
class RuleAdmin(ConflictGuardMixin, ModelAdmin):
    """The admin of rules: editors manage their courses', and ops the site's."""

    form = RuleForm
    fieldsets = [
        (None, {"fields": ["name", ("course", "position"), "is_enabled", "built_in"]}),
        (
            _("When it applies"),
            {"fields": ["phrases", "examples", "kinds", "on_quiz_question"], "description": _ANY},
        ),
        (_("Limits on that"), {"fields": ["during_attempt", "except_kinds"]}),
        (_("What happens"), {"fields": ["action", "tools", "withheld", "text_id", "text_en"]}),
    ]
    list_display = ["name", "scope", "condition", "action", "position", "is_enabled"]
    list_filter = [("course", CourseFilter), "action", "is_enabled"]
    list_select_related = ["course"]
    search_fields = ["name", "phrases", "examples", "withheld"]
    list_before_template = "admin/rules/list_head.html"
    list_after_template = "admin/rules/list_tools.html"
    change_form_outer_after_template = "admin/rules/trial.html"
    compressed_fields = False
    warn_unsaved_form = True

    class Media:
        js = [forms.widgets.Script("js/admin/rules.js", type="module")]

    def has_module_permission(self, request: HttpRequest) -> bool:
        return request.user.is_authenticated and request_user(request).is_staff

    def has_view_permission(self, request: HttpRequest, obj: Model | None = None) -> bool:
        return self.has_module_permission(request)

    has_add_permission = has_change_permission = has_delete_permission = has_view_permission

    def get_queryset(self, request: HttpRequest) -> QuerySet[StoredRule]:
        return StoredRule.objects.editable_by(request_user(request))

    def get_urls(self) -> list[URLPattern]:
        view = self.admin_site.admin_view(require_POST(self.trial_view))
        return [path("try/", view, name="memory_storedrule_try"), *super().get_urls()]

    def formfield_for_dbfield(self, db_field: Any, request: HttpRequest, **kwargs: Any) -> Any:
        if db_field.name == "course":
            return course_field(request_user(request))
        return super().formfield_for_dbfield(db_field, request, **kwargs)

    def get_changeform_initial_data(self, request: HttpRequest) -> dict[str, Any]:
        """Prefill the form from the built-in rule in `?adapt=KEY`, as the site has it."""
        key = request.GET.get("adapt", "")
        if key not in built_in_rules():
            return {}
        adapted = StoredRule.objects.filter(course=None, built_in=key).first()
        return initial_from(adapted.as_rule() if adapted else built_in_rules()[key])

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> Any:
        user, of_site = request_user(request), list(StoredRule.objects.filter(course=None))
        adapted = {row.built_in: row.as_rule() for row in of_site}
        built_in = [adapted.get(key, rule) for key, rule in built_in_rules().items()]
        # An editor's list has only their courses' rows, though the site's hold there too.
        unlisted = [row.as_rule() for row in of_site if not (user.is_ops or row.built_in)]
        context = {
            "built_in": [(rule, describe_conditions(rule)) for rule in built_in],
            "of_site": [(rule, describe_conditions(rule)) for rule in unlisted if rule.is_enabled],
            "trial": TrialForm(user),
        }
        return super().changelist_view(request, context | (extra_context or {}))

    def render_change_form(
        self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any
    ) -> Any:
        context["trial"] = TrialForm(request_user(request), asks_course=False)
        return super().render_change_form(request, context, *args, **kwargs)

    def trial_view(self, request: HttpRequest) -> HttpResponse:
        """Render a trial's outcome. With `rule` (its key, or empty), that rule's form comes too."""
        edited = self._edited_form(request) if "rule" in request.POST else None
        form = TrialForm(request_user(request), request.POST, asks_course=edited is None)
        faulty = [field for sent in filter(None, [form, edited]) for field in sent if field.errors]
        context: dict[str, Any] = {"faulty": faulty, "edited": edited and edited.instance}
        if not faulty:
            rule = edited.instance if edited else None
            given: dict[str, Any] = (
                {"course": rule.course, "edited": rule.as_rule()} if rule else {}
            )
            context["outcome"] = try_message(Trial(**form.cleaned_data, **given))
        return TemplateResponse(request, "admin/rules/outcome.html", context)

    def _edited_form(self, request: HttpRequest) -> RuleForm:
        key = request.POST["rule"]
        row = self.get_object(request, key) if key.isdecimal() else None
        if key and row is None:
            raise Http404
        form = self.get_form(request, row)(request.POST, instance=row)
        form.fields["name"].required = False
        if form.is_valid():
            form.instance.name = form.instance.name or str(_("This rule"))
        return form

    @admin.display(description=_("course"), ordering="course")
    def scope(self, row: StoredRule) -> str:
        return str(row.course or _("The whole site"))

    @admin.display(description=_("When it applies"))
    def condition(self, row: StoredRule) -> str:
        return describe_conditions(row.as_rule())


def describe_conditions(rule: Rule) -> str:
    """Describe a rule's conditions in one line."""
    kinds = [str(vocabulary().kinds.get(kind, kind)) for kind in rule.kinds]
    parts = [str(_("a question of an open graded quiz"))] * rule.on_quiz_question
    parts += [*kinds, *(f"“{text}”" for text in (*rule.phrases, *rule.examples))]
    line = Truncator(", ".join(parts)).chars(90) or str(_("every message"))
    line += f" ({_('only during a graded attempt')})" * rule.during_attempt
    return line[:1].upper() + line[1:]
