import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from assistant.preparation.output import (
    MOST_CARDS,
    MOST_QUESTIONS,
    Output,
    parse_section,
    parse_templates,
)
from content.cards import CardContent

pytestmark = pytest.mark.quick

SENTENCES = ["ROAS adalah omzet dibagi biaya iklan.", "Pakai `CPA` untuk biaya per pembeli."]


def test_decorated_lines_are_read_and_bad_ones_are_counted():
    output = parse_section(
        "Here you are:\r\n```\n1. **Q:** roas itu apa\n- Q2: *args itu apa\nQ: ROAS itu apa\n"
        f"Q: {'panjang ' * 50}\nQ:\n\nA: yatim\n"
        "C: Rumus ROAS?\nA: Omzet ÷ biaya\nP: “roas adalah omzet dibagi biaya iklan”\n"
        "C: Apa itu CTR?\nA: Klik\nP: CTR adalah klik dibagi tayangan.\n"
        f"C: Tanpa jawaban?\nP: {SENTENCES[1]}\n```",
        SENTENCES,
    )
    assert output.questions == ["roas itu apa", "*args itu apa"]
    assert output.cards == [CardContent("Rumus ROAS?", "Omzet ÷ biaya", SENTENCES[0])]
    assert output.dropped == 5


ASKED, CARD = ["roas itu apa", "iklanku untung?"], CardContent("Rumus?", "Dibagi", SENTENCES[0])
FIELDS = dict(reversed(vars(CARD).items()))


@pytest.mark.parametrize(
    "reply",
    [
        f"```json\n{json.dumps({'cards': [FIELDS], 'likely_questions': ASKED})}\n```",
        json.dumps([*({"Q": text} for text in ASKED), FIELDS]),
        "Q1. {0}\nQ2) {1}\n\nQ: {question}\nA: {answer}\nP: {proof}",
        "## Questions\n1. {0}\n2. {1}\n**Card 1:**\n{question}\nAnswer: {answer}\nProof:\n{proof}",
        "Pertanyaan:\n- {0}\n{1}\nKartu: {question}\nJawaban: {answer}\nBukti: {proof}",
    ],
)
def test_another_layout_is_read_alike(reply):
    written = reply.format(*ASKED, **FIELDS) if "{0}" in reply else reply
    assert parse_section(written, SENTENCES) == Output(ASKED, [CARD])


@pytest.mark.parametrize(
    "reply", ['{"questions": ["a', '{"error": "no"}', "null", "[" * 9999 + "x"]
)
def test_other_json_is_unusable(reply):
    assert parse_section(reply, SENTENCES).is_unusable


def test_a_refusal_is_unusable_and_a_dash_is_not():
    assert parse_section("Sorry, I can't.", SENTENCES).is_unusable
    assert not parse_section("-", SENTENCES).is_unusable


def test_a_template_needs_its_placeholder_and_no_unknown_one():
    output = parse_templates("S: Halo. {{evidence}}. Tanya lagi.\nM: {{ tool_result }} {{ x }}")
    assert output.templates == {"search_modules": "Halo.\n\n{{ evidence }}\n\nTanya lagi."}
    assert output.dropped == 1
    assert parse_templates("S: Halo\nM: Halo").is_unusable


@given(st.lists(st.tuples(st.sampled_from("QCAPX"), st.text() | st.sampled_from(SENTENCES))))
def test_whatever_is_written_stays_within_limits_and_is_proven(lines):
    output = parse_section("\n".join(f"{label}: {text}" for label, text in lines), SENTENCES)
    assert len(output.questions) <= MOST_QUESTIONS
    assert len(output.cards) <= MOST_CARDS
    assert all(card.proof in SENTENCES and card.answer for card in output.cards)
    assert not any("\0" in text or "\n" in text for text in output.questions)
