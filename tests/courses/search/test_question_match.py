from pathlib import Path

import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st

from courses.search.question_match import best_match
from text.encoding.encoders import Embedder, Reranker

LABELLED = yaml.safe_load(Path(__file__).with_name("messages.yml").read_bytes())
SAMPLES = list(LABELLED)


def found_for(message):
    found = best_match(message, SAMPLES)
    return found and SAMPLES[found[0]]


def test_no_near_miss_fits_any_sample():
    misses = [each for labels in LABELLED.values() for each in labels["other"]]
    assert {each: found_for(each) for each in misses if found_for(each)} == {}


def test_nine_in_ten_casual_messages_find_their_sample():
    pairs = [(each, sample) for sample, labels in LABELLED.items() for each in labels["same"]]
    missed = [each for each, sample in pairs if found_for(each) != sample]
    print(f"{len(pairs) - len(missed)} of {len(pairs)} found; missed: {missed}")
    assert len(missed) <= len(pairs) / 10, missed


def test_the_same_canonical_form_beats_the_same_words():
    samples = ["Sertifikat kapan terbit?", "Kapan sertifikatnya keluar?"]
    assert best_match("kapan sertifikatnya keluar kak", samples) == (1, 1.0)


@pytest.mark.parametrize(
    ("message", "most"),
    [("Apa itu ROAS?", 0), ("sertifikatnya kapan keluar min?", 0), ("sertifikat kapan dikirim", 1)],
)
def test_the_models_are_asked_only_about_a_word_left_over(monkeypatch, message, most):
    best_match(message, SAMPLES)  # the samples' vectors are remembered
    calls = []
    for kind, name in [(Reranker, "score"), (Embedder, "question")]:
        real = getattr(kind, name)
        monkeypatch.setattr(kind, name, lambda *a, n=name, f=real: calls.append(n) or f(*a))
    best_match(message, SAMPLES)
    assert calls == ["question", "score"] * most


@settings(max_examples=60)
@given(st.text(max_size=80))
def test_any_text_fits_itself(text):
    assert best_match(text, [text, *SAMPLES[:3]]) == (0, 1.0)
    assert best_match(text, []) is None
