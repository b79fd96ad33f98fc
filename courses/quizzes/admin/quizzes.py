from collections.abc import Iterable, Sequence
from datetime import datetime
from typing import Any

from django import forms
from django.contrib import admin, messages
from django.db import transaction
from django.db.models import Count, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.template.response import TemplateResponse
from django.urls import URLPattern, path, reverse
from django.utils import formats, timezone
from django.utils.html import format_html
from django.utils.text import capfirst
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext
from unfold.admin import ModelAdmin, TabularInline
from unfold.decorators import display
from unfold.widgets import UnfoldAdminRadioSelectWidget, UnfoldAdminSelectWidget

from common.times import validate_year
from courses.adminkit.archive import ArchiveFilter, ArchiveMixin
from courses.adminkit.base import (
    CourseFilter,
    EditorAccess,
    clean_line,
    lock_course,
    lock_rows,
    next_position,
    unique_key,
)
from courses.adminkit.conflicts import ConflictGuardMixin
from courses.adminkit.markdown import MarkdownWidget
from courses.adminkit.unsaved_pictures import keep_quiz_pictures
from courses.completion import complete_modules_in
from courses.models import Question, Quiz
from courses.quizzes.admin.remark_forms import RemarkPrompt, remark_as_chosen, remark_prompt
from courses.quizzes.checks import quiz_problems
from courses.quizzes.remarking import pending_remarking
from courses.views import request_user
from text.clean import clean


class QuizForm(forms.ModelForm[Quiz]):
    is_published = forms.TypedChoiceField(
        label=_("On saving"),
        choices=[
            (True, _("Publish: students see this quiz")),
            (False, _("Keep as a draft: only editors see it")),
        ],
        coerce=lambda value: value == "True",
        initial=False,
        widget=UnfoldAdminRadioSelectWidget,
    )
    is_required = forms.TypedChoiceField(
        label=capfirst(_("must be passed")),
        help_text=Quiz._meta.get_field("is_required").help_text,
        choices=[(True, _("Yes")), (False, _("No"))],
        coerce=lambda value: value == "True",
        required=False,
        widget=UnfoldAdminSelectWidget,
    )

    class Meta:
        widgets = {"description": MarkdownWidget({"rows": 4}, pictures=True, videos=False)}

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for name in ("opens_at", "closes_at"):
            self.fields[name].validators = [validate_year]
        self.fields["grade_method"].required = self.fields["weight"].required = False
        module: Any = self.fields["module"]
        module.label_from_instance = lambda row: f"{row.course}: {row}"
        module.widget.can_delete_related = module.widget.can_view_related = False
        if self.instance.pk:
            module.queryset = module.queryset.filter(course=self.instance.course_id)

    def clean_title(self) -> str:
        return clean_line(self, "title")

    def clean_is_required(self) -> bool:
        chosen = self.cleaned_data["is_required"]
        return self.instance.is_required if chosen == "" else chosen

    def clean_grade_method(self) -> str:
        return self.cleaned_data["grade_method"] or self.instance.grade_method

    def clean_weight(self) -> int:
        weight = self.cleaned_data["weight"]
        return self.instance.weight if weight is None else weight

    def clean_description(self) -> str:
        return clean(self.cleaned_data["description"]).strip()


class QuestionFormSet(forms.BaseInlineFormSet[Question, Quiz, Any]):
    # Set if saving the quiz marks attempts again.
    prompt: RemarkPrompt | None = None

    def clean(self) -> None:
        """Check the quiz with its new settings and remaining questions, and who that affects."""
        super().clean()
        if any(self.errors):
            return
        quiz, stored = self.instance, Quiz.objects.get(pk=self.instance.pk)
        sent = {form.instance.pk: form.instance for form in self.initial_forms}
        deleted = [form.instance.pk for form in self.deleted_forms]
        questions = [sent.get(row.pk, row) for row in quiz.questions.exclude(pk__in=deleted)]
        if quiz.is_published and (problems := quiz_problems(quiz, questions)):
            raise forms.ValidationError([_error_text(quiz, problems)])
        if _marking(quiz, questions) != _marking(stored, stored.questions.all()):
            self.prompt = remark_prompt(self.data, quiz, questions, stored.grade_method)
            self.prompt.require_confirmation()


def _marking(quiz: Quiz, questions: Iterable[Question]) -> object:
    return quiz.pass_mark, quiz.grade_method, {row.pk: row.points for row in questions}


def _error_text(quiz: Quiz, problems: Sequence[str]) -> str:
    return " ".join([_("“%(title)s” can’t be published.") % {"title": quiz.title}, *problems])


class QuestionInline(TabularInline):
    model = Question
    formset = QuestionFormSet
    fields = ["link", "kind_label", "points", "position"]
    readonly_fields = ["link", "kind_label"]
    ordering_field = "position"
    hide_title = True
    extra = 0

    @admin.display(description=_("question"))
    def link(self, question: Question) -> str:
        if question.pk is None:
            return ""
        url = reverse("admin:courses_question_change", args=[question.pk])
        return format_html('<a class="link" href="{}">{}</a>', url, question)

    @admin.display(description=_("kind of question"))
    def kind_label(self, question: Question) -> str:
        return question.get_kind_display()

    def has_add_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_view_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        """Always allow: the quiz's own admin has already checked."""
        return True

    has_change_permission = has_delete_permission = has_view_permission


@admin.register(Quiz)
class QuizAdmin(ArchiveMixin, ConflictGuardMixin, EditorAccess, ModelAdmin):
    form = QuizForm
    actions = ["publish", "unpublish", "restore"]
    work = "attempts"
    deletion_warning = _("Its questions")
    list_display = ["title", "module", "course", "state_label", "size", "is_graded", "closes"]
    list_filter = [("course", CourseFilter), "is_published", "is_graded", ArchiveFilter]
    list_select_related = ["course", "module"]
    ordering = ["course", *Quiz._meta.ordering]  # type: ignore[misc]
    search_fields = ["title"]
    change_form_outer_before_template = "quizzes/admin/quiz_tools.html"
    change_form_before_template = "quizzes/admin/remarking.html"
    compressed_fields = False
    view_on_site = False
    warn_unsaved_form = True

    def get_fieldsets(self, request: HttpRequest, obj: Quiz | None = None) -> Any:
        """Leave out publishing for a new quiz, which has no questions yet."""
        first = [("title", "module"), *(["is_published"] if obj else []), "description"]
        marks = [
            ("is_graded", "weight"),
            ("pass_mark", "is_required"),
            ("time_limit", "attempt_limit"),
            ("grade_method", "wait_minutes"),
            ("review", "hints_first"),
        ]
        order = [("shuffles_questions", "shuffles_choices")]
        dates = {
            "fields": [("opens_at", "opens_day"), ("closes_at", "closes_day")],
            "description": _(
                "Leave these empty to keep it open. A day suits every cohort; a date is the same "
                "for all. With both, it opens at the later and closes at the earlier."
            ),
        }
        return [
            (None, {"fields": first}),
            (_("Marks and attempts"), {"fields": marks + order}),
            (_("When it opens and closes"), dates),
        ]

    def get_form(self, request: HttpRequest, obj: Any = None, *args: Any, **kwargs: Any) -> Any:
        form = super().get_form(request, obj, *args, **kwargs)
        if obj is None:
            del form.base_fields["is_published"]
        return form

    def get_inlines(self, request: HttpRequest, obj: Quiz | None) -> list[Any]:
        return [QuestionInline] if obj else []

    def render_change_form(
        self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any
    ) -> Any:
        # After a refusal, the row in the context has what was sent and not what is stored.
        context["published"] = context["adminform"].form.initial.get("is_published")
        for inline in context["inline_admin_formsets"]:
            context["refusals"] = inline.formset.non_form_errors()
            context["prompt"] = inline.formset.prompt
        if (quiz := context["original"]) and request.method == "GET":
            context["waits_for_marking"] = pending_remarking(quiz) is not None
        return super().render_change_form(request, context, *args, **kwargs)

    def get_queryset(self, request: HttpRequest) -> QuerySet[Quiz]:
        return super().get_queryset(request).annotate(size=Count("questions"))

    @display(description=_("state"), label={"published": "success"})
    def state_label(self, quiz: Quiz) -> tuple[str, str]:
        state = ("published", _("Published")) if quiz.is_published else ("draft", _("Draft"))
        return state[0], str(state[1])

    @admin.display(description=_("questions"))
    def size(self, quiz: Any) -> int:
        return int(quiz.size)

    @admin.display(description=_("closes"))
    def closes(self, quiz: Quiz) -> str:
        day = quiz.closes_day and _("Day %(day)d") % {"day": quiz.closes_day}
        return " · ".join(filter(None, [_date(quiz.closes_at), day or ""]))

    def save_model(self, request: HttpRequest, obj: Quiz, form: Any, change: bool) -> None:
        if not change:
            obj.course = obj.module.course
            lock_course(obj.course)
            obj.key = unique_key(obj.course.quizzes.all(), obj.title, obj.module.key)
        if not change or "module" in form.changed_data:
            obj.position = next_position(obj.module.quizzes.all())
        obj.save()
        keep_quiz_pictures(obj, [obj.description], request_user(request))

    def save_related(self, request: HttpRequest, form: Any, formsets: Any, change: bool) -> None:
        super().save_related(request, form, formsets, change)
        if any(formset.prompt for formset in formsets):
            remark_as_chosen(request, form.instance.pk, form.initial["grade_method"])
        complete_modules_in([form.instance.course_id])

    def get_urls(self) -> list[URLPattern]:
        view = self.admin_site.admin_view(self.remark_view)
        return [path("<int:pk>/remark/", view, name="courses_quiz_remark"), *super().get_urls()]

    @transaction.atomic
    def remark_view(self, request: HttpRequest, pk: int) -> HttpResponse:
        """Offer the new marking that an import or a deleted question left to the editor."""
        quiz = get_object_or_404(self.get_queryset(request), pk=pk)
        prompt = remark_prompt(request.POST, quiz, quiz.questions.all())
        if prompt.is_confirmed:
            remark_as_chosen(request, pk)
        if prompt.is_confirmed or (request.POST and not prompt.remarking.is_needed):
            return redirect("admin:courses_quiz_change", pk)
        context = self.admin_site.each_context(request) | {
            "title": _("Mark attempts again"),
            "opts": self.opts,
            "original": quiz,
            "prompt": prompt,
        }
        return TemplateResponse(request, "quizzes/admin/remark.html", context)

    def response_add(self, request: HttpRequest, obj: Quiz, *args: Any, **kwargs: Any) -> Any:
        if "_save" not in request.POST or "_popup" in request.POST:
            return super().response_add(request, obj, *args, **kwargs)
        messages.success(request, _("The quiz is saved as a draft. Now write its first question."))
        return redirect_to_new_question(obj)

    @admin.action(description=_("Publish the selected quizzes"), permissions=["change"])
    @transaction.atomic
    def publish(self, request: HttpRequest, quizzes: QuerySet[Quiz]) -> None:
        done = []
        for quiz in lock_rows(quizzes).filter(is_published=False):
            if problems := quiz_problems(quiz, list(quiz.questions.all())):
                messages.error(request, _error_text(quiz, problems))
                continue
            quiz.is_published = True
            quiz.save(update_fields=["is_published", "is_archived"])
            done.append(quiz)
            self.log_change(request, quiz, str(_("Published")))
        if done:
            complete_modules_in(quiz.course_id for quiz in done)
            text = ngettext("%d quiz was published.", "%d quizzes were published.", len(done))
            messages.success(request, text % len(done))

    @admin.action(description=_("Unpublish the selected quizzes"), permissions=["change"])
    @transaction.atomic
    def unpublish(self, request: HttpRequest, quizzes: QuerySet[Quiz]) -> None:
        done = list(lock_rows(quizzes).filter(is_published=True))
        for quiz in done:
            self.withdraw(quiz)
            self.log_change(request, quiz, str(_("Unpublished")))
        complete_modules_in(quiz.course_id for quiz in done)
        text = ngettext("%d quiz was unpublished.", "%d quizzes were unpublished.", len(done))
        messages.success(request, text % len(done))

    def withdraw(self, row: Quiz) -> None:
        row.is_published = False
        row.save(update_fields=["is_published"])


def redirect_to_new_question(quiz: Quiz) -> HttpResponse:
    return redirect(f"{reverse('admin:courses_question_add')}?quiz={quiz.pk}")


def _date(moment: datetime | None) -> str:
    return formats.date_format(timezone.localtime(moment), "j M Y, H:i T") if moment else ""
