"""A restore repeats the deletions, refusals and spend that came after its backup."""

from io import StringIO

import pytest
from django.core.management import call_command
from django.db.models import Sum
from django.urls import reverse

from budgets.models import LedgerEntry, Scope, Tally
from courses.journal import journal_name
from courses.models import ApiToken, Certificate, JournalEntry, User
from courses.people.deletion import delete_account
from memory.models import Conversation, MemoryChoice, Statement, Turn, TurnPicture
from pandu.backups.create import back_up
from pandu.backups.nightly import back_up_if_due
from tests import tables
from tests.assistant.privacy.test_choice import choose
from tests.chat import Chat
from tests.conftest import PASSWORD, enrol
from tests.courses.certificates.earning import earn, edit
from tests.courses.folders import picture
from tests.courses.quizzes.samples import signed_in
from tests.pandu.backups.comparison import files
from tests.pandu.backups.test_restore import rewritten


@pytest.fixture
def folder(uploads, settings):
    settings.PANDU_BACKUP_FOLDER.mkdir()
    return settings.PANDU_BACKUP_FOLDER


def restore(path):
    tables.empty()
    call_command("restore", path, stdout=(printed := StringIO()))
    return printed.getvalue()


def money():
    caps = Tally.objects.exclude(scope=Scope.STUDENT).values_list("scope", "spent_idr")
    return sorted(caps), LedgerEntry.objects.aggregate(Sum("cost_idr"))


def test_a_new_home_repeats_all_that_came_after(
    chat, student, classmate, course, provider, folder, settings, tmp_path
):
    provider.always(lambda body: "Pendapatan dibagi biaya iklan [1].")
    dropped, leaver = Chat(student, course), Chat(enrol("leaver", course), course)
    eraser = Chat(classmate, course)
    chat.ask("Saya jualan xilofon bambu di pasar")
    eraser.ask("Saya jualan kopi bubuk di pasar")
    dropped.ask("Apa itu ROAS?")
    back_up(folder / "site.zip")
    # As an earlier release wrote it.
    backup = rewritten(folder / "site.zip", lambda manifest, _: manifest.pop("journal_folder"))
    before = money()
    chat.ask("Apa itu funnel?")
    chat.client.post(f"/memory/{Statement.objects.get(student=student).pk}/delete/")
    dropped.client.delete(dropped.url)
    leaver.client.post("/account/delete/", {"password": PASSWORD})
    eraser.client.post("/memory/delete/")
    eraser.client.post("/memory/switch/", {"memory": "off"})
    for who, uses_model in [(chat, False), (eraser, False), (eraser, True)]:
        choose(who, uses_model)
    spent = money()
    assert spent != before
    kept = b"".join(text for name, text in files(folder).items() if not name.endswith(".zip"))
    assert not any(word in kept for word in (b"xilofon", b"xample", b"ROAS"))
    settings.PANDU_BACKUP_FOLDER = tmp_path / "new"

    printed = restore(backup)

    assert dict(User.objects.values_list("pk", "uses_model")) == {
        student.pk: False,
        classmate.pk: True,
    }
    assert {str(row.pk) for row in Conversation.objects.all()} == {chat.id, eraser.id}
    assert not Statement.objects.exists()
    assert [turn.remembered for turn in Turn.objects.all()] == ["", ""]
    assert MemoryChoice.objects.get().is_on is False
    assert money() == spent
    assert (printed.count(": 1\n"), str(folder / journal_name()) in printed) == (6, True)

    # The new folder now has the record too.
    restore(backup.rename(tmp_path / "moved.zip"))
    assert (User.objects.count(), money()) == (2, spent)


def test_a_backup_that_lies_elsewhere_finds_the_record(student, folder, settings, tmp_path):
    owner = User.objects.create_superuser("owner@example.com")
    back_up(tmp_path / "site.zip")
    User.objects.create_superuser("next@example.com")
    (folder / journal_name()).write_text('{"id": "cut sho')
    delete_account(owner)
    settings.PANDU_BACKUP_FOLDER = tmp_path / "new"

    restore(tmp_path / "site.zip")

    assert list(User.objects.all()) == [student]


def test_what_came_before_the_backup_is_not_repeated(chat, student, course, folder):
    chat.client.post("/memory/delete/")
    chat.client.delete(chat.url)
    chat.client.post("/api/v1/conversations/", {"course": "uji", "id": chat.id}, format="json")
    chat.ask("Saya jualan kopi bubuk di pasar")
    back_up(folder / "site.zip")

    restore(folder / "site.zip")

    assert Statement.objects.count() == 1


def test_a_deletion_is_recorded_once_the_folder_can_be_written(student, uploads, settings):
    settings.PANDU_BACKUP_FOLDER.write_text("in the way")
    delete_account(student)
    assert (User.objects.count(), JournalEntry.objects.count()) == (0, 1)
    settings.PANDU_BACKUP_FOLDER.unlink()
    settings.PANDU_BACKUPS_KEPT = 0

    back_up_if_due()

    assert "account_deleted" in (settings.PANDU_BACKUP_FOLDER / journal_name()).read_text()
    assert not JournalEntry.objects.exists()


def test_no_way_in_that_was_closed_after_the_backup_opens_again(student, classmate, course, folder):
    def change_password(user, old, new):
        fields = {"oldpassword": old, "password1": new, "password2": new}
        assert signed_in(user).post(reverse("account_change_password"), fields).status_code == 302
        user.refresh_from_db()

    def set_active(user, is_active):
        user.is_active = is_active
        user.save()

    dismissed = enrol("dismissed", course)
    change_password(classmate, PASSWORD, "kata sandi kedua")
    for user, name in [(student, "ended"), (classmate, "revoked"), (classmate, "kept")]:
        ApiToken.objects.issue(user, name)
    session = signed_in(student)
    back_up(folder / "site.zip")
    change_password(student, PASSWORD, "kata sandi kedua")
    change_password(student, "kata sandi kedua", "kata sandi ketiga")
    revoked = ApiToken.objects.get(name="revoked")
    signed_in(classmate).post(reverse("revoke-token", args=[revoked.pk]))
    for user, is_active in [(dismissed, False), (classmate, False), (classmate, True)]:
        set_active(user, is_active)

    printed = restore(folder / "site.zip")

    assert not User.objects.get(pk=student.pk).has_usable_password()
    assert session.get(reverse("account")).status_code == 302
    assert (printed.count(student.email), classmate.email in printed) == (1, False)
    assert User.objects.get(pk=classmate.pk).check_password("kata sandi kedua")
    assert [token.name for token in ApiToken.objects.all()] == ["kept"]
    assert list(User.objects.filter(is_active=False)) == [dismissed]


def test_pictures_are_restored_except_those_deleted_since(chat, student, course, folder):
    dropped = Chat(student, course)
    dropped.ask("", pictures=[picture((9, 9))])
    chat.ask("", pictures=[picture()])
    back_up(folder / "site.zip")
    dropped.client.delete(dropped.url)
    kept = TurnPicture.objects.values().get()

    restore(folder / "site.zip")

    assert TurnPicture.objects.values().get() == kept


def test_no_certificate_is_lost_comes_back_or_becomes_valid_again(course, editor, folder):
    names = ("revoked", "forgiven", "gone", "kept", "removed")
    issued = {name: earn(enrol(name, course), course) for name in names}
    late = {name: enrol(name, course) for name in ("late", "new")}
    back_up(folder / "site.zip")
    issued |= {name: earn(user, course) for name, user in late.items()}
    earn(enrol("unknown", course), course)
    staff = signed_in(editor)
    for name in ("revoked", "forgiven", "late"):
        edit(staff, issued[name], is_revoked="on", reason="Menyontek")
    edit(staff, issued["forgiven"], reason="Keliru")
    for name, choice in (("gone", "delete"), ("kept", "keep"), ("removed", "keep")):
        form = {"password": PASSWORD, "certificates": choice}
        signed_in(issued[name].user).post("/account/delete/", form)
    staff.post(f"/admin/courses/certificate/{issued['removed'].pk}/delete/", {"post": "yes"})

    restore(folder / "site.zip")

    assert {
        row.code: (bool(row.user), bool(row.revoked_at)) for row in Certificate.objects.all()
    } == {
        issued["revoked"].code: (True, True),
        issued["late"].code: (True, True),
        issued["forgiven"].code: (True, False),
        issued["kept"].code: (False, False),
        issued["new"].code: (True, False),
    }
    back = Certificate.objects.get(user=late["new"])
    assert (back.number, back.issued_on) == (issued["new"].number, issued["new"].issued_on)
