"""Mark a quiz's attempts again after its key, points or pass mark changed, or preview that."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from itertools import groupby
from operator import attrgetter

from django.db import transaction
from django.db.models import Q, QuerySet, TextChoices
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from content.questions import GradeMethod
from courses.activities.grades import BULKY_FIELDS, Grade, attempt_grade, quiz_grade
from courses.completion import complete_modules_in, record_results
from courses.models import Attempt, Enrolment, MarkAction, MarkChange, Question, Quiz, Role, User
from courses.quizzes.corrections import (
    Correction,
    correct,
    has_only_other_rules,
    is_rekeyed,
    is_rewritten,
)
from courses.quizzes.mark_log import log_change, tell_student
from courses.quizzes.marking import (
    MARK_FIELDS,
    last_correction,
    lock_key,
    mark_attempt,
    paper_items,
    question_item,
)
from courses.quizzes.paper import PaperItem

STUDENTS_AT_ONCE = 100


class Treatment(TextChoices):
    REMARK = "remark", _("Mark the earlier answers by the new key")
    LEAVE_OUT = "leave_out", _("Leave it out of the earlier attempts")
    KEEP = "keep", _("Keep it in the earlier attempts")


class Edit(TextChoices):
    REKEYED = "rekeyed", _("Its key or points changed")
    RULES = "rules", _("Other rules now mark it")
    REWRITTEN = "rewritten", _("It was rewritten")
    DELETED = "deleted", _("It was deleted")


# What the editor may choose after each kind of edit. The first is the default.
TREATMENTS = {
    Edit.REKEYED: [Treatment.REMARK, Treatment.LEAVE_OUT],
    Edit.RULES: [Treatment.REMARK, Treatment.LEAVE_OUT],
    Edit.REWRITTEN: [Treatment.REMARK, Treatment.LEAVE_OUT],
    Edit.DELETED: [Treatment.LEAVE_OUT, Treatment.KEEP],
}


@dataclass(frozen=True)
class EditedQuestion:
    id: int
    title: str
    edit: Edit
    treatment: Treatment

    @property
    def treatments(self) -> list[Treatment]:
        return TREATMENTS[self.edit]


@dataclass(frozen=True)
class StudentEffect:
    """What a new marking does to one student's result in the quiz."""

    student: User
    before: Grade
    after: Grade
    # The attempts whose own result changes, each with the one that it had.
    attempts: list[tuple[Attempt, Grade]]
    latest: Attempt


@dataclass
class Remarking:
    """A new marking of a quiz's attempts by these questions. `quiz` and they may be unsaved."""

    quiz: Quiz
    questions: Iterable[Question]
    # The editor's choices, by a question's id.
    treatments: Mapping[int, str] = field(default_factory=dict)
    # Which attempt counted until now, if not the quiz's.
    old_method: str = ""

    edited: dict[int, EditedQuestion] = field(default_factory=dict, init=False)
    old_pass_marks: set[int] = field(default_factory=set, init=False)
    effects: list[StudentEffect] = field(default_factory=list, init=False)
    # How many attempts are marked again, and how many of those are under way.
    total: int = field(default=0, init=False)
    running: int = field(default=0, init=False)

    def __post_init__(self) -> None:
        self.keys = {question.pk: question_item(question) for question in self.questions}
        self.old_method = self.old_method or self.quiz.grade_method

    def preview(self) -> "Remarking":
        """Work out what it does to students' attempts, and save nothing."""
        self._run(student_attempts(self.quiz), saves=False)
        return self

    def save(self, author: User) -> None:
        """Save the new marks, log them, tell the students and update their progress."""
        self._run(self.quiz.attempts.select_for_update(of=["self"]), saves=True)
        if self.is_needed:
            reason = "\n".join(self.causes())
            self.quiz.mark_changes.create(action=MarkAction.REMARKED, reason=reason, author=author)
        for effect in self.effects:
            tell_student(effect.student, self.quiz, self._log(effect, author), effect.after)
        record_results([effect.student.pk for effect in self.effects], self.quiz)
        complete_modules_in([self.quiz.course_id])

    def _log(self, effect: StudentEffect, author: User) -> list[MarkChange]:
        """Log the attempts that changed or, if none did, the result that now counts."""
        action = MarkAction.REMARKED
        if effect.attempts:
            return [
                log_change(attempt, before, attempt_grade(attempt), action, author)
                for attempt, before in effect.attempts
            ]
        Attempt.objects.filter(pk=effect.latest.pk).update(remarked_at=timezone.now())
        reason = "\n".join(self.setting_changes())
        return [log_change(effect.latest, effect.before, effect.after, action, author, reason)]

    @property
    def is_needed(self) -> bool:
        """Whether there is anything to choose. Other rules that move no mark are nothing."""
        choices = {(question.edit, question.treatment) for question in self.edited.values()}
        choices.discard((Edit.RULES, Treatment.REMARK))
        return bool(choices or self.old_pass_marks or self.effects)

    def causes(self) -> Iterator[str]:
        for question in self.edited.values():
            yield f"“{question.title}”: {question.edit.label}. {question.treatment.label}."
        yield from self.setting_changes()

    def setting_changes(self) -> Iterator[str]:
        for old in sorted(self.old_pass_marks):
            marks = {"old": old, "new": self.quiz.pass_mark}
            yield _("The pass mark changes from %(old)d to %(new)d.") % marks
        if self.old_method != self.quiz.grade_method:
            method = GradeMethod(self.quiz.grade_method).label
            yield _("The attempt that counts: %(method)s.") % {"method": method}

    def _run(self, attempts: QuerySet[Attempt], saves: bool) -> None:
        users = sorted(set(attempts.values_list("user", flat=True)))
        # Papers are large, so only a few students' are held at once.
        for start in range(0, len(users), STUDENTS_AT_ONCE):
            rows = attempts.filter(user__in=users[start : start + STUDENTS_AT_ONCE])
            rows = rows.select_related("user").order_by("user", "pk")
            for student, own in groupby(rows, attrgetter("user")):
                self._mark_student(student, list(own), saves)

    def _mark_student(self, student: User, attempts: list[Attempt], saves: bool) -> None:
        before, changed = quiz_grade(self.old_method, attempts), []
        for attempt in attempts:
            old = attempt_grade(attempt)
            if not self._correct(attempt):
                continue
            self.total += 1
            if attempt.finished_at:
                mark_attempt(attempt)
            else:
                self.running += 1
            if attempt_grade(attempt) != old:
                attempt.remarked_at = timezone.now()
                changed.append((attempt, old))
            if saves:
                attempt.save(
                    update_fields=[*MARK_FIELDS, "corrections", "pass_mark", "remarked_at"]
                )
            del attempt.paper, attempt.corrections
        after = quiz_grade(self.quiz.grade_method, attempts)
        if changed or after != before:
            self.effects.append(StudentEffect(student, before, after, changed, attempts[-1]))

    def _correct(self, attempt: Attempt) -> bool:
        """Give an attempt the present keys and pass mark, and say whether it lacked any."""
        is_stale = attempt.pass_mark != self.quiz.pass_mark
        if is_stale:
            self.old_pass_marks.add(attempt.pass_mark)
            attempt.pass_mark = self.quiz.pass_mark
        for number, item in enumerate(paper_items(attempt), 1):
            if correction := self._correction(item, last_correction(attempt, str(number))):
                attempt.corrections[str(number)], is_stale = correction.as_json(), True
        return is_stale

    def _correction(self, item: PaperItem, earlier: Correction) -> Correction | None:
        old = earlier.key
        if earlier.is_left_out or old.question_id is None:
            return None
        new = self.keys.get(old.question_id)
        if (edit := _edit(old, new)) is None:
            return None
        if self._treatment(old.question_id, new or old, edit) is Treatment.LEAVE_OUT:
            return replace(earlier, is_left_out=True)
        if new is None:
            return replace(earlier, key=replace(old, question_id=None))
        return correct(item, earlier, new)

    def _treatment(self, pk: int, item: PaperItem, edit: Edit) -> Treatment:
        if pk not in self.edited or edit is Edit.REWRITTEN or self.edited[pk].edit is Edit.RULES:
            offered = TREATMENTS[edit]
            chosen = next((one for one in offered if one == self.treatments.get(pk)), offered[0])
            title = str(Question(text=item.content.text))
            self.edited[pk] = EditedQuestion(pk, title, edit, chosen)
        return self.edited[pk].treatment


def _edit(old: PaperItem, new: PaperItem | None) -> Edit | None:
    if new is None:
        return Edit.DELETED
    if is_rewritten(old, new):
        return Edit.REWRITTEN
    if not is_rekeyed(old, new):
        return None
    return Edit.RULES if has_only_other_rules(old, new) else Edit.REKEYED


def student_attempts(quiz: Quiz) -> QuerySet[Attempt]:
    """A quiz's attempts, without those in which staff tried it."""
    staff = Enrolment.objects.filter(course=quiz.course_id).exclude(role=Role.STUDENT)
    students = Enrolment.objects.filter(course=quiz.course_id, role=Role.STUDENT)
    is_staff = Q(user__in=staff.values("user")) | Q(user__is_superuser=True)
    return quiz.attempts.filter(~is_staff | Q(user__in=students.values("user")))


def method_changes_results(quiz: Quiz, old_method: str) -> bool:
    """Whether a student's result differs between the quiz's grade method and an earlier one."""
    rows = student_attempts(quiz).defer(*BULKY_FIELDS).order_by("user", "pk")
    students = (list(own) for _user, own in groupby(rows, attrgetter("user_id")))
    return any(
        quiz_grade(old_method, own) != quiz_grade(quiz.grade_method, own) for own in students
    )


def pending_remarking(quiz: Quiz) -> Remarking | None:
    """The new marking that the stored quiz waits for, as after an import."""
    remarking = Remarking(quiz, quiz.questions.all()).preview()
    return remarking if remarking.is_needed else None


@transaction.atomic
def remark(
    quiz_id: int, author: User, treatments: Mapping[int, str], old_method: str = ""
) -> Remarking:
    """Mark every attempt by the quiz as it is stored."""
    lock_key(quiz_id)
    quiz = Quiz.objects.select_related("course").get(pk=quiz_id)
    remarking = Remarking(quiz, quiz.questions.all(), treatments, old_method)
    remarking.save(author)
    return remarking
