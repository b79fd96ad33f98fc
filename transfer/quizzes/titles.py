"""Name and sum up the quiz of one file."""

from django.utils.translation import gettext as _

from courses.models import Module, Quiz
from formats.base.tree import title_from
from formats.quiz_reader import SUFFIX
from transfer.quizzes.merge import QuizChanges

_GENERIC_NAMES = ("kuis", "quiz", "latihan", "practice", "soal", "questions")


def without_suffix(name: str) -> str:
    return SUFFIX.sub("", name, count=1)


def default_title(stem: str, module: Module) -> str:
    """A quiz's title from its file name. A generic one, like “Kuis”, gets the module's added."""
    title = title_from(stem)
    if title.lower() in _GENERIC_NAMES:
        return f"{title}: {module.title}"[:200]
    return title or module.title


def quiz_summary(quiz: Quiz, changes: QuizChanges) -> str:
    return _(
        "Quiz “%(title)s” (%(kind)s, %(state)s). Questions: %(total)d, of which %(added)d new and "
        "%(changed)d changed; %(removed)d removed."
    ) % {
        "title": quiz.title,
        "kind": _("graded") if quiz.is_graded else _("practice"),
        "state": _("published") if quiz.is_published else _("draft"),
        "total": quiz.questions.count(),
        **vars(changes),
    }
