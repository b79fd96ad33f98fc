"""Keep shut what a package's own system kept shut: by a prerequisite if one will do, or as a draft.

A module here opens once others are finished, that is, their lessons are read and their required
quizzes passed. That may ask more of a student than the package did, and never asks less.
"""

from collections.abc import Collection, Mapping
from dataclasses import replace
from datetime import datetime
from math import ceil
from typing import cast

from django.utils.translation import gettext as _

from formats.packages.plan import Access, PackagePlan, PackageQuiz, Page, Requirement, if_future
from formats.quizzes.quiz_file import QuizFile


def apply_dates(plan: PackagePlan) -> None:
    """Make a draft of whatever has closed, and give each quiz its earliest closing date."""
    for section in plan.sections:
        section.items = [_with_dates(item, plan) for item in section.items]


def _with_dates(item: Page | PackageQuiz, plan: PackagePlan) -> Page | PackageQuiz:
    access = item.access
    if isinstance(item, PackageQuiz):
        opens, closes = (
            cast(datetime | None, item.settings.get(name)) for name in ("opens_at", "closes_at")
        )
        access = access.within(Access.between(opens, closes))
        item = replace(item, settings=item.settings | {"closes_at": access.closes_at})
    elif work := item.assignment:
        closes = min(filter(None, [work.cutoff_at, if_future(access.closes_at)]), default=None)
        closes = closes and max(closes, work.due_at or closes)
        item = replace(item, assignment=replace(work, cutoff_at=closes))
    if access.closes_at and not access.is_draft:
        if access.is_shut:
            plan.remark(item.title, _("It had closed, so it is a draft."))
            access = replace(access, is_draft=True)
        elif isinstance(item, Page) and not item.assignment:
            plan.remark(item.title, _("It is open now, and a lesson has no closing date."))
    return replace(item, access=access)


def note_withheld(plan: PackagePlan, title: object) -> None:
    note = _(
        "It opened only after a grade or another activity. "
        "No prerequisite here can ask for the same, so it is a draft."
    )
    plan.remark(title, note)


class Gates:
    """The prerequisites of a plan's sections, and the items that none of them can hold back."""

    def __init__(
        self, plan: PackagePlan, lessons: Collection[str], quizzes: Mapping[str, QuizFile]
    ) -> None:
        """`lessons` and `quizzes` are what could be converted. A quiz may be made required."""
        self._plan, self._quizzes = plan, quizzes
        self._items: dict[str, Page | PackageQuiz] = {}
        self._homes: dict[str, str] = {}
        for section in plan.sections:
            for item in section.items:
                if item.key in lessons or item.key in quizzes:
                    self._items[item.key], self._homes[item.key] = item, section.key
        self._open = {key for key, item in self._items.items() if self._is_published(item)}
        # Both by a section's key, which only those that hold something have.
        self._members: dict[str, list[str]] = {}
        for key, home in self._homes.items():
            self._members.setdefault(home, []).append(key)
        self._requires = {section: set[str]() for section in self._members}
        for home in self._members:
            self._link(home)
        self.withheld: set[str] = set()
        # A draft holds nobody back, so what waited for it is withheld in turn.
        while found := {key for key in self._open if not self._is_held_back(key)}:
            self._open -= found
            self.withheld |= found

    def prerequisites(self, section: str) -> list[str]:
        """The sections to finish first, without those that another of them waits for."""
        direct = self._requires.get(section, set())
        implied = {
            key for other in direct if self._has_work(other) for key in self._requires[other]
        }
        return [key for key in self._members if key in direct - implied]

    def _is_published(self, item: Page | PackageQuiz) -> bool:
        if quiz := self._quizzes.get(item.key):
            return bool(quiz.settings["is_published"])
        return not item.access.is_draft

    def _link(self, section: str) -> None:
        """Make a section wait for what all its items wait for."""
        keys = self._members[section]
        conditions = [
            self._items[key].access.after for key in self._open.intersection(keys) or keys
        ]
        for needed in sorted(frozenset.intersection(*conditions), key=repr):
            home = self._home_of(needed)
            if home and not self._waits_for(home, section):
                self._requires[section].add(home)
                self._require_quiz(needed)

    def _home_of(self, needed: Requirement) -> str | None:
        return needed.key if needed.key in self._members else self._homes.get(self._key_of(needed))

    def _key_of(self, needed: Requirement) -> str:
        return needed.key if needed.key in self._items else self._plan.aliases.get(needed.key, "")

    def _waits_for(self, section: str, other: str) -> bool:
        reached = [section]
        for key in reached:
            reached += self._requires[key].difference(reached)
        return other in reached

    def _require_quiz(self, needed: Requirement) -> None:
        if (quiz := self._quizzes.get(needed.key)) and quiz.settings.get("is_graded", True):
            if not quiz.settings.pop("is_required", True):
                note = _("Another module waits for it, so it must be passed all the same.")
                self._plan.remark(quiz.settings["title"], note)
            if needed.score and needed.score <= 100 and not quiz.settings.get("pass_mark"):
                quiz.settings["pass_mark"] = ceil(needed.score)

    def _is_held_back(self, key: str) -> bool:
        required = self._requires[self._homes[key]]
        return all(
            self._home_of(needed) in required and self._is_enforced(needed)
            for needed in self._items[key].access.after
        )

    def _is_enforced(self, needed: Requirement) -> bool:
        """Whether nobody can finish its module without meeting a requirement."""
        if needed.key in self._members:
            return self._has_work(needed.key)
        if not (self._is_work(key := self._key_of(needed)) and needed.is_known):
            return False
        if (quiz := self._quizzes.get(key)) is None:
            return not (needed.is_pass or needed.score)
        mark = cast(int, quiz.settings.get("pass_mark") or 0)
        return mark >= (needed.score or 0) and bool(mark or not needed.is_pass)

    def _has_work(self, section: str) -> bool:
        items = (self._items[key] for key in self._members[section] if self._is_work(key))
        return any(not (isinstance(item, Page) and item.assignment) for item in items)

    def _is_work(self, key: str) -> bool:
        settings = self._quizzes[key].settings if key in self._quizzes else {}
        return key in self._open and all(
            settings.get(e, True) for e in ("is_graded", "is_required")
        )
