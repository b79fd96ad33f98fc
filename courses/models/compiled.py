"""Build an access rule's SQL once for each kind of user: that takes longer than running it.

Only the statement is kept. The database decides anew each time, so no access outlives a change.
"""

from collections.abc import Callable
from datetime import datetime
from functools import lru_cache, wraps
from typing import Any, TypeVar, cast

from django.db.models import Model, QuerySet
from django.db.models.expressions import RawSQL
from django.utils import timezone

from courses.models.user import User

# All that a compiled rule may read of a user, but for the id and the rows that refer to it.
TRAITS = ("is_preview", "is_superuser", "launched_cohort_id", "viewing_as")
MOST_KINDS = 512

_STAND_IN = -101  # no row has this id

Rule = TypeVar("Rule", bound=Callable[[Any, User], QuerySet[Any]])


def compiled(rule: Rule) -> Rule:
    """Decorate a queryset's method that only filters: by the user's id and `TRAITS`, and by now."""

    @lru_cache(MOST_KINDS)
    def statement(
        kind: type[QuerySet[Any]], model: type[Model], _viewed_course: int | None, *traits: Any
    ) -> tuple[str, tuple[Any, ...]]:
        user = User.from_db(None, ["id"], [_STAND_IN])  # reading any other field raises an error
        for name, value in zip(TRAITS, traits, strict=True):
            setattr(user, name, value)
        return rule(kind(model), user).order_by().values("pk").query.sql_with_params()

    @wraps(rule)
    def apply(rows: QuerySet[Any], user: User) -> QuerySet[Any]:
        if user.pk == _STAND_IN:  # within another rule, which is compiled whole
            return rule(rows, user)
        viewed_course = user.viewing_as.course_id if user.viewing_as else None
        traits = (getattr(user, name) for name in TRAITS)
        key: tuple[Any, ...] = type(rows), rows.model, viewed_course, *traits
        sql, params = statement(*key)
        now = timezone.now()
        values = [
            now if isinstance(param, datetime) else user.pk if param == _STAND_IN else param
            for param in params
        ]
        return rows.filter(pk__in=RawSQL(sql, values))

    return cast(Rule, apply)
