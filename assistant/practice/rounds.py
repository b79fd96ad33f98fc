"""Put a practice question to the student, and find the one that a message answers."""

import re
from collections.abc import Iterator
from dataclasses import replace

from django.utils.translation import gettext as _

from assistant.core.student import StudentContext
from assistant.models import PracticeQuestion, Side
from assistant.practice.answers import LETTERS, response_in
from assistant.practice.review import choose_due, deck_of
from assistant.practice.selection import choose_question
from assistant.replies.markdown import paragraphs
from content.questions import QuestionKind, true_or_false
from courses.models import Question, Quiz, User
from courses.quizzes.corrections import is_rekeyed, is_rewritten, with_present_key
from courses.quizzes.marking import question_item
from courses.quizzes.paper import PaperItem
from courses.quizzes.pictures import register_shown_texts
from courses.quizzes.sheet import choice_label
from memory.models import Turn

USUAL_ROUND, LONGEST_ROUND = 3, 10

_COUNT = re.compile(r"\b(\d+) ?(?:\w+ )?(?:soal|pertanyaan|questions?)\b", re.IGNORECASE)


def begin_round(asker: StudentContext, about: str, is_review: bool = False) -> str:
    """Start a round and return its first question's text. Empty if there is none to ask."""
    count = _COUNT.search(about)
    usual = LONGEST_ROUND if is_review else USUAL_ROUND
    total = min(max(int(count[1][:3]), 1), LONGEST_ROUND) if count else usual
    if is_review:
        total = min(total, deck_of(asker).workload.left)
    return _ask(asker, is_review, about=about, number=1, total=total, right_before=0)


def ask_next(asker: StudentContext, answered: PracticeQuestion) -> str:
    if answered.number >= answered.total:
        return ""
    right = answered.right_before + bool(answered.is_right)
    number, total = answered.number + 1, answered.total
    about, is_review = answered.about, answered.is_review
    return _ask(asker, is_review, about=about, number=number, total=total, right_before=right)


def ask_again(turn: Turn, missed: PracticeQuestion, is_hinted: bool = True) -> None:
    """Keep the same question open, after a hint or an answer that can't be read."""
    hints = (missed.hints_given or 0) + 1 if is_hinted else missed.hints_given
    _store(turn, **_carried(missed), hints_given=hints)


def ask_if_recalled(turn: Turn, asked: PracticeQuestion) -> None:
    """Turn a flashcard over: the next message says whether the student's answer was right."""
    back = {"paper": _yes_or_no(asked.item).as_json(), "side": Side.BACK}
    _store(turn, **_carried(asked) | back)


def how_to_answer(question: PracticeQuestion) -> str:
    return ask_for_verdict() if question.side == Side.BACK else _answer_form(question.item)[-1]


def ask_for_verdict() -> str:
    return _("Was your answer right? Type “yes” or “no”.")


def find_answered(turn: Turn) -> tuple[PracticeQuestion, list[str]] | None:
    """The previous reply's question and the response to it, if this message is one."""
    before = {"turn__conversation": turn.conversation_id, "turn__number": turn.number - 1}
    question = PracticeQuestion.objects.filter(**before).first() if turn.number > 1 else None
    if question is None:
        return None
    response = response_in(present_item(question) or question.item, turn.message)
    if response is None and question.side == Side.FRONT:
        # A card may be answered at any length, in the student's own words.
        response = [turn.message]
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
    if (answered := find_answered(turn)) is None:
        return False
    question = answered[0]
    if question.side == Side.FRONT:
        return bool(response_in(_yes_or_no(question.item), turn.message))
    return question.item.content.kind != QuestionKind.SHORT


def _yes_or_no(item: PaperItem) -> PaperItem:
    content = replace(item.content, kind=QuestionKind.TRUE_FALSE, answers=true_or_false(True))
    return replace(item, content=content)


def _ask(asker: StudentContext, is_review: bool, **round: int | str) -> str:
    choice = choose_due(asker) if is_review else choose_question(asker, str(round["about"]))
    if choice is None:
        return ""
    item, hints = choice.item, 0 if choice.gives_hints else None
    _store(
        asker.turn,
        paper=item.as_json(),
        lesson_id=item.lesson_id,
        card_id=choice.card_id,
        proof=choice.proof,
        side=Side.FRONT if choice.is_flashcard else "",
        hints_given=hints,
        is_review=is_review,
        **round,
    )
    heading = _("Question %(number)d of %(total)d") % round
    return paragraphs(f"**{heading}**", item.content.text, *_answer_form(item))


def _carried(question: PracticeQuestion) -> dict[str, object]:
    same = "paper lesson_id card_id proof side is_review about number total right_before"
    return {name: getattr(question, name) for name in same.split()}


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


def _shown_texts(student: User, quiz: Quiz) -> Iterator[str]:
    """The texts of a quiz that the student has met in practice, and may see the pictures of."""
    if not quiz.is_open_book:
        return
    asked = PracticeQuestion.objects.filter(
        turn__conversation__student=student,
        paper__question_id__in=list(quiz.questions.values_list("pk", flat=True)),
    )
    for question in asked:
        yield from question.item.content.asked_texts
        if question.is_right is not None and (item := present_item(question)):
            yield from item.content.texts


register_shown_texts(_shown_texts)
