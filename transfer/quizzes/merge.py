"""Store a `QuizFile` over what is there. It marks no attempt again, but says what waits."""

import hashlib
import json
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from difflib import get_close_matches
from typing import TypeVar

from django.db.models import Max
from django.urls import reverse
from django.utils.translation import gettext as _

from content.questions import GradeMethod, Scoring, question_problems
from courses.mail import site_url
from courses.models import Module, Question, Quiz
from courses.quizzes.checks import quiz_problems
from courses.quizzes.corrections import LEAST_LIKENESS
from courses.quizzes.remarking import method_changes_results, pending_remarking
from formats.base.errors import UnreadableFile
from formats.quizzes.quiz_file import QuestionEntry, QuizFile, at_line
from transfer.imports.edits import EditMerger, mark_imported
from transfer.quizzes.lesson_names import LessonNames

# It starts the key of every question that came from a file.
_FILE_KEY_PREFIX = "file:"
# The characters of two questions that are compared, to tell whether one rewords the other.
_COMPARED = 200

Named = TypeVar("Named", Question, QuestionEntry)


@dataclass
class QuizChanges:
    added: int = 0
    changed: int = 0
    removed: int = 0


def next_position(module: Module) -> int:
    return int(module.quizzes.aggregate(last=Max("position", default=0))["last"]) + 1


class QuizMerge:
    """Merges a file into a quiz."""

    def __init__(self, quiz: Quiz, label: str, edits: EditMerger) -> None:
        self.quiz, self.label, self.edits = quiz, label, edits
        self.changes = QuizChanges()

    def save_settings(self, values: Mapping[str, object]) -> None:
        """Merge and save the quiz's settings, except a grade method that would change results."""
        quiz, method = self.quiz, self.quiz.grade_method
        self.edits.merge(quiz, self.label, values)
        if quiz.pk and quiz.grade_method != method and method_changes_results(quiz, method):
            note = _(
                "%(name)s: which attempt counts is not changed to “%(method)s”, because students’ "
                "results would change. Change it, and see who is affected, at %(url)s"
            ) % {
                "name": self.label,
                "method": GradeMethod(quiz.grade_method).label,
                "url": site_url(reverse("admin:courses_quiz_change", args=[quiz.pk])),
            }
            self.edits.notes.append(note)
            quiz.grade_method = method
            mark_imported(quiz, ["grade_method"])
        quiz.save()

    def run(self, file: QuizFile, lessons: LessonNames | None = None) -> QuizChanges:
        """Merge into a quiz that is saved already. Roll back if this raises `UnreadableFile`."""
        self.edits.notes.extend(type(note)(f"{self.label}: {note}") for note in file.notes)
        present = {row.key: row for row in self.quiz.questions.all()}
        lessons = lessons or LessonNames(self.quiz.course)
        entries = dict(_with_keys(file.questions))
        # An export holds the questions that were written or reworded in the admin too.
        others = dict(_with_keys(row for key, row in present.items() if key not in entries))
        new = {key: entries[key] for key in entries if key not in present and key not in others}
        others |= _reworded(new, [row for key, row in others.items() if key not in entries])
        wanted = []
        for key, entry in entries.items():
            question = present.get(key) or others.get(key) or Question(quiz=self.quiz, key=key)
            self._update(question, entry, self._lesson(entry, lessons))
            wanted.append(question)
        keys = {question.key for question in wanted}
        kept = [row for row in present.values() if row.key in keys or not self._remove(row)]
        self._save(self._in_order(kept, wanted))
        self._note_remarking()
        if self.quiz.is_archived:
            note = _("%(name)s: it stays in the archive. Publish it in the admin to bring it back.")
            self.edits.notes.append(note % {"name": self.label})
        return self.changes

    def _note_remarking(self) -> None:
        if (remarking := pending_remarking(self.quiz)) is None:
            return
        note = _(
            "%(name)s: attempts that were marked by an earlier version: %(total)d. Marking them "
            "again would change the marks of %(students)d of the students. Choose between that "
            "and leaving the changed questions out at %(url)s"
        ) % {
            "name": self.label,
            "total": remarking.total,
            "students": len(remarking.effects),
            "url": site_url(reverse("admin:courses_quiz_remark", args=[self.quiz.pk])),
        }
        self.edits.notes.append(note)

    def _update(self, question: Question, entry: QuestionEntry, lesson: int | None) -> None:
        source = Question(name=entry.name, points=entry.points, lesson_id=lesson)
        source.content = entry.content
        if self._allow(question, str(source), _state(source)):
            self.changes.added += question.pk is None
            self.changes.changed += question.pk is not None and _state(question) != _state(source)
            question.name, question.points, question.lesson_id = entry.name, entry.points, lesson
            question.content = entry.content

    def _allow(self, question: Question, name: str, wanted: list[str]) -> bool:
        label = f"{self.label}, “{name}”"
        return self.edits.allow_list(question, label, "question", _state(question), wanted)

    def _remove(self, question: Question) -> bool:
        if not (question.imported or question.key.startswith(_FILE_KEY_PREFIX)):
            note = _("%(name)s: kept, because it was written in the admin.")
            self.edits.notes.append(note % {"name": f"{self.label}, “{question}”"})
            return False
        if not self._allow(question, str(question), []):
            return False
        question.delete()
        self.changes.removed += 1
        return True

    def _lesson(self, entry: QuestionEntry, lessons: LessonNames) -> int | None:
        if not entry.lesson:
            return None
        if found := lessons.find(entry.lesson, self.quiz.key):
            return found
        note = _("“%(name)s” does not name exactly one lesson, so the question links to none.")
        note %= {"name": entry.lesson[:80]}
        self.edits.notes.append(f"{self.label}: {at_line(entry.line, note)}")
        return None

    def _in_order(self, kept: list[Question], wanted: list[Question]) -> list[Question]:
        """The file's order, unless the questions were rearranged in the admin."""
        keys, old_keys = [row.key for row in wanted], [row.key for row in kept]
        last = self.quiz.imported.get("order", [])
        self.quiz.imported["order"] = keys
        self.quiz.save(update_fields=["imported"])
        is_as_wanted = _same_order(old_keys, keys)
        if not (self.edits.overwrite or is_as_wanted or _same_order(old_keys, last)):
            self.edits.note_kept(self.label, "order")
        elif not (is_as_wanted and all(question.pk for question in wanted)):
            return wanted + [question for question in kept if question.key not in keys]
        return kept + [question for question in wanted if question.pk is None]

    def _save(self, questions: list[Question]) -> None:
        # The reader has reported the faults of single questions, and let only harmless ones by.
        known = tuple(text for row in questions for text in question_problems(row.content))
        faults = [text for text in quiz_problems(self.quiz, questions) if not text.endswith(known)]
        if faults:
            raise UnreadableFile(" ".join(faults))
        for position, question in enumerate(questions, 1):
            question.position = position
            question.save()


def _with_keys(entries: Iterable[Named]) -> Iterator[tuple[str, Named]]:
    """Key each question by its name, or else by its text. Either may occur more than once."""
    seen = Counter[str]()
    for entry in entries:
        digest = hashlib.sha256((entry.name or entry.content.text).encode()).hexdigest()[:16]
        seen[digest] += 1
        yield f"{_FILE_KEY_PREFIX}{digest}:{seen[digest]}", entry


def _reworded(entries: dict[str, QuestionEntry], gone: list[Question]) -> dict[str, Question]:
    """Find the stored questions that new entries reword, so that their attempts can follow them."""
    rows = {row.text[:_COMPARED]: row for row in gone if row.key.startswith(_FILE_KEY_PREFIX)}
    found = {}
    for key, entry in entries.items():
        for text in get_close_matches(entry.content.text[:_COMPARED], rows, 1, LEAST_LIKENESS):
            found[key] = rows.pop(text)
    return found


def _state(question: Question) -> list[str]:
    parts = [question.name, question.kind, question.text, question.answers, question.feedback]
    # Stored fingerprints of questions under Pandu's rules have no part for the scoring.
    scoring = [] if question.scoring == Scoring.PANDU else [question.scoring]
    return [json.dumps([*parts, question.points, question.lesson_id, *scoring], sort_keys=True)]


def _same_order(one: list[str], other: list[str]) -> bool:
    """Whether the keys that both have come in the same order."""
    return [key for key in one if key in other] == [key for key in other if key in one]
