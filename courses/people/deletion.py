"""Delete an account, whoever asks for it. The layers above register what they must erase too."""

import re
from collections.abc import Callable, Iterable
from functools import partial

from django.contrib.admin.models import LogEntry
from django.contrib.auth import SESSION_KEY
from django.contrib.contenttypes.models import ContentType
from django.contrib.sessions.models import Session
from django.core.files.storage import default_storage
from django.db import models, transaction
from django.db.models import Q
from django.db.models.functions import Cast
from django.utils.translation import gettext as _

from common.rate_limit import forget_counts
from courses.mentoring.bookings import lock_person
from courses.models import Mail, Slot, User
from courses.models.mentoring import STATED

Eraser = Callable[[User], None]

_erasers: list[Eraser] = []


class LastOwner(Exception):
    """Its text is fit to show."""

    def __init__(self) -> None:
        super().__init__(_("The site would be left without an owner. Appoint another one first."))


def register_eraser(eraser: Eraser) -> None:
    """It is called in the deletion's transaction, while the person's rows are still there."""
    _erasers.append(eraser)


def are_the_last_owners(people: Iterable[User]) -> bool:
    owners = set(_owners().values_list("pk", flat=True))
    return bool(owners) and owners <= {each.pk for each in people}


@transaction.atomic
def delete_account(person: User) -> None:
    """What they wrote as staff stays, without their name. Raises `LastOwner`."""
    if person.is_superuser:
        # Or two owners who leave at the same moment would each count on the other.
        list(_owners().select_for_update(no_key=True).order_by("pk").values("pk"))
    if are_the_last_owners([person]):
        raise LastOwner
    lock_person(person)
    for erase in _erasers:
        erase(person)
    # From here on, nothing that points at them can be committed.
    if (held := User.objects.select_for_update().filter(pk=person.pk).first()) is None:
        return
    addresses = {held.email, *Mail.objects.filter(person=held).values_list("to", flat=True)}
    _delete_log_entries(held, addresses)
    Mail.objects.filter(Q(to__in=addresses) | Q(body__iregex=_any_of(addresses))).delete()
    _unname_slots(held)
    _end_sessions(held)
    transaction.on_commit(partial(forget_counts, held.email))
    transaction.on_commit(partial(_delete_unsaved_pictures, held.pk), robust=True)
    held.delete()


def _owners() -> models.QuerySet[User]:
    return User.objects.filter(is_superuser=True, is_active=True)


def _any_of(addresses: set[str]) -> str:
    """Whole addresses: ani@example.com is not in bani@example.com, nor in ani@example.com.au."""
    return rf"(?<![\w.+-])(?:{'|'.join(map(re.escape, addresses))})(?![\w-]|\.\w)"


def _delete_log_entries(person: User, addresses: set[str]) -> None:
    """The admin's history names a row as it was then, also one that has been deleted since."""
    named = _any_of(addresses)
    about = Q(object_repr__iregex=named) | Q(change_message__iregex=named)
    own = [User.objects.filter(pk=person.pk), person.enrolments.all()]
    for rows in own:
        ids = rows.values_list(Cast("pk", models.TextField()))
        about |= Q(content_type=ContentType.objects.get_for_model(rows.model), object_id__in=ids)
    LogEntry.objects.filter(about).delete()


def _unname_slots(person: User) -> None:
    """An imported slot keeps its mentor as the file named them."""
    for pk, imported in Slot.objects.filter(mentor=person).values_list("pk", "imported"):
        if imported and imported.get(STATED):
            Slot.objects.filter(pk=pk).update(imported=imported | {STATED: ""})


def _end_sessions(person: User) -> None:
    """Whose a session is can be read only from its signed data."""
    own = [
        each.pk
        for each in Session.objects.iterator()
        if each.get_decoded().get(SESSION_KEY) == str(person.pk)
    ]
    Session.objects.filter(pk__in=own).delete()


def _delete_unsaved_pictures(person_id: int) -> None:
    from courses.adminkit.unsaved_pictures import (
        folder_of,  # importing the admin registers all of it
    )

    try:
        names = default_storage.listdir(folder_of(person_id))[1]
    except FileNotFoundError:
        return
    for name in names:
        default_storage.delete(folder_of(person_id) + name)
