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

from common.rate_limit import delete_counters
from courses.adminkit.unsaved_pictures import folder_of
from courses.journal import account_key, record
from courses.mentoring.bookings import lock_person
from courses.models import Change, Mail, Slot, User
from courses.models.mentoring import STATED

Eraser = Callable[[User], None]

_erasers: list[Eraser] = []


class LastOwner(Exception):
    """Raised on deleting the only superuser, with a message for the user."""

    def __init__(self) -> None:
        super().__init__(_("The site would be left without an owner. Appoint another one first."))


def register_eraser(eraser: Eraser) -> None:
    """Add a function to call in a deletion's transaction, before the person's rows are deleted."""
    _erasers.append(eraser)


def are_the_last_owners(people: Iterable[User]) -> bool:
    owners = set(_owners().values_list("pk", flat=True))
    return bool(owners) and owners <= {person.pk for person in people}


@transaction.atomic
def delete_account(person: User) -> None:
    """Delete an account. What they wrote as staff stays, unnamed. Raises `LastOwner`."""
    if person.is_superuser:
        # Or two owners who leave at the same moment would each count on the other.
        list(_owners().select_for_update(no_key=True).order_by("pk").values("pk"))
    if are_the_last_owners([person]):
        raise LastOwner
    lock_person(person)
    for erase in _erasers:
        erase(person)
    # From here on, nothing that points at them can be committed.
    if (user := User.objects.select_for_update().filter(pk=person.pk).first()) is None:
        return
    own_mail = Mail.objects.filter(person=user)
    # An address that only an LMS claimed may be someone else's, whose mail must stay.
    addresses = {user.email, *own_mail.values_list("to", flat=True)} if user.email else set()
    _delete_log_entries(user, addresses)
    Mail.objects.filter(Q(to__in=addresses) | _mentions(addresses, "body")).delete()
    own_mail.delete()
    _erase_mentor_name(user)
    _end_sessions(user)
    transaction.on_commit(partial(delete_counters, user.email))
    transaction.on_commit(partial(_delete_unsaved_pictures, user.pk), robust=True)
    record(Change.ACCOUNT_DELETED, account_key(user))
    user.delete()


def _owners() -> models.QuerySet[User]:
    return User.objects.filter(is_superuser=True, is_active=True)


def _mentions(addresses: set[str], field: str) -> Q:
    """Match whole addresses: ani@x.com is not in bani@x.com, nor in ani@x.com.au."""
    regex = rf"(?<![\w.+-])(?:{'|'.join(map(re.escape, addresses))})(?![\w-]|\.\w)"
    return Q((f"{field}__iregex", regex)) if addresses else Q()


def _delete_log_entries(person: User, addresses: set[str]) -> None:
    """Delete the admin's log entries about them, also those of rows that are already gone."""
    about = _mentions(addresses, "object_repr") | _mentions(addresses, "change_message")
    querysets = [
        User.objects.filter(pk=person.pk),
        person.enrolments.all(),
        person.certificates.all(),
    ]
    for rows in querysets:
        ids = rows.values_list(Cast("pk", models.TextField()))
        about |= Q(content_type=ContentType.objects.get_for_model(rows.model), object_id__in=ids)
    LogEntry.objects.filter(about).delete()


def _erase_mentor_name(person: User) -> None:
    """Erase the mentor's name that imported slots keep from their file."""
    for pk, imported in Slot.objects.filter(mentor=person).values_list("pk", "imported"):
        if imported and imported.get(STATED):
            Slot.objects.filter(pk=pk).update(imported=imported | {STATED: ""})


def _end_sessions(person: User) -> None:
    """Delete their sessions. Each must be decoded, since only its signed data names its user."""
    keys = [
        session.pk
        for session in Session.objects.iterator()
        if session.get_decoded().get(SESSION_KEY) == str(person.pk)
    ]
    Session.objects.filter(pk__in=keys).delete()


def _delete_unsaved_pictures(person_id: int) -> None:
    try:
        names = default_storage.listdir(folder_of(person_id))[1]
    except FileNotFoundError:
        return
    for name in names:
        default_storage.delete(folder_of(person_id) + name)
