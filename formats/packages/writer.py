"""Write a plan as a course folder.

Lessons and quizzes lie at the top, and each module.yml names its own. So a key holds no module's
name, and an item that moves to another module keeps it.
"""

import posixpath
from collections import defaultdict, deque
from collections.abc import Iterator
from dataclasses import replace
from datetime import datetime
from functools import partial
from pathlib import Path
from typing import Any

import yaml
from django.utils import translation
from django.utils.translation import gettext as _

from content.limits import MAX_LESSON_CHARACTERS
from formats.base.errors import LeftOutNote, UnreadableFile
from formats.base.progress import Stage
from formats.documents.sandbox import SandboxedReader
from formats.folder import assignments
from formats.packages.archives import Deadline
from formats.packages.assets import AssetWriter
from formats.packages.gates import Gates, note_withheld
from formats.packages.glossary import write_glossary
from formats.packages.lessons import LessonWriter
from formats.packages.pages import DOCUMENTS, html_text
from formats.packages.plan import (
    Access,
    Asset,
    PackagePlan,
    PackageQuiz,
    PackageSection,
    Page,
    tidy_title,
)
from formats.packages.quiz_files import IN_UTC, split_quiz, to_quiz_file
from formats.quizzes.gift.writer import write_quiz
from formats.quizzes.quiz_file import QuizFile
from text.terms import language_of


class FolderWriter:
    def __init__(
        self, plan: PackagePlan, root: Path, deadline: Deadline, reader: SandboxedReader
    ) -> None:
        self.plan, self.root, self.deadline = plan, root, deadline
        self.assets = AssetWriter(root, reader)
        self.language = _language(plan)
        self.items = _unique_items(plan)
        self.listed = set(self.items)
        self.queue: deque[Page] = deque()
        # By a page's key: the documents that it links to, and the further parts of a long one.
        self.followers: dict[str, list[str]] = defaultdict(list)
        self.lessons: dict[str, tuple[dict[str, Any], str]] = {}
        self.quizzes: dict[str, QuizFile] = {}
        self.terms = 0
        self.drafts: list[str] = []

    def write(self) -> None:
        pages = [item for item in self.items.values() if isinstance(item, Page)]
        self.deadline.progress.begin(Stage.READING, len(pages))
        # A document opens with the first page that links to it.
        self._convert(sorted(pages, key=lambda page: page.access.rank))
        self._convert(list(self._loose_documents()))
        for item in self.items.values():
            if isinstance(item, PackageQuiz):
                self._add_quiz(item)
        gates = Gates(self.plan, self.lessons, self.quizzes)
        for key in filter(gates.withheld.__contains__, self.items):
            self._withhold(key)
        written: set[str] = set()
        for section in self.plan.sections:
            self._write_section(section, gates.prerequisites(section.key), written)
        self.terms = write_glossary(self.plan, self.root)
        course = {"title": tidy_title(self.plan.title), "description": self.plan.description[:2000]}
        if len(self.plan.description) > 2000:
            self.plan.notes.append(_("The course’s description is cut to 2,000 characters."))
        course["language"] = self.language if self.plan.language == self.language else ""
        (self.root / "course.yml").write_text(_yaml(course), "utf-8")
        if self.drafts:
            note = _("These are drafts, because not every student could see them: %(names)s")
            self.plan.notes.append(note % {"names": _list_names(self.drafts)})

    def _convert(self, pages: list[Page]) -> None:
        self.queue.extend(pages)
        while self.queue:
            page = self.queue.popleft()
            self.deadline.check(steps=page.key in self.listed)
            try:
                self._add_lessons(page)
            except UnreadableFile as error:
                self.plan.leave_out(self._title(page), error)
                self.plan.unreadable.add(page.key)

    def _add_lessons(self, page: Page) -> None:
        lesson_for, is_locked = partial(self._lesson_for, page), partial(self._is_locked, page)
        writer = LessonWriter(page, self.assets, lesson_for, is_locked)
        text, title = writer.text(), self._title(page)
        if len(text) > MAX_LESSON_CHARACTERS - 50_000:
            raise UnreadableFile(_("The text is longer than 1,000,000 characters."))
        title = title if page.title else tidy_title(writer.title) or title
        for note in writer.notes + [_("It has no text, only its title.")] * (not text):
            self.plan.remark(title, note)
        self.drafts += [title] * page.access.is_draft
        settings = {
            "title": title,
            "draft": page.access.is_draft,
            "release": _date(page.access.release_at),
            "original": writer.original,
            "attachments": [name for name in writer.attachments if name != writer.original],
        }
        self.lessons[page.key] = settings, text
        for number, body in enumerate(writer.later_parts, 2):
            key, renamed = f"{page.key}-{number}", {"title": f"{title[:190]} ({number})"}
            self.lessons[key] = settings | renamed, body
            self.followers[page.key].append(key)

    def _title(self, item: Page | PackageSection) -> str:
        """An item's title. Generated ones, like “Topic 3”, are in the language of the course."""
        with translation.override(self.language):
            file = item.file if isinstance(item, Page) else None
            name = posixpath.splitext(file.file_name)[0] if file else ""
            return tidy_title(item.title) or tidy_title(name) or _("Untitled")

    def _lesson_for(self, page: Page, target: Asset | str) -> str:
        if isinstance(target, str):
            items = next((part.items for part in self.plan.sections if part.key == target), [])
            keys = [target, self.plan.aliases.get(target, ""), *(item.key for item in items)]
            return next((key for key in keys if isinstance(self.items.get(key), Page)), "")
        if target.suffix not in DOCUMENTS or target.path is None or target.is_locked:
            return ""
        if target.key not in self.items:
            document = self.items[target.key] = Page(target.key, "", page.access, file=target)
            self.queue.append(document)
            self.followers[page.key].append(target.key)
        # If only another page's link made its lesson open later, this page offers the file itself.
        is_open = self.items[target.key].access.opens_by(page.access)
        return target.key if is_open or target.key in self.listed else ""

    def _is_locked(self, page: Page, file: Asset) -> bool:
        """Whether a file is locked, by itself or as an item that opens later than the page."""
        listed = self.items[file.key].access if file.key in self.listed else Access()
        return not listed.within(Access(file.is_locked)).opens_by(page.access)

    def _add_quiz(self, item: PackageQuiz) -> None:
        quiz = to_quiz_file(item)
        for note in quiz.notes:
            self.plan.remark(item.title, note)
        if quiz.questions:
            self.drafts += [tidy_title(item.title)] * (item.access.is_draft and not item.is_bank)
            self.quizzes[item.key] = quiz
        else:
            self.plan.leave_out(item.title, _("It holds no question that can be used."))

    def _withhold(self, key: str) -> None:
        """Make a draft of a quiz, or of a page with the lessons that came of it."""
        if key in self.quizzes:
            settings = self.quizzes[key].settings
            settings["is_published"] = False
        else:
            settings = self.lessons[key][0]
            for follower in self.lessons.keys() & set(self._with_followers(key)):
                self.lessons[follower][0]["draft"] = True
        note_withheld(self.plan, settings["title"])

    def _loose_documents(self) -> Iterator[Page]:
        plan, unused, missing = self.plan, list[str](), list[str]()
        has_modules = any(section.items for section in plan.sections[:-1])
        for file in {file.name: file for file in plan.loose_files}.values():
            if file.name in self.assets.placed or file.key in self.items:
                continue
            if file.path and file.suffix in DOCUMENTS:
                page = Page(file.key, "", Access(has_modules or file.is_locked), file=file)
                self.items[page.key] = page
                plan.sections[-1].items.append(page)
                yield page
            else:
                (unused if file.path else missing).append(file.file_name)
        for note, names in (
            (_("Files that no module or page uses were left out: %(names)s"), unused),
            (_("Files that the package lists but does not hold: %(names)s"), missing),
        ):
            plan.notes += [LeftOutNote(note % {"names": _list_names(names)})] * bool(names)

    def _with_followers(self, key: str) -> Iterator[str]:
        yield key
        for follower in self.followers[key]:
            yield from self._with_followers(follower)

    def _write_section(
        self, section: PackageSection, requires: list[str], written: set[str]
    ) -> None:
        keys = [key for item in section.items for key in self._with_followers(item.key)]
        lessons = [key for key in keys if key in self.lessons]
        for order, key in enumerate(lessons, 1):
            settings, text = self.lessons[key]
            name, settings = f"{key}.md", {**settings, "order": order}
            if isinstance(page := self.items.get(key), Page) and page.assignment:
                name = assignments.file_name(key)
                settings |= page.assignment.front_matter(key, _date)
            front_matter = _yaml(settings)
            (self.root / name).write_text(f"---\n{front_matter}---\n{text}\n", "utf-8")
        quizzes: list[str] = []
        for item in section.items:
            if isinstance(item, PackageQuiz) and item.key in self.quizzes:
                quizzes += self._write_quiz(item, len(quizzes))
        if (lessons or quizzes) and section.key not in written:
            module = {"title": self._title(section), "order": len(written) + 1}
            module |= {"lessons": lessons, "quizzes": quizzes, "requires": requires}
            if titles := [self._title(e) for e in self.plan.sections if e.key in requires]:
                note = _("It opens once a student has finished %(names)s.")
                self.plan.remark(module["title"], note % {"names": _list_names(titles)})
            (self.root / section.key).mkdir()
            (self.root / section.key / "module.yml").write_text(_yaml(module), "utf-8")
            written.add(section.key)

    def _write_quiz(self, item: PackageQuiz, before: int) -> list[str]:
        for name, picture in self.quizzes[item.key].pictures.items():
            (self.root / name).write_bytes(picture.content)
        parts = split_quiz(self.quizzes[item.key])
        if len(parts) > 1:
            note = _("It is too long for one quiz, so it became %(count)d.")
            self.plan.remark(item.title, note % {"count": len(parts)})
        keys = [item.key, *(f"{item.key}-{n}" for n in range(2, len(parts) + 1))]
        for position, (key, part) in enumerate(zip(keys, parts, strict=True), before + 1):
            place = {"position": position} if self.plan.is_whole else {}
            text = write_quiz(replace(part, settings=part.settings | place), IN_UTC)
            (self.root / f"{key}.gift").write_text(text, "utf-8")
        return keys


def _unique_items(plan: PackagePlan) -> dict[str, Page | PackageQuiz]:
    """The plan's items by key. One that several modules list stays where it opens first."""
    every = [item for section in plan.sections for item in section.items]
    first: dict[str, Page | PackageQuiz] = {}
    for item in sorted(every, key=lambda item: item.access.rank):
        first.setdefault(item.key, item)
    for item in every:
        if first[item.key] is not item:
            plan.remark(item.title or item.key, _("It is listed twice, and came in once."))
    for section in plan.sections:
        section.items = [item for item in section.items if first[item.key] is item]
    return {item.key: item for section in plan.sections for item in section.items}


def _language(plan: PackagePlan) -> str:
    if plan.language in ("id", "en"):
        return plan.language
    pages = [item for section in plan.sections for item in section.items if isinstance(item, Page)]
    sample = (html_text(part.text)[:2000] for page in pages[:20] for part in page.parts)
    return language_of(" ".join(sample), "id")


def _date(moment: datetime | None, _day: int | None = None) -> str:
    return f"{moment.astimezone(IN_UTC.zone):%Y-%m-%d %H:%M:%S} UTC" if moment else ""


def _list_names(names: list[str]) -> str:
    return ", ".join(f"“{name}”" for name in names[:20]) + f" … ({len(names)})" * (len(names) > 20)


def _yaml(values: dict[str, Any]) -> str:
    filled = {name: value for name, value in values.items() if value}
    return yaml.safe_dump(filled, allow_unicode=True, sort_keys=False, width=10_000)
