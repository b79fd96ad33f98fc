"""Take a seat through a join link. Locks are taken in one order: the link, then the person."""

from django.contrib.auth.hashers import make_password
from django.db import models, transaction
from django.utils.translation import gettext_lazy as _

from courses.mentoring.bookings import lock_person
from courses.models import JoinLink, User
from courses.people.enrolments import ensure_account, invite


class JoinObstacle(models.TextChoices):
    ALREADY_IN = "already_in", _("You are already in this course.")
    ON_HOLD = "on_hold", _("Your access to this course is paused or has ended.")
    EXPIRED = "expired", _("This link has expired.")
    FULL = "full", _("All the seats of this link are taken.")


class JoinRefused(Exception):
    pass


def join_obstacle(link: JoinLink, user: User | None) -> JoinObstacle | None:
    """Why they can't join, or None. A link never moves anyone, nor lifts a suspension or end."""
    existing = list(user.enrolments.filter(course=link.cohort.course_id)) if user else []
    if existing:
        return (
            JoinObstacle.ALREADY_IN
            if any(row.is_active for row in existing)
            else JoinObstacle.ON_HOLD
        )
    if link.has_expired:
        return JoinObstacle.EXPIRED
    return JoinObstacle.FULL if link.is_full else None


@transaction.atomic
def join(link: JoinLink, user: User) -> None:
    """Become a student of the link's cohort, or raise JoinRefused. Safe to repeat."""
    link = _locked(link)
    lock_person(user)
    if (obstacle := join_obstacle(link, user)) is JoinObstacle.ALREADY_IN:
        return
    if obstacle:
        raise JoinRefused(obstacle)
    # Not `enrol`: this seat is for whoever holds the link, and not for the address.
    invite(user.enrolments.create(course=link.cohort.course, cohort=link.cohort))
    link.taken += 1
    link.save(update_fields=["taken"])


def sign_up_and_join(link: JoinLink, email: str, name: str, password: str) -> User | None:
    """Make an account and join, or neither. None if the address has an account already."""
    password_hash = make_password(password)  # slow, so not while others wait for the link
    with transaction.atomic():
        link = _locked(link)
        user, is_new = ensure_account(email, name, link.cohort.course, password_hash)
        if not is_new:
            return None
        join(link, user)
        return user


def _locked(link: JoinLink) -> JoinLink:
    if stored := JoinLink.objects.select_for_update().filter(pk=link.pk).first():
        return stored
    raise JoinRefused(JoinObstacle.EXPIRED)
