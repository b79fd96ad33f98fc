from typing import Any, cast

from django import forms
from django.contrib.auth.decorators import login_required
from django.db.models import Q
from django.http import FileResponse, Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import cache_control, never_cache
from django.views.decorators.http import require_POST, require_safe

from courses.access import NotAvailable, course_for, lesson_for
from courses.lesson_page import lesson_text
from courses.models import ApiToken, Course, Lesson, LessonImage, User
from courses.outline import outline
from courses.text.clean import clean


class TokenForm(forms.ModelForm[ApiToken]):
    class Meta:
        model = ApiToken
        fields = ["name"]


def signed_in(request: Any) -> User:
    """The user of a request that has passed `login_required` or `IsAuthenticated`."""
    return cast(User, request.user)


@require_safe
@login_required
def home(request: HttpRequest) -> HttpResponse:
    courses = Course.objects.readable_by(signed_in(request))
    return render(request, "courses/home.html", {"courses": courses})


@require_safe
@login_required
def course_page(request: HttpRequest, slug: str) -> HttpResponse:
    course = course_for(signed_in(request), slug)
    context = {"course": course, "modules": outline(course, signed_in(request))}
    return render(request, "courses/course.html", context)


@require_safe
@login_required
def lesson_page(request: HttpRequest, slug: str, key: str) -> HttpResponse:
    user = signed_in(request)
    lesson = lesson_for(user, course_for(user, slug), key)
    assert lesson.published is not None
    return _lesson(request, lesson, lesson.published.title, lesson.published.body, is_draft=False)


@require_safe
@login_required
def draft_page(request: HttpRequest, pk: int) -> HttpResponse:
    lesson = get_object_or_404(Lesson.objects.editable_by(signed_in(request)), pk=pk)
    return _lesson(request, lesson, lesson.title, lesson.body, is_draft=True)


@require_safe
@login_required
@cache_control(private=True, max_age=24 * 60 * 60)
def lesson_image(request: HttpRequest, pk: int, name: str) -> FileResponse:
    user = signed_in(request)
    allowed = Q(lesson__in=Lesson.objects.readable_by(user))
    allowed |= Q(lesson__in=Lesson.objects.editable_by(user))
    # The name can't be guessed, which hides a picture that only the lesson's draft shows.
    images = LessonImage.objects.filter(allowed, file__endswith=f"/{clean(name)}")
    try:
        return FileResponse(get_object_or_404(images, pk=pk).file.open())
    except FileNotFoundError:
        raise Http404 from None


@never_cache
@login_required
def account(request: HttpRequest) -> HttpResponse:
    user = signed_in(request)
    form = TokenForm(request.POST if request.method == "POST" else None)
    secret = None
    if form.is_valid():
        secret, form = ApiToken.objects.issue(user, form.cleaned_data["name"]), TokenForm()
    context = {"form": form, "secret": secret, "tokens": user.api_tokens.all()}
    return render(request, "courses/account.html", context)


@require_POST
@login_required
def revoke_token(request: HttpRequest, pk: int) -> HttpResponse:
    signed_in(request).api_tokens.filter(pk=pk).delete()
    return redirect("account")


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    reason = str(exception) if isinstance(exception, NotAvailable) else ""
    return render(request, "404.html", {"reason": reason}, status=404)


def _lesson(
    request: HttpRequest, lesson: Lesson, title: str, body: str, is_draft: bool
) -> HttpResponse:
    modules = outline(lesson.course, signed_in(request))
    entries = [each for module in modules for each in module.lessons if each.is_readable]
    place = next((index for index, each in enumerate(entries) if each.key == lesson.key), None)
    context = {
        "course": lesson.course,
        "lesson": lesson,
        "title": title,
        "text": lesson_text(lesson, body, {each.key: each.url for each in entries}),
        "is_draft": is_draft,
        "previous": entries[place - 1] if place else None,
        "next": entries[place + 1] if place is not None and place + 1 < len(entries) else None,
    }
    return render(request, "courses/lesson.html", context)
