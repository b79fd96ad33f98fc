"""Adds the demo course and an account for each role. Running it again duplicates nothing."""

import sys
from dataclasses import dataclass
from pathlib import Path

from django.contrib.auth.models import Group
from django.core.management import call_command
from django.db import transaction
from django.utils.crypto import salted_hmac

from assistant.models import CourseVoice
from courses.models import OPS_GROUP, Course, Enrolment, Role, School, User
from courses.notices import announce
from pandu.demo.schedule import add_slots

COURSE_FOLDER = Path(__file__).with_name("course")
SLUG = "demo"
# No phone has this number.
CONTACT = {
    "email": "halo@example.com",
    "whatsapp_url": "https://wa.me/620000000000",
    "hours": "Senin–Jumat, 09.00–17.00 WIB",
}
SIGNER = {"signer_name": "Direktur Contoh", "signer_title": "Direktur"}
STARTERS = "Apa itu ROAS?\nRangkum modul 1\nTes aku 3 soal\nKapan mentoring berikutnya?"
WELCOME = (
    "Selamat datang di kelas contoh",
    "Mulailah dari modul pertama, lalu kerjakan kuisnya. Kelas live diadakan tiap Selasa malam, "
    "dan slot mentoring bisa kamu pesan di halaman jadwal.",
)


@dataclass(frozen=True)
class Account:
    email: str
    name: str
    role: Role | None = None
    is_ops: bool = False
    is_owner: bool = False


@dataclass(frozen=True)
class SignIn:
    email: str
    password: str | None  # None when the generated one no longer works


ACCOUNTS = [
    Account("student@example.com", "Siswa Contoh", Role.STUDENT),
    Account("mentor@example.com", "Mentor Contoh", Role.MENTOR),
    Account("editor@example.com", "Editor Contoh", Role.EDITOR),
    Account("ops@example.com", "Ops Contoh", is_ops=True),
    Account("admin@example.com", "Admin Contoh", is_owner=True),
]


def seed() -> list[SignIn]:
    is_new = not Course.objects.filter(slug=SLUG).exists()
    call_command("import_course", str(COURSE_FOLDER), slug=SLUG, stdout=sys.stderr)
    course = Course.objects.get(slug=SLUG)
    sign_ins = [_ensure_account(account, course) for account in ACCOUNTS]
    if is_new and not School.objects.exists():
        School.objects.create(pk=1, **CONTACT, **SIGNER)
    if is_new:
        voice = CourseVoice(course=course, starters=STARTERS)
        voice.published = voice.draft
        voice.save()
    mentoring = course.enrolments.filter(role=Role.MENTOR, user__email="mentor@example.com").first()
    if mentoring and mentoring.cohort:
        add_slots(mentoring.cohort, mentoring.user)
        if is_new:
            announce(course, None, mentoring.user, *WELCOME)
    return sign_ins


# Another salt would change the passwords of the demo accounts that exist.
_SALT = "pandu.demo.seeding"


@transaction.atomic
def _ensure_account(account: Account, course: Course) -> SignIn:
    # Derived from the secret key, so it is the same at every start without being stored.
    password = salted_hmac(_SALT, account.email, algorithm="sha256").hexdigest()[:16]
    user = User.objects.filter(email=account.email).first()
    if user is None:
        user = _create_user(account, password)
    elif not (user.is_active and user.check_password(password)):
        # Somebody has made this account their own, so it is left as it is.
        return SignIn(account.email, None)
    if account.role:
        Enrolment.objects.get_or_create(user=user, course=course, defaults={"role": account.role})
    return SignIn(account.email, password)


def _create_user(account: Account, password: str) -> User:
    create = User.objects.create_superuser if account.is_owner else User.objects.create_user
    user = create(email=account.email, password=password, name=account.name)
    if account.is_ops:
        user.groups.add(Group.objects.get(name=OPS_GROUP))
    return user
