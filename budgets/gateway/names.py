"""Keep people's names and meeting links from the provider, and put them back in its reply."""

import re
from collections.abc import Callable, Iterable
from typing import Self

from django.db.models import Q

from courses.models import Course, Role, Slot, User
from text.names import SHORTEST_NAME, NameFinder

_LINK = r"(?<=<)https?://[^\s<>]+(?=>)|https?://[^\s<>]*[^\s<>.,;:!?)]"
# A suffix may follow, as in "PERSON1nya".
_PLACEHOLDER = re.compile(r"(?<![^\W_])(?:PERSON|LINK)\d+")


class NameMasker:
    """Masks names and links in text that Pandu wrote, such as tool results and earlier replies.

    A name is found in any case, but "bulan" (month) is left alone for a student called Bulan.
    """

    def __init__(self, names: Iterable[str], is_term: Callable[[str], bool] | None = None) -> None:
        self._people = NameFinder((name for name in names if len(name) >= SHORTEST_NAME), is_term)
        self._private = re.compile(rf"(?P<link>{_LINK})|{self._people.regex}")
        self._placeholders: dict[str, str] = {}

    @classmethod
    def of(
        cls,
        student: User,
        course: Course,
        others: Iterable[str] = (),
        is_term: Callable[[str], bool] | None = None,
    ) -> Self:
        staff = course.enrolments.exclude(role=Role.STUDENT).values("user")
        mentors = Slot.objects.filter(cohort__course=course).values("mentor")
        people = User.objects.filter(Q(pk__in=staff) | Q(pk__in=mentors))
        names = [*student.names, *(first for name in student.names for first in name.split()[:1])]
        for name, former in people.values_list("name", "former_names"):
            names += [name, *former]
        return cls([*names, *others], is_term)

    def hide(self, text: str) -> str:
        def placeholder(match: re.Match[str]) -> str:
            if not (match["link"] or self._people.is_name(match)):
                return match[0]
            name = f"{'LINK' if match['link'] else 'PERSON'}{len(self._placeholders) + 1}"
            return self._placeholders.setdefault(match[0], name)

        return self._private.sub(placeholder, text)

    def reveal(self, text: str) -> str:
        hidden = {placeholder: private for private, placeholder in self._placeholders.items()}
        return _PLACEHOLDER.sub(lambda match: hidden.get(match[0], match[0]), text)
