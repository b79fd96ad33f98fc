"""Repeat, on a restored site, the deletions, refusals and spend that came after its backup."""

import os
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from decimal import Decimal
from pathlib import Path

from django.conf import settings
from django.db import transaction
from django.utils.translation import gettext_lazy as _

from assistant.privacy.notice import set_uses_model
from budgets import spend_file
from courses import journal
from courses.certificates import revocation
from courses.mentoring.bookings import release_bookings
from courses.models import ApiToken, Change, JournalEntry, User
from courses.people.deletion import are_the_last_owners, delete_account
from courses.people.passwords import mail_reset_link, replace_password
from memory import api as memory
from memory.models import Conversation, Statement, Turn
from pandu.backups.archive import Manifest
from pandu.backups.errors import BackupError

# A change is dated before its commit, so one that is dated just before a backup may not be in it.
MARGIN = timedelta(minutes=10)

# Of each pair, only a person's last counts. None is ever switched back on for them.
_UNDOES = {
    Change.MODEL_ALLOWED: Change.MODEL_REFUSED,
    Change.MEMORY_ON: Change.MEMORY_OFF,
    Change.ACCOUNT_ACTIVATED: Change.ACCOUNT_DEACTIVATED,
    Change.CERTIFICATE_REINSTATED: Change.CERTIFICATE_REVOKED,
}


@dataclass(frozen=True)
class LaterChanges:
    # The journals and files of spend that were found.
    files: list[Path]
    repeated: Counter[Change]
    # Those whose password in the backup had been replaced, and who now have none.
    without_password: list[User]
    spent_idr: Decimal
    damaged_lines: int


def apply_later_changes(backup: Path, manifest: Manifest) -> LaterChanges:
    """Inside the restore's transaction: apply the site's records, and keep them for the next."""
    folders = [settings.PANDU_BACKUP_FOLDER, backup.parent, backup.resolve().parent]
    folders += [Path(manifest.journal_folder)] if manifest.journal_folder else []
    journals = _files(folders, journal.journal_name())
    lines = [line for path in journals for line in journal.read_journal(path)]
    entries = sorted({e.pk: e for e in lines if e}.values(), key=lambda entry: entry.at)
    _carry_over(entries)
    later = _standing(entry for entry in entries if entry.at >= manifest.made_at - MARGIN)
    passwords = [entry for entry in later if entry.change == Change.PASSWORD_CHANGED]
    others = [entry for entry in later if entry.change != Change.PASSWORD_CHANGED]
    repeated = Counter(Change(entry.change) for entry in others if _repeat(entry))
    voided = _void_passwords(passwords, manifest.made_at)
    spend_files = _files(folders, spend_file.spend_file_name())
    spent = _charge(spend_files, manifest.made_at)
    return LaterChanges([*journals, *spend_files], repeated, voided, spent, lines.count(None))


def _files(folders: Iterable[Path], name: str) -> list[Path]:
    paths = (folder / name for folder in folders)
    # Unlike `Path.exists`, this is false in a folder that may not be entered.
    return list(dict.fromkeys(path.resolve() for path in paths if os.access(path, os.F_OK)))


def _carry_over(entries: Sequence[JournalEntry]) -> None:
    """Queue for this site's own journal the entries that it lacks."""
    own = _files([settings.PANDU_BACKUP_FOLDER], journal.journal_name())
    known = {entry.pk for path in own for entry in journal.read_journal(path) if entry}
    missing = [entry for entry in entries if entry.pk not in known]
    JournalEntry.objects.bulk_create(missing, batch_size=1000, ignore_conflicts=True)
    transaction.on_commit(journal.write_journal, robust=True)


def _standing(entries: Iterable[JournalEntry]) -> list[JournalEntry]:
    """The entries, oldest first, without those that the same person took back."""
    standing: dict[tuple[str, str], JournalEntry] = {}
    for entry in entries:
        subject = str(sorted(entry.key.items()))
        if undone := _UNDOES.get(Change(entry.change)):
            standing.pop((undone, subject), None)
        else:
            standing[entry.change, subject] = entry
    return sorted(standing.values(), key=lambda entry: entry.at)


def _void_passwords(entries: Iterable[JournalEntry], made_at: datetime) -> list[User]:
    """End the passwords that were replaced, with their sessions, tokens and links."""
    people: dict[int, User] = {}
    for entry in entries:
        key = dict(entry.key)
        replaced = key.pop("replaced")
        person = User.objects.filter(**key).first()
        # The stamp alone would miss a password whose hash was made stronger after the backup.
        if person and (entry.at > made_at or journal.password_stamp(person) == replaced):
            people[person.pk] = person
    for person in people.values():
        replace_password(person, None)
        if person.is_active:
            mail_reset_link(person)
    return list(people.values())


def _repeat(entry: JournalEntry) -> bool:
    """Make a change again. False if the restored site has no need of it."""
    if entry.change == Change.CONVERSATION_DELETED:
        if conversation := Conversation.objects.filter(**entry.key).first():
            memory.delete_conversation(conversation)
        return conversation is not None
    if entry.change == Change.FACT_DELETED:
        if fact := Statement.objects.filter(**entry.key).first():
            memory.delete_fact(fact.student, fact.pk)
        return fact is not None
    if entry.change in revocation.CHANGES:
        return revocation.repeat_change(entry)
    if entry.change == Change.TOKEN_REVOKED:
        return bool(ApiToken.objects.filter(**entry.key).delete()[0])
    person = User.objects.filter(**entry.key).first()
    return person is not None and _repeat_for(person, entry)


def _repeat_for(person: User, entry: JournalEntry) -> bool:
    match entry.change:
        case Change.ACCOUNT_DELETED:
            if are_the_last_owners([person]):
                person.is_superuser = False
                person.save(update_fields=["is_superuser"])
            delete_account(person)
        case Change.ACCOUNT_DEACTIVATED if person.is_active:
            person.is_active = False
            person.save(update_fields=["is_active"])
            release_bookings(person)
        case Change.MODEL_REFUSED if person.uses_model:
            set_uses_model(person, False)
        case Change.MEMORY_OFF if memory.has_memory(person.pk):
            memory.switch_memory(person, is_on=False)
        case Change.MEMORY_ERASED if not _was_erased(person, entry.at):
            memory.erase_memory(person)
        case _:
            return False
    return True


def _was_erased(person: User, at: datetime) -> bool:
    """Whether nothing that they said before `at` is remembered."""
    turns = Turn.objects.filter(conversation__student=person, created_at__lte=at)
    facts = Statement.objects.filter(turn__in=turns)
    return not (facts.exists() or turns.filter(is_answer_withheld=False).exists())


def _charge(paths: Sequence[Path], since: datetime) -> Decimal:
    totals = spend_file.merged(*map(_read_spend, paths))
    if totals:
        transaction.on_commit(lambda: spend_file.save_spend(totals), robust=True)
    return spend_file.charge_missing(totals, since)


def _read_spend(path: Path) -> spend_file.Totals:
    try:
        return spend_file.read_spend(path)
    except ValueError as error:
        text = _("%(file)s is damaged, so nothing was restored. Move it away to go on without it.")
        raise BackupError(text, file=path) from error
