from dataclasses import replace
from datetime import timedelta

import pytest
from django.utils import timezone

from assistant.understand.followups import reworded_request
from courses import publication
from courses.models import ExtractionMode, Passage, Sentence
from courses.search.index import SHORTLIST, CourseIndex
from courses.search.indexer import embed_pending, pending_sentences
from courses.search.pipeline import MOST_ADDED, find_evidence, search_index
from courses.search.ranking import MOST_READ
from courses.search.results import Coverage, SearchRequest, size_of
from courses.tasks import sweep_index
from text.encoding.encoders import Reranker, embedder
from transfer.imports.pipeline import import_course

ROAS = "01-iklan/01-metrik"


def lessons_found(course, reader, text):
    return {quote.lesson_key for quote in find_evidence(course, reader, SearchRequest(text)).quotes}


def rewrite(lesson, old, new):
    lesson.body = lesson.body.replace(old, new)
    lesson.save()
    publication.publish(lesson)


def postpone(lesson):
    lesson.release_at = timezone.now() + timedelta(days=1)
    lesson.save()


@pytest.mark.parametrize("withdraw", [publication.unpublish, postpone, lambda each: each.delete()])
def test_a_withdrawn_lesson_is_in_no_evidence_from_that_moment(chat, course, student, withdraw):
    assert chat.ask("apa itu ROAS?")["citations"][0]["lesson"] == ROAS

    withdraw(course.lessons.get(key=ROAS))

    assert ROAS not in lessons_found(course, student, "apa itu ROAS?")
    for message in ("contohnya?", "apa itu ROAS?"):
        assert "pendapatan" not in chat.ask(message)["answer"]


def test_only_staff_find_a_lesson_before_its_release(course, student, mentor):
    postpone(course.lessons.get(key=ROAS))

    assert ROAS in lessons_found(course, mentor, "apa itu ROAS?")
    assert ROAS not in lessons_found(course, student, "apa itu ROAS?")


def test_an_outsider_finds_nothing(course, outsider):
    assert lessons_found(course, outsider, "apa itu ROAS?") == set()


def test_a_draft_is_not_searched(chat, course):
    course.lessons.filter(key=ROAS).update(body="ROAS adalah rahasia dapur.")

    assert "rahasia" not in chat.ask("apa itu ROAS?")["answer"]


def test_an_edit_is_found_at_once_and_only_its_sentence_is_embedded_again(chat, course):
    rewrite(course.lessons.get(key=ROAS), "setiap minggu", "setiap hari Senin")

    waiting = [each.text for each in pending_sentences(course.lessons.all())]
    assert waiting == ["Angka ini sebaiknya dipantau setiap hari Senin."]
    assert "hari Senin" in chat.ask("kapan ROAS sebaiknya dipantau?")["answer"]


def test_answers_keep_working_while_vectors_are_of_another_model(chat, course, settings):
    # Of another length too, so that comparing one with the question's would be an error.
    stale = Sentence.objects.filter(passage__lesson__key=ROAS)
    stale.update(embedding=[0.6, 0.8], embedding_model="an-earlier-model")

    assert chat.ask("apa itu ROAS?")["citations"][0]["lesson"] == ROAS

    sweep_index()
    assert {(each.embedding_model, len(each.embedding)) for each in Sentence.objects.all()} == {
        (settings.PANDU_EMBEDDING_MODEL, 384)
    }


def test_embedding_twice_does_no_work_the_second_time(course):
    done = []
    embed_pending(course.lessons.all(), done.append)
    assert done == []


def test_the_sweep_cuts_again_what_an_earlier_release_indexed(course, student):
    lesson = course.lessons.get(key=ROAS)
    lesson.passages.all().delete()
    course.lessons.filter(key=ROAS).update(index_format=0)

    sweep_index()

    assert ROAS in lessons_found(course, student, "apa itu ROAS?")


def test_the_cutoff_mode_keeps_only_sentences_above_the_cutoff(course, student):
    course.extraction_mode = ExtractionMode.CUTOFF
    question = SearchRequest("Welcome email sent immediately after someone signs up")

    kept = find_evidence(course, student, question)
    assert [quote.text[:15] for quote in kept.quotes] == ["A welcome email"]

    course.cosine_cutoff = 0.999
    assert find_evidence(course, student, question).coverage is Coverage.NONE


def test_a_sentence_that_points_back_brings_the_one_before(chat):
    answer = chat.ask("seberapa sering angka ROAS dipantau?")["answer"]

    assert "dengan biaya iklan. Angka ini sebaiknya dipantau" in answer.replace(" [2]", "")


def test_an_item_far_down_a_long_list_brings_its_lead_in(course, student, tmp_path):
    items = [
        f"- Barang nomor {n} yang biasa saja dan tidak istimewa sama sekali" for n in range(60)
    ]
    body = "\n".join(["Bawalah ini ke pameran:", "", *items, "- Timbangan digital"])
    (tmp_path / "pameran.md").write_text(body)
    import_course(tmp_path / "pameran.md", course.slug)

    [excerpt, *_] = find_evidence(course, student, SearchRequest("timbangan digital")).excerpts

    assert excerpt.quotes[0].text == "Bawalah ini ke pameran:"
    assert excerpt.cited[0].text == "Timbangan digital"


def lessons_of(course, tmp_path, **texts):
    for name, text in texts.items():
        (tmp_path / f"{name}.md").write_text(text)
        import_course(tmp_path / f"{name}.md", course.slug)


def test_what_the_model_has_takes_no_room_in_its_own_search(course, student, tmp_path):
    def tips(city):
        tip = "Di {} pengiriman paket nomor {} dijemput kurir dari gudang sebelum tengah hari."
        return "\n\n".join(tip.format(city, number) for number in range(12))

    lessons_of(course, tmp_path, **{city: tips(city) for city in ("Medan", "Solo", "Palu", "Bima")})
    request = reworded_request("penjemputan paket oleh kurir", SearchRequest("kapan diambil?"))
    first = frozenset(find_evidence(course, student, request).quotes)

    again = find_evidence(course, student, replace(request, in_hand=first)).quotes

    assert size_of(first) <= MOST_ADDED
    assert MOST_ADDED / 2 < size_of(set(again) - first) <= MOST_ADDED


def test_a_table_row_covers_a_question_that_names_it(course, student, tmp_path):
    rows = "| Austria | Vienna | 9.1 |\n| Finland | Helsinki | 5.5 |\n| Spain | Madrid | 48.6 |"
    lessons_of(course, tmp_path, data=f"| Country | Capital | Millions |\n|---|---|---|\n{rows}")

    found = find_evidence(course, student, SearchRequest("What is the capital of Finland?"))

    assert found.is_sure
    assert any("Helsinki" in each.text for each in found.quotes)
    assert not find_evidence(course, student, SearchRequest("What is the capital of Peru?")).is_sure


def test_an_answer_that_does_not_name_its_subject_comes_with_the_sentence_that_does(
    course, student, tmp_path
):
    opening = "Pasar Kopi Lestari adalah pameran tahunan bagi penjual kopi kecil di Jawa."
    answer = "Pameran ini diadakan pertama kali pada 12 Mei 2009."
    lessons_of(course, tmp_path, acara=f"{opening} {answer}")

    found = find_evidence(course, student, SearchRequest("Kapan Pasar Kopi Lestari diadakan?"))

    assert [each.text for each in found.excerpts[0].quotes] == [opening, answer]
    assert found.excerpts[0].cited[0].text == answer
    assert {each.lesson_key for each in found.quotes} == {"acara"}


@pytest.mark.parametrize(
    ("question", "term", "is_defined"),
    [
        ("Bagaimana cara menghitung laba?", "laba", False),
        ("Laba itu apa, dan bagaimana menghitungnya?", "laba", True),
        ("rumus laba kotor", "laba kotor", False),
    ],
)
def test_a_formula_is_of_the_very_term_that_was_asked_for(
    question, term, is_defined, course, student, tmp_path
):
    usual = (
        "Laba (profit) adalah sisa uang sebuah usaha. Rumus laba adalah `omzet − semua beban`.\n\n"
        "| Ukuran | Hitungan toko roti | Hasil |\n|---|---|---|\n| Laba | 900 − 600 | 300 |"
    )
    narrower = (
        "Laba kotor (gross profit) adalah sisa omzet setelah bahan dibayar. "
        "Rumus laba kotor adalah `omzet − harga pokok`."
    )
    text = f"## Laba: sisa dari setiap rupiah omzet\n\n{usual}\n\n## Laba kotor\n\n{narrower}"
    lessons_of(course, tmp_path, keuangan=text)

    first, *_ = find_evidence(course, student, SearchRequest(question)).excerpts

    assert any(each.text.startswith(f"Rumus {term} adalah") for each in first.quotes)
    assert not is_defined or first.quotes[0].text.startswith("Laba (profit) adalah")


def test_the_reranker_reads_only_where_there_is_doubt(course, student, monkeypatch):
    read, score = [], Reranker.score
    monkeypatch.setattr(Reranker, "score", lambda *given: read.append(1) or score(*given))

    def reads(request):
        read.clear()
        assert find_evidence(course, student, request).reranking == "full"
        return len(read)

    plain = SearchRequest("Apa itu ROAS?")
    assert reads(plain) == 0
    assert 0 < reads(SearchRequest("Siapa presiden pertama Peru?")) <= MOST_READ
    assert reads(reworded_request("pengertian ROAS", plain)) == MOST_READ


@pytest.mark.parametrize("mode", ExtractionMode)
def test_a_search_that_is_cut_short_is_never_sure(course, student, tmp_path, mode):
    lessons_of(course, tmp_path, a="Toko buka pukul tujuh.", b="Toko buka pukul delapan.")
    course.extraction_mode, course.cosine_cutoff = mode, 0.3
    index, question = CourseIndex(course, student), SearchRequest("Toko buka pukul berapa?")

    late = search_index(index, question, deadline=0)

    assert search_index(index, question).is_sure
    assert (late.coverage, late.is_partial) == (Coverage.UNSURE, True)


def test_hidden_lessons_do_not_crowd_out_the_nearest_sentences(course, student, tmp_path):
    sentence = "Kucing oranye tidur di atas genteng."
    hidden = "---\nrelease: 2099-01-01\n---\n" + f"{sentence}\n\n" * (SHORTLIST + 1)
    lessons_of(course, tmp_path, nanti=hidden, kini="Seekor kucing berbaring di atap rumah.")
    model = embedder()

    [nearest] = CourseIndex(course, student).by_meaning(model.question(sentence), limit=1)

    assert Passage.objects.get(pk=nearest).lesson.key == "kini"


def test_a_lesson_published_during_a_turn_is_not_on_its_shelf(course, student, tmp_path):
    shelf = CourseIndex(course, student)
    lessons_of(course, tmp_path, nanti="---\nrelease: 2099-01-01\n---\nKucing oranye tidur.")

    assert all(q.lesson_key != "nanti" for q in search_index(shelf, SearchRequest("kucing")).quotes)
