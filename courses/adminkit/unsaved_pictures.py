"""Uploaded pictures, kept in a folder for each editor until the lesson is saved."""

import io
from contextlib import suppress
from datetime import timedelta
from functools import partial
from pathlib import PurePath
from typing import IO

from django.core.exceptions import ValidationError
from django.core.files.base import ContentFile
from django.core.files.storage import default_storage
from django.db import transaction
from django.db.models import QuerySet
from django.urls import reverse
from django.utils import timezone
from django.utils.text import slugify
from django.utils.translation import gettext as _
from PIL import Image

from content.markup.paste import UPLOADED
from content.markup.render import Picture
from content.pictures import CheckedPicture, read_picture
from courses.attachments import attach_picture
from courses.models import Lesson, LessonImage, User

KEPT_FOR = timedelta(days=7)
MAX_WAITING = 500


def store_picture(user: User, file: IO[bytes], file_name: str) -> str:
    """Store an uploaded picture and return its name for Markdown. Raises `ValidationError`."""
    picture = read_picture(file)
    stem = slugify(PurePath(file_name).stem)[:60] or "img"
    name = f"{stem}-{picture.digest[:8]}.{picture.extension}"
    _delete_expired(user)
    if len(_unsaved_names(user)) >= MAX_WAITING:
        problem = _("You have added %(count)d pictures this week without saving them.")
        raise ValidationError(problem % {"count": MAX_WAITING})
    # Stored anew, so that it waits a full week from now.
    default_storage.delete(path_of(user, name))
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
    for name in (names - found.keys()) & _unsaved_names(user):
        with default_storage.open(path_of(user, name)) as file, Image.open(file) as image:
            found[name] = Picture(reverse("admin:markdown-picture", args=[name]), *image.size)
    return found


def keep_pictures(lesson: Lesson, user: User) -> None:
    """Attach the pictures that the text names: new ones, and those copied from another lesson."""
    names = set(UPLOADED.findall(lesson.body)) - set(lesson.images.values_list("name", flat=True))
    for name in names & _unsaved_names(user):
        with default_storage.open(path_of(user, name)) as file:
            content = file.read()
        size = Image.open(io.BytesIO(content)).size
        attach_picture(lesson, name, CheckedPicture(content, name.rpartition(".")[2], *size))
        names.remove(name)
        transaction.on_commit(partial(default_storage.delete, path_of(user, name)))
    for old in _in_other_lessons(user, names):
        lesson.images.create(name=old.name, file=old.file, width=old.width, height=old.height)


def _in_other_lessons(user: User, names: set[str]) -> QuerySet[LessonImage]:
    images = LessonImage.objects.filter(lesson__in=Lesson.objects.editable_by(user))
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
