from html import unescape
from urllib.parse import parse_qs, urlsplit

import pytest
from django.test import Client

from assistant.models import GroupedQuestion, QuestionGroup, Setback
from assistant.staff.curriculum import views
from assistant.staff.curriculum.anonymity import anonymise, without_hidden
from assistant.staff.curriculum.similarity import QuestionMeaning
from assistant.tasks import group_questions
from budgets.models import TurnMetric
from courses.faq.forms import save_verified
from courses.models import User, VerifiedAnswer
from tests.chat import Chat, eventually

TAX, TAX_AGAIN = "Bagaimana cara bayar pajak UMKM?", "pajak umkm bayarnya gimana ya"
RECIPE = "Resep rendang yang enak apa?"
ROAS = "Apa itu ROAS?"


@pytest.fixture
def ask(course):
    def run(user, message, rating=None):
        chat = Chat(user, course)
        chat.turn = chat.ask(message)
        if rating:
            rate(chat, rating)
        return chat

    return run


def rate(chat, rating):
    chat.client.put(f"{chat.url}turns/{chat.turn['id']}/rating/", {"rating": rating}, format="json")


def client_of(user):
    client = Client(headers={"Accept-Language": "en"})
    client.force_login(user)
    return client


def cards(user, **query):
    group_questions()
    return client_of(user).get("/curriculum/", query).context["cards"]


def test_rewordings_are_one_group_ranked_by_students_affected(ask, student, classmate, editor):
    for _ in range(3):
        ask(student, RECIPE)
    ask(student, TAX)
    ask(classmate, TAX_AGAIN)
    assert ask(classmate, ROAS).turn["source"] == "extract"  # having no model is no setback

    tax, recipe = cards(editor)

    assert (tax.group.affected, tax.group.asked, len(tax.wordings)) == (2, 2, 2)
    assert (recipe.group.affected, recipe.wordings) == (1, [(RECIPE, 3)])
    assert recipe.setbacks == [(Setback.NOT_FOUND.label, 3)]
    form = client_of(editor).get(tax.template_url).context["adminform"].form
    assert form.initial["questions"].splitlines() == [TAX, tax.wordings[1][0]]
    assert form.initial["tool"] == "search_modules"


@pytest.mark.parametrize(
    ("one", "other", "is_same"),
    [
        (ROAS, "roas tuh maksudnya gmn kak", True),
        ("bisa refund?", "uang bisa dikembalikan ga", True),
        ("cara ekspor barang ke luar negeri", "gimana kirim produk ke luar negeri", True),
        (ROAS, "Apa itu CTR?", False),
        ("cara iklan di tiktok", "cara iklan di google", False),
        ("kuis modul 2 kapan", "kuis modul 3 kapan", False),
    ],
)
def test_what_asks_the_same(one, other, is_same):
    assert (QuestionMeaning.of(one).likeness(QuestionMeaning.of(other)) >= 0) == is_same


def test_a_fallback_a_thumbs_down_and_a_paid_repeat(ask, student, classmate, editor, provider):
    provider.refuses(400, code="content_filter")
    ask(student, "Apa itu CPC?")
    provider.always(lambda body: "Begini [1].")
    rated = ask(student, "Apa itu funnel?", "down")
    ask(student, "Bagaimana cara menghitung ROAS?")
    ask(classmate, "ROAS dihitungnya bagaimana?")

    down, fallback = cards(editor)
    [costly] = cards(editor, show="costly")

    assert down.setbacks == [(Setback.RATED_DOWN.label, 1)]
    assert fallback.setbacks == [(Setback.FALLBACK.label, 1)]
    last_two = TurnMetric.objects.order_by("-timestamp")[:2]
    assert costly.group.cost_idr == sum(each.cost_idr for each in last_two) > 0
    rate(rated, None)
    assert [each.group for each in cards(editor)] == [fallback.group]


def test_a_thumbs_down_stays_after_answer_again(ask, student, editor, provider):
    provider.always(lambda body: "Begini [1].")
    chat = ask(student, "Apa itu funnel?", "down")

    chat.act(chat.turn["id"], "retry")
    eventually(lambda: chat.turns()[0]["status"] == "done")

    assert [card.setbacks for card in cards(editor)] == [[(Setback.RATED_DOWN.label, 1)]]


def test_a_verified_answer_that_is_rated_down_is_offered_for_editing(ask, student, editor, course):
    save_verified(entry := VerifiedAnswer(course=course, question=TAX, answer="Tanya kantor."))
    ask(student, TAX, "down")

    [card] = cards(editor)

    assert card.answer_url == f"/admin/courses/verifiedanswer/{entry.pk}/change/"


def test_nothing_says_who_asked(ask, student, mentor, editor, course):
    User.objects.filter(pk=student.pk).update(name="Contoh Wibisono")
    student.refresh_from_db()
    told = "aku wibisono, hp 0812-3333-4444, email w.b@example.org, NIK 3171234501900001."
    ask(student, f"{told} {TAX} <b>", "down")

    [card] = cards(editor)
    page = client_of(editor).get("/curriculum/").text

    stored = str(GroupedQuestion.objects.values_list("text", "form", "words").get())
    for private in ("wibisono", "3333", "w.b@", "3171234501900001"):
        assert private not in (unescape(page) + stored).lower()
    assert "pajak" in page
    assert "<b>" not in page
    assert "●" not in parse_qs(urlsplit(card.answer_url).query)["question"][0]
    hidden = anonymise(f"Nama saya Budi Santoso, {TAX} kata {mentor.name}", student, course)
    assert hidden == f"Nama saya ●●●, {TAX} kata ●●●"
    assert without_hidden(hidden) == TAX


def test_distress_small_talk_and_staff_never_appear(ask, student, editor):
    assert ask(student, "aku ingin bunuh diri", "down").turn["source"] == "rule"
    ask(student, "terima kasih", "down")
    ask(editor, TAX)

    assert cards(editor) == []
    assert not GroupedQuestion.objects.exists()


def test_a_deleted_conversation_takes_its_question_along(ask, student, classmate, editor):
    first, alone = ask(student, TAX), ask(student, RECIPE)
    ask(classmate, TAX_AGAIN)
    group_questions()

    for chat in (first, alone):
        chat.client.delete(chat.url)

    assert GroupedQuestion.objects.get().student == classmate
    ask(student, TAX)
    [card] = cards(editor)
    assert card.group.affected == 2
    assert QuestionGroup.objects.count() == 1


def test_a_handled_group_comes_back_when_it_fails_again(ask, student, editor):
    ask(student, TAX)
    [card] = cards(editor)
    mark = f"/curriculum/{card.group.pk}/"

    client_of(editor).post(mark)
    assert (len(cards(editor)), len(cards(editor, show="handled"))) == (0, 1)

    ask(student, TAX_AGAIN)
    assert (len(cards(editor)), len(cards(editor, show="handled"))) == (1, 0)

    client_of(editor).post(mark)
    client_of(editor).post(mark, {"reopen": ""})
    assert len(cards(editor)) == 1


def test_with_no_worker_each_visit_groups_a_bounded_batch(ask, student, editor, monkeypatch):
    monkeypatch.setattr(views, "CATCH_UP", 1)
    ask(student, TAX)
    ask(student, RECIPE)

    visits = [client_of(editor).get("/curriculum/").context for _ in range(2)]

    assert [(len(each["cards"]), each["is_current"]) for each in visits] == [(1, False), (2, True)]


def test_only_the_courses_editors_and_ops_see_it(ask, student, mentor, outsider, ops):
    ask(student, TAX)
    [card] = cards(ops)

    assert "course=" not in card.answer_url  # ops write for the whole site
    assert cards(outsider) == []
    assert client_of(outsider).get("/curriculum/?course=uji").status_code == 404
    assert client_of(ops).get("/curriculum/?course=%00&show=x&page=y").status_code in (200, 404)
    for user in (student, mentor):
        assert client_of(user).get("/curriculum/").status_code == 404
    for user in (student, mentor, outsider):
        assert client_of(user).post(f"/curriculum/{card.group.pk}/").status_code == 404
