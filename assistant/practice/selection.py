"""Choose the next question: on the topic asked for, not yet asked, and the weakest lesson first."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from random import Random

from django.utils.translation import gettext as _

from assistant.core.student import StudentContext
from assistant.models import PracticeQuestion
from assistant.understand.titles import MODULE, module_named, number_after
from content.markup.kinds import PieceKind
from content.questions import FULL, Answer, QuestionContent, QuestionKind
from courses.models import Question
from courses.outline import LessonEntry
from courses.progress.overview import Overview
from courses.progress.revision import revision
from courses.quizzes.paper import PaperItem, deal_paper
from courses.quizzes.status import QuizState
from courses.search.fields import defined_by
from courses.search.results import Quote
from text.sentences import points_back
from text.spelling import normalise
from text.terms import terms

# Questions are made from the definitions of this many lessons, the likeliest first.
LESSONS_READ = 6
CHOICES = 4
REMEMBERED = 200

_TERM = re.compile(r"([\w`][\w`/+#' -]{1,40}?)(?: \([^()]*\))?(?: atau [^()]*?(?: \([^()]*\))?)? ")
_REQUEST = frozenset(
    terms(
        "tes uji soal latihan pertanyaan kuis tentang materi pelajaran modul beri coba minta lagi "
        "test quiz question practice practise give ask about topic lesson module some more"
    )
)


@dataclass(frozen=True)
class Choice:
    item: PaperItem
    gives_hints: bool


def choose(asker: StudentContext, about: str) -> Choice | None:
    overview, random = asker.overview(), Random()
    topic = {each for each in terms(normalise(about)) if not each.isdecimal()} - _REQUEST
    history = PracticeQuestion.objects.filter(turn__conversation__student=asker.student)
    history = history.filter(turn__conversation__course=asker.course).order_by("-pk")
    earlier = list(history.select_related("turn")[:REMEMBERED])
    asked = Counter(each.item.content.text for each in earlier)
    own = (each for each in earlier if each.turn.conversation_id == asker.turn.conversation_id)
    just_asked = {each.item.content.text for each in own}
    likelihood = _likelihoods(asker, overview, about, topic, earlier)
    lessons = sorted(likelihood, key=likelihood.__getitem__, reverse=True)
    candidates = [*_from_quizzes(asker, overview), *_from_lessons(asker, lessons, random)]
    ranks = sorted(set(likelihood.values()), reverse=True)
    place = {lesson.id: ranks.index(each) for lesson, each in likelihood.items()}
    named = {each.id for each in lessons if topic.intersection(terms(each.title))}

    def order(choice: Choice) -> tuple[object, ...]:
        item, text = choice.item, choice.item.content.text
        is_on_topic = item.lesson_id in named or bool(topic.intersection(terms(text)))
        weakness = place.get(item.lesson_id or 0, len(place))
        return not is_on_topic, asked[text], weakness, item.question_id is None, random.random()

    fresh = [each for each in candidates if each.item.content.text not in just_asked]
    return min(fresh, key=order, default=None)


def _likelihoods(
    asker: StudentContext,
    overview: Overview,
    about: str,
    topic: set[str],
    done: list[PracticeQuestion],
) -> dict[LessonEntry, tuple[int, ...]]:
    modules = overview.modules
    module = module_named(modules, about) if number_after(MODULE, about) is not None else None
    lessons = [each for m in modules for each in m.entry.lessons if each.is_readable]
    missed = {e.lesson.key: 1 + e.missed for e in revision(asker.student, overview).lessons}
    wrong = Counter(each.lesson_id for each in done if each.is_right is False)
    wrong.subtract(each.lesson_id for each in done if each.is_right)

    def likelihood(lesson: LessonEntry) -> tuple[int, ...]:
        is_meant = module is not None and lesson in module.entry.lessons
        on_topic = len(topic.intersection(terms(lesson.title)))
        weakness = missed.get(lesson.key, 0) + max(wrong[lesson.id], 0)
        is_open = lesson.id == asker.turn.open_lesson_id
        return is_meant, on_topic, weakness, is_open, lesson.opened_at is not None

    return {each: likelihood(each) for each in lessons}


def _from_quizzes(asker: StudentContext, overview: Overview) -> Iterator[Choice]:
    standings = (each for module in overview.modules for each in module.quizzes)
    # Marking shows the key, so the quiz must be one that does so itself.
    quizzes = {
        e.quiz.pk: e.quiz for e in standings if e.state is QuizState.OPEN and e.quiz.is_open_book
    }
    for each in Question.objects.filter(quiz__in=quizzes):
        quiz = quizzes[each.quiz_id]
        item = PaperItem(each.content, each.points, each.pk, each.lesson_id)
        [dealt] = deal_paper([item], Random(), questions=False, choices=quiz.shuffles_choices)
        yield Choice(dealt, quiz.gives_hints(asker.course))


def _from_lessons(
    asker: StudentContext, lessons: Sequence[LessonEntry], random: Random
) -> Iterator[Choice]:
    """A definition with its term left out, and other defined terms as the wrong choices."""
    pieces = asker.shelf.whole(each.id for each in lessons[:LESSONS_READ])
    defined = [(term, each) for each in pieces if (term := _term_of(each))]
    every = {term.casefold(): term for term, _quote in defined}
    for term, quote in defined if len(every) >= CHOICES else []:
        others = [each for each in every.values() if not set(terms(each)) & set(terms(term))]
        wrong = map(Answer, random.sample(others, min(len(others), CHOICES - 1)))
        answers = [Answer(term, FULL), *wrong]
        random.shuffle(answers)
        blanked = f"… {quote.text.removeprefix(defined_by(quote.text))}"
        text = _("Which term is missing? “%(sentence)s”") % {"sentence": blanked}
        content = QuestionContent(QuestionKind.SINGLE, text, tuple(answers))
        if len(answers) > 2:
            yield Choice(PaperItem(content, lesson_id=quote.lesson_id), asker.course.hints_first)


def _term_of(quote: Quote) -> str:
    subject = defined_by(quote.text) if quote.kind in (PieceKind.PROSE, PieceKind.ITEM) else ""
    named = _TERM.fullmatch(subject)
    if not named or points_back(quote.text) or not quote.text.startswith(subject):
        return ""
    term, rest = named[1], quote.text.removeprefix(subject)
    # A sentence that announces a list defines nothing, and one that repeats its term gives it away.
    is_whole = (
        quote.text.endswith(".") and len(rest) >= 40 and term.casefold() not in rest.casefold()
    )
    is_a_name = len(term.split()) <= 3 and not term.endswith(("nya", "mu", "ku")) and terms(term)
    return term if is_whole and is_a_name else ""
