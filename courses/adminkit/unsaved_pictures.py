"""Uploaded pictures, kept in a folder for each editor until their lesson or quiz is saved."""

import io
from collections.abc import Iterable
from contextlib import suppress
from datetime import timedelta
from functools import partial
from typing import IO

from django.core.exceptions import ValidationError
from django.core.files.base import ContentFile
from django.core.files.storage import default_storage
from django.db import transaction
from django.db.models import QuerySet
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from PIL import Image

from common.storage import open_whole
from content.markup.paste import UPLOADED
from content.markup.render import Picture
from content.pictures import CheckedPicture, read_picture
from courses.attachments import attach_picture, attach_quiz_picture
from courses.models import Lesson, LessonImage, Quiz, QuizImage, User

KEPT_FOR = timedelta(days=7)
MAX_WAITING = 500


def store_picture(user: User, file: IO[bytes], file_name: str) -> str:
    """Store an uploaded picture and return its name. Raises `ValidationError` or `OSError`."""
    picture = read_picture(file)
    name = picture.name_after(file_name)
    _delete_expired(user)
    if len(_unsaved_names(user)) >= MAX_WAITING:
        problem = _("You have added %(count)d pictures this week without saving them.")
        raise ValidationError(problem % {"count": MAX_WAITING})
    # Stored anew, so that it waits a full week from now.
    default_storage.save(path_of(user, name), ContentFile(picture.content))
    return name


def path_of(user: User, name: str) -> str:
    return folder_of(user.pk) + name


def folder_of(user_id: int) -> str:
    return f"unsaved/{user_id}/"


def pictures_in(body: str, user: User) -> dict[str, Picture]:
    """The pictures that `keep_pictures` would attach for this text, by name."""
    names = set(UPLOADED.findall(body))
    found = {
        image.name: Picture(image.get_absolute_url(), image.width, image.height)
        for image in _in_other_lessons(user, names)
    }
    for row in _in_quizzes(user, names - found.keys()):
        if picture := _read(str(row.file.name)):
            found[row.name] = Picture(QuizImage.address_of(row.name), picture.width, picture.height)
    for name in (names - found.keys()) & _unsaved_names(user):
        if picture := _read_unsaved(user, name):
            address = reverse("admin:markdown-picture", args=[name])
            found[name] = Picture(address, picture.width, picture.height)
    return found


def keep_pictures(lesson: Lesson, user: User) -> None:
    """Attach the pictures that the text names: new ones, and those copied from another lesson."""
    names = set(UPLOADED.findall(lesson.body))
    # Also one that the lesson has already, since adding it again mends a damaged file.
    for name in names & _unsaved_names(user):
        if picture := _read_unsaved(user, name):
            attach_picture(lesson, name, picture)
            transaction.on_commit(partial(_discard, path_of(user, name)))
    names -= set(lesson.images.values_list("name", flat=True))
    for old in _in_other_lessons(user, names):
        lesson.images.create(name=old.name, file=old.file, width=old.width, height=old.height)
    for copied in _in_quizzes(user, names - set(lesson.images.values_list("name", flat=True))):
        if picture := _read(str(copied.file.name)):
            attach_picture(lesson, copied.name, picture)


def keep_quiz_pictures(quiz: Quiz, texts: Iterable[str], user: User) -> None:
    """Attach the pictures that a quiz's texts name, as `keep_pictures` does for a lesson."""
    names = set(UPLOADED.findall("\n".join(texts)))
    for name in names and names & _unsaved_names(user):
        if picture := _read_unsaved(user, name):
            attach_quiz_picture(quiz, name, picture)
            transaction.on_commit(partial(_discard, path_of(user, name)))
    copied: list[LessonImage | QuizImage] = [
        *_in_other_lessons(user, names),
        *_in_quizzes(user, names),
    ]
    for old in copied:
        quiz.images.get_or_create(name=old.name, defaults={"file": old.file})


def _read_unsaved(user: User, name: str) -> CheckedPicture | None:
    return _read(path_of(user, name))


def _read(path: str) -> CheckedPicture | None:
    try:
        with open_whole(path) as file:
            content = file.read()
    except FileNotFoundError:
        return None
    return CheckedPicture(content, path.rpartition(".")[2], *Image.open(io.BytesIO(content)).size)


def _discard(path: str) -> None:
    with suppress(OSError):  # the lesson is saved, and the picture will expire
        default_storage.delete(path)


def _in_other_lessons(user: User, names: set[str]) -> QuerySet[LessonImage]:
    images = LessonImage.objects.filter(lesson__in=Lesson.objects.editable_by(user))
    return images.filter(name__in=names).order_by("name").distinct("name")


def _in_quizzes(user: User, names: set[str]) -> QuerySet[QuizImage]:
    images = QuizImage.objects.filter(quiz__in=Quiz.objects.editable_by(user))
    return images.filter(name__in=names).order_by("name").distinct("name")


def _unsaved_names(user: User) -> set[str]:
    try:
        return set(default_storage.listdir(path_of(user, ""))[1])
    except FileNotFoundError:
        return set()


def _delete_expired(user: User) -> None:
    for name in _unsaved_names(user):
        with suppress(FileNotFoundError):
            if default_storage.get_modified_time(path_of(user, name)) < timezone.now() - KEPT_FOR:
                default_storage.delete(path_of(user, name))
