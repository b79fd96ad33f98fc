"""The Markdown editor's endpoints. A refusal is `{"error": …}` with status 400."""

import logging
from functools import partial

from django.core.exceptions import PermissionDenied, ValidationError
from django.http import FileResponse, Http404, HttpRequest, JsonResponse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_POST, require_safe

from common.storage import not_stored_message, open_whole
from content.limits import MAX_LESSON_CHARACTERS
from content.markup.document import Document
from content.markup.paste import UPLOADED, convert_paste
from content.markup.render import Picture, render_lesson
from courses.adminkit import unsaved_pictures
from courses.lesson_page import resolve_link
from courses.models import Lesson, User
from courses.views import request_user
from text.clean import clean

logger = logging.getLogger(__name__)


@require_POST
def preview(request: HttpRequest) -> JsonResponse:
    user, body = request_user(request), clean(request.POST.get("text", ""))
    if len(body) > MAX_LESSON_CHARACTERS:
        return _error(_("The text is longer than a million characters. Split it into lessons."))
    pictures, key, urls = unsaved_pictures.pictures_in(body, user), "", {}
    if pk := request.POST.get("lesson"):
        lesson = _editable_lesson(user, pk)
        for image in lesson.images.all():
            pictures[image.name] = Picture(image.get_absolute_url(), image.width, image.height)
        published = lesson.course.lessons.filter(published__isnull=False).only("key", "course")
        key, urls = lesson.key, {page.key: page.get_absolute_url() for page in published}
        urls |= {file.name: file.get_absolute_url() for file in lesson.attachments.all()}
    html = render_lesson(Document(body), pictures, partial(resolve_link, key, urls.get))
    return JsonResponse({"html": html})


@require_POST
def paste(request: HttpRequest) -> JsonResponse:
    try:
        pasted = convert_paste(request.POST.get("html", ""))
    except ValidationError as error:
        return _error(error.messages[0])
    note = ngettext(
        "%(count)d picture did not come along. Copy it by itself, or use the picture button.",
        "%(count)d pictures did not come along. Copy each by itself, or use the picture button.",
        pasted.lost_pictures,
    ) % {"count": pasted.lost_pictures}
    return JsonResponse({"markdown": pasted.markdown, "note": note if pasted.lost_pictures else ""})


@require_POST
def upload(request: HttpRequest) -> JsonResponse:
    user, file = _require_editor(request), request.FILES.get("picture")
    if file is None:
        return _error(_("This is not a PNG, JPEG, GIF or WebP picture."))
    try:
        return JsonResponse({"name": unsaved_pictures.store_picture(user, file, str(file.name))})
    except ValidationError as error:
        return _error(f"{file.name}: {error.messages[0]}")
    except OSError as error:
        logger.exception("A picture could not be stored")
        return _error(f"{file.name}: {not_stored_message(error)}")


@require_safe
def picture(request: HttpRequest, name: str) -> FileResponse:
    path = unsaved_pictures.path_of(_require_editor(request), name)
    if not UPLOADED.fullmatch(name):
        raise Http404
    try:
        return FileResponse(open_whole(path), headers={"Cache-Control": "private, max-age=3600"})
    except FileNotFoundError:
        raise Http404 from None


def _require_editor(request: HttpRequest) -> User:
    if not request_user(request).is_editor:
        raise PermissionDenied
    return request_user(request)


def _editable_lesson(user: User, pk: str) -> Lesson:
    try:
        return Lesson.objects.editable_by(user).select_related("course").get(pk=pk)
    except (Lesson.DoesNotExist, ValueError):
        raise Http404 from None


def _error(message: str) -> JsonResponse:
    return JsonResponse({"error": message}, status=400)
