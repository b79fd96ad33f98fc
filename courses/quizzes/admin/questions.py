from typing import Any
from uuid import uuid4

from django import forms
from django.contrib import admin, messages
from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _
from unfold.admin import ModelAdmin
from unfold.widgets import UnfoldAdminRadioSelectWidget, UnfoldAdminTextareaWidget

from content.questions import (
    FALSE,
    MAX_QUESTIONS,
    TRUE,
    Answer,
    QuestionContent,
    QuestionKind,
    Scoring,
    question_problems,
    true_or_false,
)
from courses.adminkit.base import CourseFilter, EditorAccess, clean_line, next_position
from courses.adminkit.conflicts import ConflictGuardMixin
from courses.adminkit.markdown import MarkdownWidget
from courses.adminkit.unsaved_pictures import keep_quiz_pictures
from courses.completion import complete_modules_in
from courses.models import Lesson, Question, Quiz
from courses.quizzes.admin.answer_rows import AnswerRowsWidget, answers_of, rows_of
from courses.quizzes.admin.quizzes import redirect_to_new_question
from courses.quizzes.admin.remark_forms import RemarkPrompt, remark_as_chosen, remark_prompt
from courses.quizzes.corrections import is_rekeyed, is_rewritten
from courses.quizzes.marking import question_item
from courses.quizzes.remarking import pending_remarking
from courses.views import request_user
from text.clean import clean


def _feedback_field(label: Any) -> forms.CharField:
    return forms.CharField(
        label=label, required=False, widget=UnfoldAdminTextareaWidget({"rows": 2})
    )


class QuestionForm(forms.ModelForm[Question]):
    rows = forms.Field(label=_("Answers"), required=False, widget=AnswerRowsWidget)
    is_true = forms.ChoiceField(
        label=_("The statement is"),
        required=False,
        choices=[(TRUE, _("True")), (FALSE, _("False"))],
        widget=UnfoldAdminRadioSelectWidget,
    )
    if_right = _feedback_field(_("Feedback on a correct answer (optional)"))
    if_wrong = _feedback_field(_("Feedback on an incorrect answer (optional)"))

    # Set if saving the question marks attempts again.
    prompt: RemarkPrompt | None = None

    class Meta:
        widgets = {
            "kind": UnfoldAdminRadioSelectWidget,
            "text": MarkdownWidget({"rows": 4}, pictures=True, videos=False),
            "feedback": MarkdownWidget({"rows": 3}, pictures=True, videos=False),
        }

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["scoring"].required = False
        quiz: Any = self.fields["quiz"]
        lesson: Any = self.fields["lesson"]
        quiz.label_from_instance = lambda row: f"{row.course}: {row}"
        lesson.label_from_instance = lambda row: f"{row.module}: {row}"
        for widget in (quiz.widget, lesson.widget):
            widget.can_add_related = widget.can_change_related = widget.can_delete_related = False
        pk = str(self.initial.get("quiz", ""))
        if pk.isdecimal() and len(pk) < 19 and (chosen := quiz.queryset.filter(pk=pk).first()):
            lesson.queryset = lesson.queryset.filter(course=chosen.course_id)
        if self.instance.pk:
            quiz.disabled = True
            self._set_initial(self.instance.content, self.instance.quiz.course.language)

    def _set_initial(self, content: QuestionContent, language: str) -> None:
        self.initial["rows"] = rows_of(content, language)
        if content.kind == QuestionKind.TRUE_FALSE:
            wrong, right = sorted(content.answers, key=lambda answer: answer.credit)
            self.initial.update(
                is_true=right.text, if_right=right.feedback, if_wrong=wrong.feedback
            )

    def clean_name(self) -> str:
        return clean_line(self, "name")

    def clean_scoring(self) -> str:
        return self.cleaned_data["scoring"] or self.instance.scoring

    def clean_quiz(self) -> Quiz:
        quiz: Quiz = self.cleaned_data["quiz"]
        if not self.instance.pk and quiz.questions.count() >= MAX_QUESTIONS:
            problem = _("A quiz may have %(most)d questions.") % {"most": MAX_QUESTIONS}
            raise forms.ValidationError(problem)
        return quiz

    def clean(self) -> None:
        data = self.cleaned_data
        for name in ("text", "feedback", "if_right", "if_wrong"):
            if name in data:
                data[name] = clean(data[name]).strip()
        if self.errors:
            return
        if data["lesson"] and data["lesson"].course_id != data["quiz"].course_id:
            self.add_error("lesson", _("This lesson belongs to another course."))
        content = QuestionContent(
            QuestionKind(data["kind"]),
            data["text"],
            self._answers(),
            data["feedback"],
            Scoring(data["scoring"]),
        )
        if problems := question_problems(content):
            raise forms.ValidationError(problems)
        question, stored = self.instance, question_item(self.instance)
        question.content, question.points = content, data["points"]
        edited = question_item(question)
        if (
            question.pk
            and not self.errors
            and (is_rewritten(stored, edited) or is_rekeyed(stored, edited))
        ):
            others = question.quiz.questions.exclude(pk=question.pk)
            self.prompt = remark_prompt(self.data, question.quiz, [question, *others])
            self.prompt.require_confirmation()

    def _answers(self) -> tuple[Answer, ...]:
        data = self.cleaned_data
        if data["kind"] != QuestionKind.TRUE_FALSE:
            language = data["quiz"].course.language
            return answers_of(data["rows"], QuestionKind(data["kind"]), data["text"], language)
        if not data["is_true"]:
            return ()
        return true_or_false(data["is_true"] == TRUE, data["if_right"], data["if_wrong"])


@admin.register(Question)
class QuestionAdmin(ConflictGuardMixin, EditorAccess, ModelAdmin):
    course_field = "quiz__course"
    form = QuestionForm
    fieldsets = [
        (None, {"fields": ["quiz", "kind", "text"]}),
        (None, {"fields": ["rows"], "classes": ["for-other-kinds"]}),
        (None, {"fields": ["is_true", ("if_right", "if_wrong")], "classes": ["for-true-false"]}),
        (None, {"fields": ["feedback", ("lesson", "points", "name"), "scoring"]}),
    ]
    list_display = ["__str__", "quiz", "kind", "points", "lesson"]
    list_filter = [("quiz__course", CourseFilter), "kind"]
    list_select_related = ["quiz", "lesson"]
    ordering = ["quiz__course", "quiz", "position", "pk"]
    search_fields = ["name", "text", "quiz__title"]
    change_form_before_template = "quizzes/admin/remarking.html"
    compressed_fields = False
    warn_unsaved_form = True

    def formfield_for_foreignkey(self, db_field: Any, request: HttpRequest, **kwargs: Any) -> Any:
        user = request_user(request)
        if db_field.related_model is Quiz:
            kwargs["queryset"] = Quiz.objects.editable_by(user).select_related("course")
        elif db_field.related_model is Lesson:
            lessons = Lesson.objects.editable_by(user).select_related("module").defer("body")
            kwargs["queryset"] = lessons
        return super().formfield_for_foreignkey(db_field, request, **kwargs)

    def get_changeform_initial_data(self, request: HttpRequest) -> dict[str, Any]:
        return {"quiz": clean(request.GET.get("quiz", ""))}

    def save_model(self, request: HttpRequest, obj: Question, form: Any, change: bool) -> None:
        if not change:
            obj.key, obj.position = uuid4().hex, next_position(obj.quiz.questions.all())
        obj.save()
        keep_quiz_pictures(obj.quiz, obj.content.texts, request_user(request))
        if form.prompt:
            remark_as_chosen(request, obj.quiz_id)

    def render_change_form(
        self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any
    ) -> Any:
        context["prompt"] = context["adminform"].form.prompt
        return super().render_change_form(request, context, *args, **kwargs)

    def response_add(self, request: HttpRequest, obj: Question, *args: Any, **kwargs: Any) -> Any:
        return self._next_page(request, obj, super().response_add(request, obj, *args, **kwargs))

    def response_change(self, request: HttpRequest, obj: Question) -> Any:
        return self._next_page(request, obj, super().response_change(request, obj))

    def _next_page(self, request: HttpRequest, question: Question, usual: Any) -> HttpResponse:
        """Redirect within the question's quiz, not to the list of every question."""
        if "_addanother" in request.POST:
            return redirect_to_new_question(question.quiz)
        if "_save" in request.POST and "_changelist_filters" not in request.GET:
            return redirect("admin:courses_quiz_change", question.quiz_id)
        return usual

    def response_delete(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        usual = super().response_delete(request, *args, **kwargs)
        return redirect(url) if (url := getattr(request, "remark_url", "")) else usual

    def delete_model(self, request: HttpRequest, obj: Question) -> None:
        self.delete_queryset(request, Question.objects.filter(pk=obj.pk))

    @transaction.atomic
    def delete_queryset(self, request: Any, queryset: QuerySet[Question]) -> None:
        """Delete questions. What that does to earlier attempts is the editor's next choice."""
        touched = Quiz.objects.filter(pk__in=list(queryset.values_list("quiz", flat=True)))
        list(touched.select_for_update(no_key=True).order_by("pk").values_list("pk"))
        queryset.delete()
        for quiz in touched.filter(is_published=True, questions=None):
            touched.filter(pk=quiz.pk).update(is_published=False)
            complete_modules_in([quiz.course_id])
            note = _("“%(title)s” has no questions left, so it is a draft again.")
            messages.warning(request, note % {"title": quiz.title})
        for quiz in filter(pending_remarking, touched):
            request.remark_url = reverse("admin:courses_quiz_remark", args=[quiz.pk])
            note = _("Choose what becomes of the earlier attempts at “%(title)s”.")
            link = '<a class="link" href="{}">{}</a>', request.remark_url, note % {"title": quiz}
            messages.warning(request, format_html(*link))
