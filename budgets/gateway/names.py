"""Keep people's names and meeting links from the provider, and put them back in its reply."""

import re
from collections.abc import Iterable
from typing import Self

from django.db.models import Q

from courses.models import Course, Role, Slot, User

SHORTEST_NAME = 3

_LINK = r"(?<=<)https?://[^\s<>]+(?=>)|https?://[^\s<>]*[^\s<>.,;:!?)]"
_PLACEHOLDER = re.compile(r"\b(?:PERSON|LINK)\d+\b")


class NameMasker:
    """Masks names and links in text that Pandu wrote, such as tool results and earlier replies."""

    def __init__(self, names: Iterable[str]) -> None:
        longest_first = sorted({n for n in names if len(n) >= SHORTEST_NAME}, key=len, reverse=True)
        # In Markdown, any sign in a name may have been escaped.
        patterns = (r"\\?".join(map(re.escape, name)) for name in longest_first)
        people = "|".join(patterns) or "(?!)"
        self._private = re.compile(rf"(?P<link>{_LINK})|(?<!\w)(?:{people})(?!\w)")
        self._placeholders: dict[str, str] = {}

    @classmethod
    def of(cls, student: User, course: Course) -> Self:
        staff = course.enrolments.exclude(role=Role.STUDENT).values("user")
        mentors = Slot.objects.filter(cohort__course=course).values("mentor")
        people = User.objects.filter(Q(pk__in=staff) | Q(pk__in=mentors))
        names = [student.name, *student.name.split()[:1], student.email]
        return cls([*names, *people.values_list("name", flat=True)])

    def hide(self, text: str) -> str:
        def placeholder(match: re.Match[str]) -> str:
            name = f"{'LINK' if match['link'] else 'PERSON'}{len(self._placeholders) + 1}"
            return self._placeholders.setdefault(match[0], name)

        return self._private.sub(placeholder, text)

    def reveal(self, text: str) -> str:
        hidden = {placeholder: private for private, placeholder in self._placeholders.items()}
        return _PLACEHOLDER.sub(lambda match: hidden.get(match[0], match[0]), text)
