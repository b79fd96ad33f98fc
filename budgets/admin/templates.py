from typing import Any

from django.contrib import admin, messages
from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import Case, Count, F, Model, OuterRef, Q, QuerySet, Subquery, Value, When
from django.db.models.functions import Coalesce
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.response import TemplateResponse
from django.urls import URLPattern, path
from django.utils.text import Truncator
from django.utils.translation import get_language, ngettext
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST, require_safe
from unfold.admin import ModelAdmin
from unfold.decorators import display

from budgets.admin.template_forms import OnSave, TemplateForm, TrialForm, course_field, module_field
from budgets.fallbacks import publication
from budgets.fallbacks.trial import Trial, preview, run_trial
from budgets.models import FallbackTemplate, TemplateUse, Wording
from budgets.replay.limits import TOOLS
from courses.admin.lessons import LessonState, StateFilter
from courses.adminkit.base import BriefDeletion, CourseFilter
from courses.adminkit.conflicts import ConflictGuardMixin
from courses.adminkit.history import VersionHistoryMixin, record_draft
from courses.models.choices import Language
from courses.views import request_user
from text.clean import clean

_IS_CURRENT = Q(
    Q(module=F("published__module")) | Q(module=None, published__module=None),
    **{name: F(f"published__{name}") for name in Wording.FIELDS if name != "module"},
)
_STATE = Case(
    When(published=None, then=Value(LessonState.DRAFT)),
    When(_IS_CURRENT, then=Value(LessonState.PUBLISHED)),
    default=Value(LessonState.EDITED),
)


def _uses(**conditions: bool) -> Coalesce:
    rows = TemplateUse.objects.filter(template=OuterRef("pk"), **conditions).values("template")
    return Coalesce(Subquery(rows.annotate(count=Count("pk")).values("count")), 0)


@admin.register(FallbackTemplate)
class TemplateAdmin(VersionHistoryMixin, ConflictGuardMixin, BriefDeletion, ModelAdmin):
    form = TemplateForm
    versioned = Wording.FIELDS
    fieldsets = [
        (None, {"fields": ["title", "on_save"]}),
        (
            _("When it answers"),
            {
                "fields": [("course", "module"), ("tool", "language"), "questions"],
                "description": _(
                    "Only when a model can’t: there is none, a limit is reached, or it fails. "
                    "A module’s template comes before a course’s, and that before the site’s."
                ),
            },
        ),
        (_("What it says"), {"fields": ["body"]}),
    ]
    actions = ["publish", "unpublish"]
    list_display = [
        "title",
        "scope",
        "answers",
        "language_name",
        "shown_state",
        "used",
        "up",
        "down",
    ]
    list_filter = [("course", CourseFilter), StateFilter, "language"]
    ordering = ["course", "title"]
    search_fields = ["title", "questions", "body"]
    change_form_outer_before_template = "admin/fallbacks/form_tools.html"
    list_before_template = "admin/fallbacks/list_tools.html"
    compressed_fields = False
    warn_unsaved_form = True

    def has_module_permission(self, request: HttpRequest) -> bool:
        """Allow editors and ops. The queryset and the choices hold only what is theirs."""
        return request.user.is_authenticated and request_user(request).is_staff

    def has_view_permission(self, request: HttpRequest, obj: Model | None = None) -> bool:
        return self.has_module_permission(request)

    has_add_permission = has_change_permission = has_delete_permission = has_view_permission

    def get_queryset(self, request: HttpRequest) -> QuerySet[FallbackTemplate]:
        rows = FallbackTemplate.objects.editable_by(request_user(request))
        return rows.select_related("course", "module").annotate(
            state=_STATE, used=_uses(), up=_uses(is_helpful=True), down=_uses(is_helpful=False)
        )

    def get_urls(self) -> list[URLPattern]:
        guard, name = self.admin_site.admin_view, "budgets_fallbacktemplate"
        return [
            path("preview/", guard(require_POST(self.preview_view)), name=f"{name}_preview"),
            path("try/", guard(require_safe(self.trial_view)), name=f"{name}_try"),
            *super().get_urls(),
        ]

    def get_readonly_fields(self, request: HttpRequest, obj: Any = None) -> list[str]:
        """Lock the course: it isn't part of a draft, so a change would reach students at once."""
        return ["course"] if obj else []

    def get_empty_value_display(self) -> str:
        """Label an empty course, which is the only value ever shown empty."""
        return str(_("The whole site"))

    def formfield_for_dbfield(self, db_field: Any, request: HttpRequest, **kwargs: Any) -> Any:
        if db_field.name == "course":
            return course_field(request_user(request))
        if db_field.name == "module":
            return module_field(request_user(request), _("Module"), _("Every module"))
        return super().formfield_for_dbfield(db_field, request, **kwargs)

    def get_changeform_initial_data(self, request: HttpRequest) -> dict[str, Any]:
        """Prefill the form from `?course=KEY&tool=NAME&questions=…`. `questions` may repeat."""
        initial = {name: clean(str(value)) for name, value in request.GET.items()}
        questions = clean("\n".join(request.GET.getlist("questions"))).strip()
        title = Truncator(questions.partition("\n")[0]).chars(80)
        return {"title": title} | initial | {"questions": questions}

    @admin.display(description=_("scope"), ordering="course")
    def scope(self, template: FallbackTemplate) -> str:
        parts = filter(None, [template.course or _("The whole site"), template.module])
        return ": ".join(map(str, parts))

    @admin.display(description=_("when it answers"))
    def answers(self, template: FallbackTemplate) -> str:
        if first := template.questions.partition("\n")[0]:
            more = template.questions.count("\n")
            return f"“{Truncator(first).chars(50)}”" + f" +{more}" * bool(more)
        tool = TOOLS[template.tool].title if template.tool in TOOLS else template.tool
        return _("Stopped or failed: %(tool)s") % {"tool": tool}

    @admin.display(description=_("language"), ordering="language")
    def language_name(self, template: FallbackTemplate) -> str:
        return template.get_language_display() or str(_("Either language"))

    @display(
        description=_("state"),
        label={LessonState.PUBLISHED: "success", LessonState.EDITED: "warning"},
    )
    def shown_state(self, template: Any) -> tuple[str, str]:
        return template.state, str(LessonState(template.state).label)

    @admin.display(description=_("times used"), ordering="used")
    def used(self, template: Any) -> str:
        return str(template.used)

    @admin.display(description=_("Helpful"), ordering="up")
    def up(self, template: Any) -> str:
        return str(template.up)

    @admin.display(description=_("Not helpful"), ordering="down")
    def down(self, template: Any) -> str:
        return str(template.down)

    def save_model(
        self, request: HttpRequest, obj: FallbackTemplate, form: Any, change: bool
    ) -> None:
        if change:
            # An import may have left a draft that the history doesn't have.
            record_draft(FallbackTemplate.objects.get(pk=obj.pk), None, self.versioned)
        obj.save()
        if form.cleaned_data["on_save"] == OnSave.HIDE:
            publication.unpublish(obj)
        elif form.cleaned_data["on_save"] == OnSave.PUBLISH:
            publication.publish(obj, request_user(request))
        record_draft(obj, request_user(request), self.versioned)
        if obj.published is None:
            messages.info(request, _("This is a draft. Students do not see it."))
        elif obj.wording() != obj.published.wording():
            messages.info(request, _("This draft has changes that students do not see yet."))

    @admin.action(description=_("Publish the selected templates"), permissions=["change"])
    @transaction.atomic
    def publish(self, request: HttpRequest, templates: QuerySet[FallbackTemplate]) -> None:
        user = request_user(request)
        done = [row for row in _lock_rows(templates) if publication.publish(row, user)]
        for template in done:
            self.log_change(request, template, str(_("Published")))
        text = ngettext("%d template was published.", "%d templates were published.", len(done))
        messages.success(request, text % len(done))

    @admin.action(description=_("Unpublish the selected templates"), permissions=["change"])
    @transaction.atomic
    def unpublish(self, request: HttpRequest, templates: QuerySet[FallbackTemplate]) -> None:
        done = [row for row in _lock_rows(templates) if row.published_id]
        for template in done:
            publication.unpublish(template)
            self.log_change(request, template, str(_("Unpublished")))
        text = ngettext("%d template was unpublished.", "%d templates were unpublished.", len(done))
        messages.success(request, text % len(done))

    def preview_view(self, request: HttpRequest) -> JsonResponse:
        """Render a template's text as JSON for the Markdown editor's preview."""
        try:
            body = publication.validate_body(request.POST.get("text", ""))
        except ValidationError as error:
            return JsonResponse({"error": " ".join(error.messages)}, status=400)
        wanted = request.GET.get("language", "")
        language = wanted if wanted in Language.values else get_language() or "id"
        return JsonResponse({"html": preview(body, language, "bare" in request.GET)})

    def trial_view(self, request: HttpRequest) -> HttpResponse:
        user, is_asked = request_user(request), bool(request.GET.get("question"))
        form = TrialForm(user, request.GET if is_asked else None, initial=request.GET.dict())
        result = run_trial(Trial(**form.cleaned_data), user) if form.is_valid() else None
        editable = FallbackTemplate.objects.editable_by(user)
        context = self.admin_site.each_context(request) | {
            "title": _("Which template would answer?"),
            "opts": self.opts,
            "form": form,
            "rehearsal": result,
            "editable": set(editable.values_list("pk", flat=True)),
        }
        return TemplateResponse(request, "admin/fallbacks/trial.html", context)


def _lock_rows(templates: QuerySet[FallbackTemplate]) -> QuerySet[FallbackTemplate]:
    chosen = FallbackTemplate.objects.filter(pk__in=templates.values("pk"))
    return chosen.select_for_update(no_key=True).order_by("pk")
