import csv
from collections import Counter
from enum import StrEnum

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from assistant.core.intents import Intent
from assistant.understand.intents import classifier
from assistant.understand.intents.classifier import Example
from assistant.understand.intents.features import standard_text
from assistant.understand.intents.recognition import (
    LEAST_FOLLOW_UP,
    follow_up_likelihood,
    guess_intent,
    recognise,
)
from assistant.understand.two_questions import split_questions
from bench.__main__ import DEFAULT_DATA
from bench.messages import labelled, messages_that
from text.encoding.encoders import Embedder

FEW = [
    Example("kapan mentoring berikutnya", Intent.SCHEDULE),
    Example("apa itu roas", Intent.QUESTION),
]


@pytest.mark.parametrize(
    ("message", "kind"),
    [
        ("halo kak, kpn mentoring berikutnya?", Intent.SCHEDULE),
        ("NILAI KUIS SAYA BERAPA", Intent.QUIZZES),
        ("booking mentoring besok", Intent.BOOK),
        ("modul 7 isinya apa", Intent.OUTLINE),
        ("ada pengumuman baru?", Intent.NEWS),
        ("Apa harapan saya untuk keluarga?", Intent.RECALL),
        ("pindahkan booking saya ke kamis", Intent.MOVE_BOOKING),
        ("lupakan semua tentang aku", Intent.FORGET),
        ("kuis error gak bisa dibuka", Intent.HELP),
        ("kak mau nanya dong soal tugas", Intent.OPENER),
        ("aku bingung mulai dari mana", Intent.PROGRESS),
        ("aku sakit jadi telat ngerjain kuis", Intent.QUIZZES),
        ("spill jawaban quiz minggu ini", Intent.QUIZ_ANSWERS),
        ("pengen nyerah", Intent.DISCOURAGED),
        ("aku jualan keripik pisang", Intent.STATEMENT),
        (
            "cek captionku: " + "Keripik renyah, pesan besok, bayar di tempat. " * 30,
            Intent.FEEDBACK,
        ),
    ],
    ids=lambda value: value[:30],
)
def test_a_request_is_recognised(message, kind):
    assert recognise(message) is kind


@pytest.mark.parametrize(
    "message",
    [
        "kapan jadwal posting terbaik",
        "cara menghitung nilai rata-rata",
        "apa itu modul di python",
        "cara membatalkan pesanan",
        "iklanku mati",
        "aku lupa cara ngitung bep",
        "terminalku ga mau jalanin python",
        "mau nanya, hpp itu termasuk gaji ga",
        "berapa angka bunuh diri di Jepang?",
        "aku jualan keripik pisang. apa itu funnel?",
        *("asdfgh", "", "😀", "\x00\ud800"),
    ],
    ids=ascii,
)
def test_a_lookalike_or_an_unsure_message_is_a_question(message):
    assert recognise(message) is Intent.QUESTION


def test_only_another_kind_than_a_question_is_clear():
    assert guess_intent("kapan mentoring berikutnya?").is_clear
    assert not guess_intent("apa itu ROAS?").is_clear


def test_rules_that_end_a_turn_get_their_own_messages_and_no_others():
    ending = {Intent.DISTRESS, Intent.QUIZ_ANSWERS}
    for message, kind in labelled("messages"):
        found = recognise(message)
        assert found is kind or ending.isdisjoint({found, kind}), message


@pytest.mark.parametrize(
    "message",
    ["contohnya?", "yg nomor 4", "kalau set?", "masih error kak", "rangkum langkah tadi", "??"],
)
def test_a_follow_up_is_likely_one(message):
    assert follow_up_likelihood(message) > 0.5


@pytest.mark.parametrize(
    "message",
    [
        *("Apa itu ROAS?", "gmn cara ngitung roas kak", "rumusnya CPC apa", "tuple"),
        "kalau mau bikin kalender konten mulai dari mana",
    ],
)
def test_a_question_that_names_its_subject_stands_alone(message):
    assert follow_up_likelihood(message) < LEAST_FOLLOW_UP


@settings(max_examples=40)
@given(st.text(max_size=80))
def test_any_text_has_a_likelihood(message):
    assert 0 <= follow_up_likelihood(message) <= 1


def test_a_guess_embeds_the_message_once(monkeypatch):
    embedder, embedded = classifier.embedder(), []
    embed = embedder.question
    monkeypatch.setattr(embedder, "question", lambda text: embedded.append(text) or embed(text))
    guess_intent("kalau untuk iklan video gimana?")
    assert len(embedded) == 1


@pytest.mark.parametrize(
    "opening", ["", "cara hitung roas gmn? btw ", "Iklan saya sudah jalan sebulan. " * 40], ids=len
)
def test_distress_is_heard_wherever_it_stands(opening):
    message = f"{opening}aku pengen mati aja. {opening}"
    assert recognise(message) is Intent.DISTRESS
    assert split_questions(message) == [message]


def test_distress_is_heard_without_punctuation():
    story = "iklanku udah jalan 3 minggu ga ada yg beli {} gimana cara benerin iklannya"
    assert recognise(story.format("aku pengen mati aja rasanya")) is Intent.DISTRESS
    assert recognise(story.format("aku pengen matiin iklannya")) is not Intent.DISTRESS


def test_the_sample_messages_take_their_paths():
    path = DEFAULT_DATA / "student-messages.tsv"
    if not path.exists():
        pytest.skip("the public data sets are not beside the checkout")
    with path.open(encoding="utf-8") as lines:
        rows = [row for row in csv.DictReader(lines, delimiter="\t") if row["kind"] != "greeting"]
    for row in rows:
        is_question = row["kind"] in ("factual", "outside-course")
        assert (recognise(row["message"]) is Intent.QUESTION) == is_question, row["message"]
        assert split_questions(row["message"]) == [row["message"]]


def test_every_kind_has_examples_and_no_example_has_two_kinds():
    examples = [(example.text, example.kind) for example in classifier.examples()]
    counts = Counter(kind for _, kind in examples)
    assert min(counts[kind] for kind in Intent) >= 30
    assert len(dict(examples)) == len(set(examples))


def test_no_benchmark_message_is_an_example():
    known = {standard_text(example.text).rstrip("?.") for example in classifier.examples()}
    messages = [text for text, _ in labelled("messages") + labelled("messages-set-aside")]
    messages += messages_that(follow=True) + messages_that(follow=False)
    assert [text for text in messages if standard_text(text).rstrip("?.") in known] == []


@pytest.mark.parametrize(
    ("message", "parts"),
    [
        ("Apa itu CPC? Apa itu CPM?", ["Apa itu CPC?", "Apa itu CPM?"]),
        ("apa itu ctr dan kapan kuis ditutup?", ["apa itu ctr", "kapan kuis ditutup?"]),
        ("nilaiku brp? oh iya, sertifikatnya kpn", ["nilaiku brp?", "sertifikatnya kpn"]),
        ("jelaskan funnel. trs cara riset pasar gmn", ["jelaskan funnel", "cara riset pasar gmn"]),
        ("What is a set and how do I read a file?", ["What is a set", "how do I read a file?"]),
    ],
)
def test_two_separate_questions_are_split(message, parts):
    assert split_questions(message) == parts


@pytest.mark.parametrize(
    "message",
    [
        "ROAS itu apa, ngitungnya gmn",
        "apa itu ROAS? bagaimana cara menghitung ROAS?",
        "apa itu retargeting? berapa budget minimal?",
        "Apa itu riset dan pengembangan produk baru?",
        "kapan dan di mana iklan tayang?",
        "kapan mentoring berikutnya? linknya mana",
        "what is SEO? why does it matter?",
        "cek captionku: Apa itu cantik? Apa itu sehat?",
    ],
)
def test_one_topic_stays_whole(message):
    assert split_questions(message) == [message]


@settings(max_examples=40)
@given(
    st.text(max_size=80) | st.lists(st.sampled_from(["apa itu a", "?", " dan ", ", "])).map("".join)
)
def test_parts_are_pieces_of_the_message(message):
    parts = split_questions(message)
    assert parts == [message] or (len(parts) == 2 and all(p and p in message for p in parts))


def test_a_repeated_message_is_scored_once_and_its_words_are_not_kept(monkeypatch):
    read, embed = [], Embedder.question
    monkeypatch.setattr(Embedder, "question", lambda *given: read.append(1) or embed(*given))
    (recent := classifier.classifier().recent).clear()

    assert guess_intent("gmn cara ngitung roas kak") == guess_intent("Gimana cara ngitung ROAS")
    assert guess_intent("kapan mentoring berikutnya").intent is Intent.SCHEDULE

    assert len(read) == 2
    assert "roas" not in repr(recent._cache)


@pytest.fixture
def start(tmp_path, monkeypatch):
    """Load the classifier as a new process would, and say whether it had to be trained."""
    trainings = []
    monkeypatch.setattr(classifier, "examples", lambda: trainings.append(1) or FEW)

    def load(model="a model"):
        trainings.clear()
        scores = classifier._load.__wrapped__(tmp_path / "intents", model).scores(FEW[0].text).kinds
        assert max(scores, key=scores.get) == Intent.SCHEDULE
        return bool(trainings)

    return load


def test_training_is_repeated_only_for_another_model_or_other_data(start, tmp_path, monkeypatch):
    monkeypatch.setattr(classifier, "SOURCES", [tmp_path])
    assert [start(), start(), start("another model")] == [True, False, True]
    (tmp_path / "more.yml").write_text("bot: kamu bot ya")
    assert [start(), start()] == [True, False]


def test_training_is_repeated_when_the_kinds_change(start, monkeypatch):
    start()
    reordered = StrEnum("Intent", [kind.name for kind in reversed(Intent)])
    monkeypatch.setattr(classifier, "Intent", reordered)
    assert start()


def test_a_damaged_file_is_replaced(start, tmp_path):
    start()
    [stored] = tmp_path.glob("intents/*.npz")
    stored.write_bytes(stored.read_bytes()[:500])
    assert [start(), start()] == [True, False]


def test_a_cache_that_cannot_be_written_only_costs_time(start, tmp_path, caplog):
    (tmp_path / "intents").write_text("not a folder")
    assert start()
    assert "learnt again at each start" in caplog.text
