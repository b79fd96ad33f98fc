"""Practice questions. They never come from a graded quiz."""

import random

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from assistant.tools.quizzes import quizzes_named, quizzes_version
from assistant.tools.registry import Call, Result, Text, tool
from assistant.wording import link, paragraphs, plain
from courses.api import State
from courses.models import Question


@tool(gettext_lazy("A practice question"), quizzes_version, cacheable=False)
def practice_question(call: Call, about: Text = "") -> Result:
    """A question from a practice quiz, without its answer. `about` is a topic or module."""
    named = quizzes_named(call.asker, about)
    quizzes = [each.quiz for each in named if each.state is State.OPEN and not each.quiz.is_graded]
    if not (questions := list(Question.objects.filter(quiz__in=quizzes).select_related("quiz"))):
        return Result(_("There is no practice question for that yet."))
    question = random.choice(questions)
    quiz = link(question.quiz.title, question.quiz.get_absolute_url())
    return Result(paragraphs(plain(question.text), _("Answer it in %(quiz)s.") % {"quiz": quiz}))
