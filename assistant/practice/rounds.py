"""Put a practice question to the student, and find the one that a message answers."""

import re
from dataclasses import replace

from django.utils.translation import gettext as _

from assistant.core.student import StudentContext
from assistant.models import PracticeQuestion
from assistant.practice.answers import LETTERS, response_in
from assistant.practice.selection import choose_question
from assistant.replies.markdown import paragraphs
from content.questions import QuestionKind
from courses.models import Question
from courses.quizzes.corrections import is_rekeyed, is_rewritten, with_present_key
from courses.quizzes.marking import question_item
from courses.quizzes.paper import PaperItem
from courses.quizzes.sheet import choice_label
from memory.models import Turn

USUAL_ROUND, LONGEST_ROUND = 3, 10

_COUNT = re.compile(r"\b(\d+) ?(?:\w+ )?(?:soal|pertanyaan|questions?)\b", re.IGNORECASE)


def begin_round(asker: StudentContext, about: str) -> str:
    """Start a round and return its first question's text. Empty if there is none to ask."""
    count = _COUNT.search(about)
    total = min(max(int(count[1][:3]), 1), LONGEST_ROUND) if count else USUAL_ROUND
    return _ask(asker, about=about, number=1, total=total, right_before=0)


def ask_next(asker: StudentContext, answered: PracticeQuestion) -> str:
    if answered.number >= answered.total:
        return ""
    right = answered.right_before + bool(answered.is_right)
    number, total = answered.number + 1, answered.total
    return _ask(asker, about=answered.about, number=number, total=total, right_before=right)


def ask_again(turn: Turn, missed: PracticeQuestion, is_hinted: bool = True) -> None:
    """Keep the same question open, after a hint or an answer that can't be read."""
    same = ["paper", "lesson_id", "about", "number", "total", "right_before"]
    fields = {name: getattr(missed, name) for name in same}
    hints = (missed.hints_given or 0) + 1 if is_hinted else missed.hints_given
    _store(turn, hints_given=hints, **fields)


def how_to_answer(item: PaperItem) -> str:
    return _answer_form(item)[-1]


def find_answered(turn: Turn) -> tuple[PracticeQuestion, list[str]] | None:
    """The previous reply's question and the response to it, if this message is one."""
    before = {"turn__conversation": turn.conversation_id, "turn__number": turn.number - 1}
    question = PracticeQuestion.objects.filter(**before).first() if turn.number > 1 else None
    if question is None:
        return None
    response = response_in(present_item(question) or question.item, turn.message)
    return None if response is None else (question, response)


def present_item(question: PracticeQuestion) -> PaperItem | None:
    """The question with the key that it has now. None if that is held back or is another's."""
    item = question.item
    if item.question_id is None:
        return item
    rows = Question.objects.filter(quiz__is_published=True).select_related("quiz__course")
    if not ((row := rows.filter(pk=item.question_id).first()) and row.quiz.is_open_book):
        return None
    key = question_item(row)
    if is_rewritten(item, key) and is_rekeyed(item, key):
        return None
    return replace(with_present_key(item, [], key)[0], language=row.quiz.course.language)


def is_choice(turn: Turn) -> bool:
    """Whether a message that looks like small talk, such as "iya", picks one of the choices."""
    answered = find_answered(turn)
    return answered is not None and answered[0].item.content.kind != QuestionKind.SHORT


def _ask(asker: StudentContext, **round: int | str) -> str:
    if (choice := choose_question(asker, str(round["about"]))) is None:
        return ""
    item, hints = choice.item, 0 if choice.gives_hints else None
    _store(asker.turn, paper=item.as_json(), lesson_id=item.lesson_id, hints_given=hints, **round)
    heading = _("Question %(number)d of %(total)d") % round
    return paragraphs(f"**{heading}**", item.content.text, *_answer_form(item))


def _store(turn: Turn, **fields: object) -> None:
    PracticeQuestion.objects.update_or_create(turn=turn, defaults={**fields, "is_right": None})


def _answer_form(item: PaperItem) -> list[str]:
    """A question's choices, in the Markdown that staff wrote, and how to answer."""
    kind = item.content.kind
    if kind in (QuestionKind.SHORT, QuestionKind.NUMERIC):
        return [_("Type your answer, or “skip”.")]
    if kind == QuestionKind.MATCHING:
        items = "\n".join(f"{n}. {_line(pair.text)}" for n, pair in enumerate(item.pairs, 1))
        return [items, _lettered(list(item.matches)), _("Answer like this: 1B 2A.")]
    choices = _lettered([choice_label(kind, answer) for answer in item.content.answers])
    if kind == QuestionKind.MULTIPLE:
        return [choices, _("Type the letters of all that apply.")]
    return [choices, _("Type its letter, or “skip”.")]


def _lettered(texts: list[str]) -> str:
    return "\n".join(f"**{LETTERS[n]}.** {_line(text)}" for n, text in enumerate(texts))


def _line(text: str) -> str:
    return f"\n{text.strip()}" if "\n" in text.strip() else text.strip()
