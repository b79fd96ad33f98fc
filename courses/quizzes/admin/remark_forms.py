"""Show an editor who a change affects, and mark again only what they have seen."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from django.contrib import messages
from django.core.exceptions import ValidationError
from django.http import HttpRequest
from django.utils.translation import gettext as _

from courses.adminkit.snapshots import hash_values
from courses.models import Question, Quiz
from courses.quizzes.remarking import Remarking, remark
from courses.views import request_user

CONFIRM_FIELD = "_remark"
_TREATMENT_PREFIX = "_treatment-"


@dataclass(frozen=True)
class RemarkPrompt:
    """A new marking, as `quizzes/admin/remarking.html` puts it to the editor."""

    remarking: Remarking
    # It stands for the key and the choices, so that changing either asks again.
    digest: str
    is_confirmed: bool

    def require_confirmation(self) -> None:
        if self.remarking.is_needed and not self.is_confirmed:
            problem = _("Not saved yet: students have taken this quiz. See who is affected.")
            raise ValidationError(problem, code="remark")


def remark_prompt(
    data: Mapping[str, Any], quiz: Quiz, questions: Iterable[Question], old_method: str = ""
) -> RemarkPrompt:
    remarking = Remarking(quiz, questions, _treatments(data), old_method).preview()
    edits = [
        (pk, one.treatment, remarking.keys.get(pk)) for pk, one in sorted(remarking.edited.items())
    ]
    digest = hash_values([quiz.pass_mark, quiz.grade_method, edits])
    return RemarkPrompt(remarking, digest, data.get(CONFIRM_FIELD) == digest)


def remark_as_chosen(request: HttpRequest, quiz_id: int, old_method: str = "") -> None:
    done = remark(quiz_id, request_user(request), _treatments(request.POST), old_method)
    if done.is_needed:
        text = _("Attempts marked again: %(total)d. Students whose marks changed: %(changed)d.")
        messages.success(request, text % {"total": done.total, "changed": len(done.effects)})


def _treatments(data: Mapping[str, Any]) -> dict[int, str]:
    names = {name.removeprefix(_TREATMENT_PREFIX): name for name in data}
    return {int(pk): data[name] for pk, name in names.items() if pk.isdecimal() and len(pk) < 19}
