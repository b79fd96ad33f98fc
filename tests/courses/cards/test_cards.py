"""Drafts, the editors' page, and cards in a course folder."""

from dataclasses import replace

import pytest

from content.cards import find_proof
from courses.cards.drafts import store_drafts
from courses.models import CardState, PracticeCard
from formats.base.errors import ImportRefused
from tests.courses.cards.samples import CPM, ROAS, add_card, metrics, rewrite
from tests.courses.quizzes.samples import signed_in
from transfer.exports.writer import build_bundle, write_folder
from transfer.imports.pipeline import import_course

PAGE = "/courses/uji/cards/"
SENTENCES = ["Batas `x` adalah 500 kata.", "Batas x adalah 500 kata, kecuali judul."]


@pytest.mark.quick
@pytest.mark.parametrize(
    ("quoted", "whole", "found"),
    [
        ("“**batas x**  adalah 500 kata”", True, SENTENCES[0]),
        ("x adalah 500 kata", False, SENTENCES[0]),
        ("Batas x adalah 50", True, None),
        ("500", False, None),
        ("", False, None),
    ],
)
def test_a_proof_is_a_sentence_that_is_quoted(quoted, whole, found):
    assert find_proof(quoted, SENTENCES, whole) == found


def test_new_drafts_replace_only_what_no_editor_touched(course):
    edited, _old = store_drafts(metrics(), "ROAS", [ROAS, CPM])
    PracticeCard.objects.filter(pk=edited.pk).update(is_edited=True, question="Kapan?")

    [new] = store_drafts(metrics(), "ROAS", [ROAS, replace(CPM, question="Apa itu CPM?")])
    assert set(PracticeCard.objects.all()) == {edited, new}

    rewrite("setiap minggu", "setiap hari")
    daily = replace(ROAS, question="Kapan?", proof=ROAS.proof.replace("minggu", "hari"))
    [new] = store_drafts(metrics(), "ROAS", [daily])
    assert set(PracticeCard.objects.all()) == {edited, new}


def sent(page, **changes):
    """The page's form as a browser sends it."""
    forms = page.context["forms"]
    fields = [field for form in forms for field in form]
    data = {name: f.value() for f in fields for name in (f.html_name, f.html_initial_name)}
    cards = [form.instance.pk for form in forms]
    return data | {"card": cards, "newest": page.context["newest"]} | changes


def test_an_editor_edits_decides_and_mends_an_outdated_card(editor, student):
    roas, cpm = add_card(ROAS, CardState.DRAFT), add_card(CPM, CardState.DRAFT)
    client, readable = signed_in(editor), PracticeCard.objects.readable_by(student)
    page = client.get(PAGE)
    unseen = add_card(CPM, CardState.DRAFT, question="Ditulis belakangan?")
    PracticeCard.objects.filter(pk=cpm.pk).update(answer="Dari editor lain")

    empty = client.post(PAGE, sent(page, accepted=cpm.pk, **{f"{roas.pk}-answer": " "}))
    assert (empty.status_code, readable.count()) == (400, 0)
    whole = {"accepted-lesson": roas.lesson_id, f"{roas.pk}-answer": "Mingguan"}
    client.post(PAGE, sent(page, **whole))
    assert set(readable.values_list("answer", "is_edited")) == {
        ("Mingguan", True),
        ("Dari editor lain", False),
    }
    client.post(PAGE, sent(client.get(PAGE), rejected=unseen.pk))
    assert PracticeCard.objects.get(state=CardState.REJECTED) == unseen

    rewrite("setiap minggu", "setiap hari")
    assert list(readable.all()) == [cpm]
    page = client.get(address := f"{PAGE}?show=outdated")
    for proof, status in (
        ("karangan sendiri", 400),
        ("angka ini sebaiknya dipantau setiap hari", 302),
    ):
        changes = {f"{roas.pk}-proof": proof, f"{roas.pk}-answer": "Harian", "accepted": roas.pk}
        assert client.post(address, sent(page, **changes)).status_code == status
    assert readable.get(pk=roas.pk).answer == "Harian"


def test_an_editor_is_shown_what_another_saved_meanwhile(editor):
    card, client = add_card(ROAS, CardState.DRAFT), signed_in(editor)
    page, field = client.get(PAGE), f"{card.pk}-answer"
    client.post(PAGE, sent(page, rejected=card.pk, **{field: "Pertama"}))

    refused = client.post(PAGE, sent(page, accepted=card.pk, **{field: "Kedua"}))
    assert (refused.status_code, PracticeCard.objects.get().answer) == (400, "Pertama")
    shown = refused.context["forms"][0]["answer"]
    assert 'value="Pertama"' in shown.as_hidden(only_initial=True)
    assert shown.value() == "Kedua"

    again = {field: "Kedua", shown.html_initial_name: "Pertama"}
    client.post(PAGE, sent(page, accepted=card.pk, **again))
    assert PracticeCard.objects.values_list("answer", "state").get() == ("Kedua", "rejected")


def test_an_editor_writes_a_card_that_preparing_leaves_alone(editor, student, load):
    client, written = signed_in(editor), vars(ROAS) | {"lesson": metrics().pk}
    other = load({"a.md": ROAS.proof}).course.lessons.get()
    for fault in ({"proof": "Karangan."}, {"lesson": other.pk}, {"answer": " "}):
        assert client.post(f"{PAGE}new/", written | fault).status_code == 400
    client.post(f"{PAGE}new/", written | {"proof": ROAS.proof.lower()})

    assert not store_drafts(metrics(), "", [ROAS])
    assert PracticeCard.objects.readable_by(student).get().proof == ROAS.proof


def test_cards_travel_with_an_export_in_their_state(course, tmp_path):
    add_card(ROAS, answer="=1+1,\n“dua”")
    add_card(CPM, CardState.REJECTED)
    add_card(CPM, CardState.DRAFT, question="Lain?")
    add_card(CPM, question="Usang?", proof="CPM adalah biaya untuk seribu tayangan")
    before = list(PracticeCard.objects.order_by("pk").values_list("pk", "is_edited"))

    write_folder(build_bundle(course), tmp_path / "out")
    import_course(tmp_path / "out", "salinan")
    import_course(tmp_path / "out", "uji")

    own, copied = (
        PracticeCard.objects.filter(lesson__course__slug=slug).order_by("pk")
        for slug in ("uji", "salinan")
    )
    fields = "lesson__key", "question", "answer", "proof", "state"
    assert list(copied.values_list(*fields)) == list(own.values_list(*fields))
    assert [card.question for card in copied.in_use()] == [ROAS.question]
    assert list(own.values_list("pk", "is_edited")) == before


def test_a_new_import_keeps_decisions_and_follows_the_file(load):
    def table(*rows):
        return {
            "kartu-latihan.csv": "\n".join(["pelajaran;pertanyaan;jawaban;bukti;status", *rows])
        }

    one, two = "a;Satu?;1;**Satu** dulu;Diterima", "a;Dua?;2;Lalu dua.;"
    load({"a.md": "Satu dulu. Lalu dua.", **table(one, two)})
    first, second = PracticeCard.objects.order_by("pk")
    assert list(PracticeCard.objects.in_use()) == [first]
    PracticeCard.objects.filter(pk=first.pk).update(state=CardState.REJECTED, question="Pertama?")

    load(table(one, two.replace("Dua?", "Kedua?")))
    cards = PracticeCard.objects.order_by("pk").values_list("pk", "question", "state")
    assert list(cards) == [(first.pk, "Pertama?", "rejected"), (second.pk, "Kedua?", "draft")]

    with pytest.raises(ImportRefused):
        load(table(one, f"{two}mungkin"))
    load({"kartu-latihan.csv": None})
    assert list(PracticeCard.objects.all()) == [first]
