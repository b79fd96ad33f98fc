"""What the navigation counts. It takes one query, and only if a page asks."""

from dataclasses import dataclass
from typing import Any

from django.db.models import Exists, Func, IntegerField, QuerySet, Subquery
from django.http import HttpRequest
from django.utils.functional import SimpleLazyObject

from assistant.models import MentorQuestion
from courses.models import Cohort, Notification, User
from courses.views import request_user


@dataclass(frozen=True)
class Badges:
    teaches: bool
    # Students' questions that nobody has answered.
    waiting: int
    # Notifications that the user has yet to see.
    unread: int


def context(request: HttpRequest) -> dict[str, object]:
    return {"badges": SimpleLazyObject(lambda: badges_of(request_user(request)))}


def badges_of(user: User) -> Badges:
    row = User.objects.filter(pk=user.pk).values_list(
        Exists(Cohort.objects.taught_by(user)),
        _count(MentorQuestion.objects.answerable_by(user).waiting()),
        _count(Notification.objects.unread_by(user)),
    )
    return Badges(*row.get())


def _count(rows: QuerySet[Any]) -> Subquery:
    total = Func("pk", function="count", output_field=IntegerField())
    return Subquery(rows.order_by().values(total=total))
