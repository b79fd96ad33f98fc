"""Choose the next question: on the topic asked for, not yet asked, and the weakest lesson first."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from random import Random

from assistant.core.student import StudentContext
from assistant.models import PracticeQuestion
from assistant.replies.markdown import escape_markdown
from assistant.understand.titles import MODULE, module_named, number_after
from content.markup.kinds import PieceKind
from content.questions import FULL, Answer, QuestionContent, QuestionKind
from courses.models import PracticeCard, Question
from courses.outline import LessonEntry
from courses.progress.deck import missing_term_question
from courses.progress.overview import Overview
from courses.progress.revision import plan_revision
from courses.quizzes.marking import question_item
from courses.quizzes.paper import PaperItem, deal_paper
from courses.quizzes.status import QuizState
from courses.search.fields import defined_term
from courses.search.results import Quote
from text.sentences import refers_back
from text.spelling import normalise
from text.terms import terms

# Questions are made from the cards and definitions of this many lessons, the most relevant first.
LESSONS_READ = 6
CHOICES = 4
HISTORY_LENGTH = 200

_TERM = re.compile(r"([\w`][\w`/+#' -]{1,40}?)(?: \([^()]*\))?(?: atau [^()]*?(?: \([^()]*\))?)? ")
_REQUEST = frozenset(
    terms(
        "tes uji soal latihan pertanyaan kuis tentang materi pelajaran modul beri coba minta lagi "
        "test quiz question practice practise give ask about topic lesson module some more"
    )
)


@dataclass(frozen=True)
class PracticeItem:
    item: PaperItem
    gives_hints: bool = False
    card_id: int | None = None
    # The definition that it was made from.
    proof: str = ""
    is_flashcard: bool = False


def flashcard_item(question: str, answer: str, lesson_id: int | None) -> PaperItem:
    """A flashcard as a short answer, so that the card's own words are marked right at once."""
    key = Answer(answer.replace("`", "").replace("*", r"\*").removesuffix("."), FULL)
    content = QuestionContent(QuestionKind.SHORT, escape_markdown(question), (key,))
    return PaperItem(content, lesson_id=lesson_id)


def choose_question(asker: StudentContext, about: str) -> PracticeItem | None:
    overview, random = asker.overview(), Random()
    topic = {term for term in terms(normalise(about)) if not term.isdecimal()} - _REQUEST
    history = PracticeQuestion.objects.filter(turn__conversation__student=asker.student)
    history = history.filter(turn__conversation__course=asker.course).order_by("-pk")
    earlier = list(history.select_related("turn")[:HISTORY_LENGTH])
    asked = Counter(question.item.content.text for question in earlier)
    recent = (q for q in earlier if q.turn.conversation_id == asker.turn.conversation_id)
    just_asked = {question.item.content.text for question in recent}
    priority = _priorities(asker, overview, about, topic, earlier)
    lessons = sorted(priority, key=priority.__getitem__, reverse=True)
    quizzed = [c for c in _from_quizzes(asker, overview) if c.item.content.text not in just_asked]
    cards = [] if quizzed else list(_from_cards(asker, lessons))
    candidates = [*quizzed, *cards, *_from_lessons(asker, lessons, random)]
    ranks = sorted(set(priority.values()), reverse=True)
    place = {lesson.id: ranks.index(score) for lesson, score in priority.items()}
    named = {lesson.id for lesson in lessons if topic.intersection(terms(lesson.title))}

    def order(choice: PracticeItem) -> tuple[object, ...]:
        item, text = choice.item, choice.item.content.text
        is_on_topic = item.lesson_id in named or bool(topic.intersection(terms(text)))
        weakness = place.get(item.lesson_id or 0, len(place))
        is_stopgap = bool(cards and choice.proof)
        rank = not is_on_topic, asked[text], is_stopgap, weakness, item.question_id is None
        return *rank, random.random()

    fresh = [choice for choice in candidates if choice.item.content.text not in just_asked]
    return min(fresh, key=order, default=None)


def _priorities(
    asker: StudentContext,
    overview: Overview,
    about: str,
    topic: set[str],
    done: list[PracticeQuestion],
) -> dict[LessonEntry, tuple[int, ...]]:
    modules = overview.modules
    module = module_named(modules, about) if number_after(MODULE, about) is not None else None
    lessons = [lesson for m in modules for lesson in m.entry.lessons if lesson.is_readable]
    missed = {w.lesson.key: 1 + w.missed for w in plan_revision(asker.student, overview).lessons}
    wrong = Counter(question.lesson_id for question in done if question.is_right is False)
    wrong.subtract(question.lesson_id for question in done if question.is_right)

    def priority(lesson: LessonEntry) -> tuple[int, ...]:
        is_meant = module is not None and lesson in module.entry.lessons
        on_topic = len(topic.intersection(terms(lesson.title)))
        weakness = missed.get(lesson.key, 0) + max(wrong[lesson.id], 0)
        is_open = lesson.id == asker.turn.open_lesson_id
        return is_meant, on_topic, weakness, is_open, lesson.opened_at is not None

    return {lesson: priority(lesson) for lesson in lessons}


def _from_quizzes(asker: StudentContext, overview: Overview) -> Iterator[PracticeItem]:
    statuses = (status for module in overview.modules for status in module.quizzes)
    available = (status.quiz for status in statuses if status.state is QuizState.OPEN)
    # Marking shows the key, so the quiz must be one that does so itself.
    quizzes = {quiz.pk: quiz for quiz in available if quiz.is_open_book}
    for question in Question.objects.filter(quiz__in=quizzes):
        quiz = quizzes[question.quiz_id]
        item = question_item(question)
        [dealt] = deal_paper([item], Random(), questions=False, choices=quiz.shuffles_choices)
        yield PracticeItem(dealt, quiz.gives_hints(asker.course))


def _from_cards(asker: StudentContext, lessons: Sequence[LessonEntry]) -> Iterator[PracticeItem]:
    cards = PracticeCard.objects.readable_by(asker.student).filter(lesson__course=asker.course)
    having = set(cards.values_list("lesson", flat=True).distinct())
    first = [lesson.id for lesson in lessons if lesson.id in having][:LESSONS_READ]
    for card in cards.filter(lesson__in=first):
        item = flashcard_item(card.question, card.answer, card.lesson_id)
        yield PracticeItem(item, card_id=card.pk, is_flashcard=True)


def _from_lessons(
    asker: StudentContext, lessons: Sequence[LessonEntry], random: Random
) -> Iterator[PracticeItem]:
    """Make questions from definitions: the term is left out, and other terms are wrong choices."""
    pieces = asker.index.whole(lesson.id for lesson in lessons[:LESSONS_READ])
    defined = [(term, piece) for piece in pieces if (term := _term_of(piece))]
    every = {term.casefold(): term for term, _quote in defined}
    for term, quote in defined if len(every) >= CHOICES else []:
        others = [other for other in every.values() if not set(terms(other)) & set(terms(term))]
        wrong = map(Answer, random.sample(others, min(len(others), CHOICES - 1)))
        answers = [Answer(term, FULL), *wrong]
        random.shuffle(answers)
        text = missing_term_question(quote.text)
        content = QuestionContent(QuestionKind.SINGLE, text, tuple(answers))
        if len(answers) > 2:
            item = PaperItem(content, lesson_id=quote.lesson_id)
            yield PracticeItem(item, asker.course.hints_first, proof=quote.text)


def _term_of(quote: Quote) -> str:
    subject = defined_term(quote.text) if quote.kind in (PieceKind.PROSE, PieceKind.ITEM) else ""
    named = _TERM.fullmatch(subject)
    if not named or refers_back(quote.text) or not quote.text.startswith(subject):
        return ""
    term, rest = named[1], quote.text.removeprefix(subject)
    # A sentence that announces a list defines nothing, and one that repeats its term gives it away.
    is_whole = quote.text.endswith(".") and len(rest) >= 40
    is_hidden = term.casefold() not in rest.casefold()
    is_a_name = len(term.split()) <= 3 and not term.endswith(("nya", "mu", "ku")) and terms(term)
    return term if is_whole and is_hidden and is_a_name else ""
