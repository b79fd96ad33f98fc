"""A backup's question bank, and the quizzes that draw on it."""

import json
from collections import defaultdict
from collections.abc import Iterator
from decimal import Decimal
from functools import partial
from math import ceil
from typing import Any
from xml.etree.ElementTree import Element

from django.utils.translation import gettext as _

from content.limits import MAX_MINUTES
from content.questions import GradeMethod, ReviewTime
from formats.base.xmltree import integer_of, parse_decimal, text_of
from formats.packages.archives import Deadline
from formats.packages.banks import BankSlot, QuestionPool
from formats.packages.moodle.access import from_epoch
from formats.packages.moodle.files import BackupFiles, FileArea
from formats.packages.plan import Access, PackageQuiz, short_id
from formats.quizzes.lms_questions import pass_mark
from formats.quizzes.moodle import read_moodle_question
from formats.quizzes.pictures import PictureFinder
from formats.quizzes.qti.reader import quiz_limits

# Bits of the moments at which a student may see the right answers.
_WHILE_OPEN, _AFTER_CLOSE = 0x1100, 0x10
_GRADE_METHODS = {2: GradeMethod.MEAN, 3: GradeMethod.FIRST, 4: GradeMethod.LAST}
# Those in which a question is answered once, and marked by that answer alone.
_PLAIN_BEHAVIOURS = ("", "deferredfeedback", "immediatefeedback")
# The areas that are not named as their text's field is.
_FILE_AREAS = {
    ("answer", "answertext"): ("question", "answer"),
    ("answer", "feedback"): ("question", "answerfeedback"),
    ("match", "questiontext"): ("qtype_match", "subquestion"),
}


class MoodleBank:
    def __init__(self, root: Element, files: BackupFiles, deadline: Deadline) -> None:
        self.files = files
        self.questions = QuestionPool(partial(read_moodle_question, files=self._files_of), deadline)
        self.categories = {tag.get("id", ""): tag for tag in root.iter("question_category")}
        self.children: dict[str, list[str]] = defaultdict(list)
        self.by_id: dict[str, tuple[Element, str]] = {}
        # From Moodle 4 on: each entry's versions that are not drafts, by their numbers.
        self.entries: dict[str, dict[int, Element]] = {}
        self.pools: dict[str, list[Element]] = {}
        for name, category in self.categories.items():
            self.children[text_of(category, "parent")].append(name)
            self.by_id |= {e.get("id", ""): (e, name) for e in category.iterfind(".//questions/*")}
            self.pools[name] = [item for item in self._current(category) if _stands_alone(item)]

    def quiz(
        self, key: str, quiz: Element, context: str, access: Access, grades: Element | None
    ) -> PackageQuiz:
        questions, notes = self.questions.compose(list(map(self._slot, _instances(quiz))))
        needed, most = (text_of(grades, f".//{tag}") for tag in ("gradepass", "grademax"))
        settings = _settings(quiz) | _wait(quiz, notes)
        settings |= pass_mark(parse_decimal(needed), parse_decimal(most), notes)
        notes += _lost_rules(quiz)
        is_guarded = bool(text_of(quiz, "password") or text_of(quiz, "subnet"))
        title, instructions = text_of(quiz, "name"), text_of(quiz, "intro")
        find = self.files.pictures(FileArea(context, "mod_quiz", "intro"))
        return PackageQuiz(
            key,
            title,
            access,
            questions,
            settings,
            instructions,
            notes,
            is_guarded,
            find_picture=find,
        )

    def spares(self) -> Iterator[PackageQuiz]:
        for name, category in self.categories.items():
            title = text_of(category, "name")
            yield from self.questions.spare(f"bank-{short_id(name)}", title, self.pools[name])

    def _files_of(self, parent: Element, path: str) -> PictureFinder:
        field = path.removeprefix(".//")
        component, name = _FILE_AREAS.get((parent.tag, field), ("question", field))
        item = int(parse_decimal(parent.get("id")) or 0)
        return self.files.pictures(FileArea("", component, name, item))

    def _current(self, category: Element) -> Iterator[Element]:
        yield from (
            e for e in category.iterfind("questions/question") if not integer_of(e, "hidden")
        )
        for entry in category.iter("question_bank_entry"):
            versions = sorted(
                entry.iter("question_versions"), key=lambda version: integer_of(version, "version")
            )
            ready = [item for item in versions if text_of(item, "status") != "draft"] or versions
            found = {integer_of(v, "version"): q for v in ready for q in v.findall("questions/*")}
            self.entries[entry.get("id", "")] = found
            if found and text_of(ready[-1], "status") not in ("hidden", "draft"):
                yield found[max(found)]

    def _slot(self, instance: Element) -> BankSlot:
        points = parse_decimal(text_of(instance, "maxmark") or text_of(instance, "grade"))
        if condition := text_of(instance, "question_set_reference/filtercondition"):
            return BankSlot(self._pool(*_parse_filter(condition)), 1, points)
        if entry := text_of(instance, "question_reference/questionbankentryid"):
            versions = self.entries.get(entry, {})
            wanted = integer_of(instance, "question_reference/version") or max(versions, default=0)
            pool = [versions[wanted]] if wanted in versions else []
            return BankSlot(pool, 0, points, list(versions.values()))
        name = text_of(instance, "questionid") or text_of(instance, "question")
        question, category = self.by_id.get(name, (None, ""))
        if question is None or text_of(question, "qtype") != "random":
            return BankSlot([] if question is None else [question], 0, points)
        is_deep = text_of(instance, "includingsubcategories") or text_of(question, "questiontext")
        category = text_of(instance, "questioncategoryid") or category
        return BankSlot(self._pool(category, is_deep == "1"), 1, points)

    def _pool(self, category: str, is_deep: bool) -> list[Element]:
        names = [category]
        for name in names if is_deep else ():
            names += [child for child in self.children[name] if child != category]
        return [question for name in names for question in self.pools.get(name, [])]


def _stands_alone(question: Element) -> bool:
    """Whether it is a real question: not a Cloze gap, or the stand-in for a random one."""
    return not integer_of(question, "parent") and text_of(question, "qtype") != "random"


def _instances(quiz: Element) -> list[Element]:
    """A quiz's question instances in order: by slot, or before Moodle 2.7 by its list of ids."""
    listed = {name: n for n, name in enumerate(text_of(quiz, "questions").split(","))}

    def place(item: Element) -> tuple[int, int]:
        name = text_of(item, "questionid") or text_of(item, "question")
        return integer_of(item, "slot"), listed.get(name, len(listed)) if name else len(listed)

    return sorted(quiz.iterfind("question_instances/question_instance"), key=place)


def _parse_filter(condition: str) -> tuple[str, bool]:
    """A random slot's category, and whether subcategories count. Moodle 4.3 changed the form."""
    try:
        data: Any = json.loads(condition)
        if "filter" not in data:
            name, is_deep = data["questioncategoryid"], data.get("includingsubcategories")
        else:
            category = data["filter"]["category"]
            options = category.get("filteroptions") or {}
            name, is_deep = category["values"][0], options.get("includesubcategories")
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        return "", False
    return str(name), is_deep in (True, "1", "true")


def _settings(quiz: Element) -> dict[str, object]:
    minutes = Decimal(integer_of(quiz, "timelimit")) / 60
    settings = quiz_limits(text_of(quiz, "attempts_number"), minutes)
    settings["opens_at"] = from_epoch(integer_of(quiz, "timeopen"))
    settings["closes_at"] = from_epoch(integer_of(quiz, "timeclose"))
    settings["shuffles_questions"] = any(integer_of(e, ".") for e in quiz.iter("shufflequestions"))
    settings["shuffles_choices"] = text_of(quiz, "shuffleanswers") != "0"
    settings["is_graded"] = parse_decimal(text_of(quiz, "grade")) != 0
    method = integer_of(quiz, "grademethod")
    settings["grade_method"] = _GRADE_METHODS.get(method, GradeMethod.HIGHEST)
    if text_of(quiz, "reviewrightanswer"):
        settings["review"] = _review(integer_of(quiz, "reviewrightanswer"))
    return settings


def _review(moments: int) -> ReviewTime:
    if moments & _WHILE_OPEN:
        return ReviewTime.AT_ONCE
    return ReviewTime.AFTER_CLOSE if moments & _AFTER_CLOSE else ReviewTime.NEVER


def _wait(quiz: Element, notes: list[str]) -> dict[str, object]:
    """The wait between attempts. Moodle has one before the second, and one before later ones."""
    attempts = integer_of(quiz, "attempts_number")
    delays = ["delay1", "delay2"][: attempts - 1 if attempts > 0 else None]
    waits = [max(ceil(integer_of(quiz, tag) / 60), 0) for tag in delays]
    minutes = min(next(filter(None, waits), 0), MAX_MINUTES)
    if any(wait != minutes for wait in waits):
        note = _("Its waits between attempts can’t be kept. Here each is %(minutes)d minutes.")
        notes.append(note % {"minutes": minutes})
    return {"wait_minutes": minutes or None}


def _lost_rules(quiz: Element) -> Iterator[str]:
    if text_of(quiz, "preferredbehaviour") not in _PLAIN_BEHAVIOURS:
        yield _(
            "It allowed several tries at a question, or marked by certainty or by hand. "
            "Here only the final answer is marked, by the key."
        )
    if integer_of(quiz, "attemptonlast"):
        yield _("Each attempt built on the last. Here each starts empty.")
    if quiz.find("overrides/*") is not None:
        yield _("Its exceptions for some students or groups are not imported.")
