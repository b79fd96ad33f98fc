"""A quiz with one question of each kind, and a student who takes it through the real pages."""

from decimal import Decimal

from django.test import Client

from content.questions import (
    FULL,
    Answer,
    QuestionContent,
    QuestionKind,
    number_answer,
    true_or_false,
)
from courses.models import Attempt, Question, Quiz
from courses.quizzes.marking import paper_items

SINGLE = QuestionContent(
    QuestionKind.SINGLE,
    "Metrik mana yang mengukur **biaya per klik**?",
    (
        Answer("CPC", FULL, "Tepat sekali."),
        Answer("CPM", feedback="Itu per seribu."),
        Answer("CTR"),
    ),
    "Ingatlah kata kunci zamrudkhatulistiwa.",
)
MULTIPLE = QuestionContent(
    QuestionKind.MULTIPLE,
    "Mana yang termasuk tahap funnel?",
    (Answer("Awareness", FULL), Answer("Konversi", FULL), Answer("Gudang"), Answer("Pajak")),
)
TRUE_FALSE = QuestionContent(
    QuestionKind.TRUE_FALSE, "ROAS 0,5 berarti untung.", true_or_false(False)
)
SHORT = QuestionContent(
    QuestionKind.SHORT, "Apa kepanjangan CTA?", (Answer("call to action", FULL),)
)
NUMERIC = QuestionContent(
    QuestionKind.NUMERIC, "Berapa rupiah anggarannya?", (number_answer(Decimal(1_500_000)),)
)
MATCHING = QuestionContent(
    QuestionKind.MATCHING,
    "Pasangkan.",
    (Answer("`list`", match="Urut"), Answer("`set`", match="Unik"), Answer("", match="Beku")),
)
EVERY_KIND = [SINGLE, MULTIPLE, TRUE_FALSE, SHORT, NUMERIC, MATCHING]


def add_quiz(module, contents=(SINGLE,), **fields):
    key = f"kuis-{Quiz.objects.count()}"
    values = {"title": "Kuis iklan", "is_published": True, "key": key, **fields}
    quiz = Quiz.objects.create(course=module.course, module=module, **values)
    lesson = module.lessons.first()
    for position, content in enumerate(contents, 1):
        question = Question(quiz=quiz, key=str(position), position=position, lesson=lesson)
        question.content = content
        question.save()
    return quiz


def signed_in(user):
    client = Client(headers={"Accept-Language": "en"})
    client.force_login(user)
    return client


def form_with(attempt, answers):
    """`answers` has, for each question's content, what a student would tick, pick or type."""
    form = {}
    for n, item in enumerate(paper_items(attempt), 1):
        for content, given in answers.items():
            if content.text == item.content.text:
                form |= {f"shown-{n}": "", f"answer-{n}": _values(item, given)}
    return form


def _values(item, given):
    if item.content.kind in (QuestionKind.SHORT, QuestionKind.NUMERIC):
        return [given]
    if item.content.kind == QuestionKind.MATCHING:
        return [item.matches.index(given[pair.text]) for pair in item.pairs]
    return [n for n, each in enumerate(item.content.answers) if each.text in given.split()]


class Taker:
    def __init__(self, user):
        self.user, self.client = user, signed_in(user)

    def start(self, quiz):
        return self.client.post(quiz.get_absolute_url(), follow=True)

    @property
    def attempt(self):
        return Attempt.objects.filter(user=self.user).latest("pk")

    def save(self, answers):
        url = f"{self.attempt.get_absolute_url()}answers/"
        return self.client.post(url, form_with(self.attempt, answers))

    def submit(self, answers=None):
        form = form_with(self.attempt, answers or {}) | {"finish": ""}
        return self.client.post(self.attempt.get_absolute_url(), form, follow=True)

    def take(self, quiz, choice):
        self.start(quiz)
        return self.submit({SINGLE: choice})
