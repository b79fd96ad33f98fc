"""Maths, prices and code in replies, whether they are quoted or a model wrote them."""

import re
from dataclasses import asdict
from itertools import pairwise

import pytest
from bs4 import BeautifulSoup
from hypothesis import given
from hypothesis import strategies as st

from assistant.quality.judge.numbers import unsupported_numbers
from assistant.quality.judge.statements import statements_in
from assistant.replies.citations import check_citations, whole_sentences
from assistant.replies.html import render_reply
from assistant.replies.quotes import quote_markdown
from assistant.replies.uncited import label_own_words
from content.markup.document import Document
from content.markup.render import render_lesson
from courses.search.results import Quote
from tests.assistant.test_citations import THREE, linked, made_of, quote, shown, text_of
from tests.content.test_markup import pieces
from text.canonical import canonical
from text.gist import gists
from text.spelling import normalise
from text.terms import terms

pytestmark = pytest.mark.quick


def formulas(html):
    return re.findall(r"<math.*?</math>", html, re.DOTALL)


def quoted(body):
    quotes = [Quote(1, "a", 1, ("A",), **asdict(piece)) for piece in pieces(Document(body))]
    marks = {each: n for n, each in enumerate(quotes, 1)}
    return render_reply(quote_markdown(quotes, marks), dict.fromkeys(marks.values())), len(quotes)


@pytest.mark.parametrize(
    "body",
    [
        r"Pakai $2\frac{1}{2}$ gelas, `a*b*c` dan [1] *\( \sqrt[3]{8} \)* seharga $5.",
        "Rumusnya:\n\n$$\nx = \\frac{-b}{2a}\n$$\n\n1. Hitung\n   $$y[1]$$",
        "|Nama|Rumus|\n|-|-|\n|Luas|$x^2$|",
        "Lihat.[^1]\n\n- <math><msqrt><mi>x</mi></msqrt></math>\n\n[^1]: Ya.",
    ],
)
def test_a_quoted_formula_is_drawn_as_in_its_lesson(body):
    html, count = quoted(body)

    assert formulas(html) == formulas(render_lesson(Document(body), {}, str)) != []
    assert sorted(linked(html)) == [*range(1, count + 1)]


@given(
    st.lists(
        made_of("$", "$$", "x", "2", " ", "*", "\\(", "\\)", "\\[", "\\]", "^", ":"), max_size=3
    )
)
def test_quoted_text_never_becomes_a_formula(texts):
    quotes = [quote(f"{text} a", n) for n, text in enumerate(texts)]

    html = render_reply(quote_markdown(quotes, {}), {})

    assert text_of(html).split() == " ".join(each.text for each in quotes).split()


@pytest.mark.parametrize(
    "formula",
    [
        r"$\sqrt[3]{8}$",
        r"\( x \in [1, 2] \)",
        r"\[x^2\]",
        r"$$a_1 * b_1 * [2]$$",
        "\n\\[\n\\sqrt[3]{a}\n- b\n\\]\n",
        "\n\n$$\nn! [2]\n\n+ 1\n$$\n\n",
    ],
)
def test_a_models_formula_is_drawn_whole_also_while_it_streams(formula):
    text = f"Ini dulu [1]. Rumusnya {formula} saja [1]. Itu dia."
    reply = check_citations(text, THREE)
    drafts = [check_citations(whole_sentences(text[:end]), THREE) for end in range(len(text))]

    assert reply.text == text
    assert (len(formulas(shown(reply))), linked(shown(reply))) == (1, [1, 1])
    assert not any(re.search(r"[$\\]", text_of(shown(draft))) for draft in drafts)
    assert all(later.text.startswith(draft.text) for draft, later in pairwise(drafts))
    assert formulas(shown(drafts[-1]))


@pytest.mark.parametrize(
    "line",
    [
        "Totalnya 2*30*7 atau =B2*C2*D2",
        "Harganya $5-$10, $12 sebulan atau 9$/bulan",
        "Kunci $F$2:$G$20 dan $A:$C",
        "List [1, 2] bisa diubah",
        "Hasilnya adalah [1, 2]",
        "Gabungkan list [1, 2] dan [2, 3]",
        "Ia mencetak angka [0, 1, 2]",
        "Panggil sum([1, 2])",
    ],
)
def test_a_models_stars_prices_and_lists_stay_as_typed(line):
    for ending in (" [3].", ".\n\nItu saja [3]."):
        reply = check_citations(line + ending, THREE)

        assert text_of(shown(reply)).startswith(line)
        assert [citation.quote for citation in reply.citations] == THREE[2:]


def test_a_formula_of_the_course_is_not_labelled_as_the_models_own():
    text = "Rumusnya:\n\n$$\\frac{a}{b}$$\n\nIngat itu [1]."

    assert label_own_words(text, "Sendiri", sources="Rasio a/b") == text
    assert "Sendiri" in label_own_words(text, "Sendiri", sources="Rasio b/a")


def test_arabic_in_a_reply_reads_from_right_to_left():
    html = BeautifulSoup(render_reply("Bacalah:\n\nبسم الله [1]", {1: None}), "html.parser")

    assert [paragraph.get("dir") for paragraph in html("p")] == [None, "rtl"]


@pytest.mark.parametrize(
    ("one", "other"),
    [("10⁶", "106"), ("10⁶", "10⁴"), ("101₂", "1012"), ("2½", "21/2"), ("10⁻³", "10³")],
)
def test_numbers_that_differ_by_a_script_are_never_taken_for_one(one, other):
    first, second = (f"Berapa {number} bita?" for number in (one, other))

    assert terms(normalise(first)) != terms(normalise(second))
    assert canonical(first) != canonical(second)
    assert not gists(first)[0].agrees_with(gists(second)[0])
    assert unsupported_numbers(f"Ada {other} bita", f"Ada {one} bita")
    assert not unsupported_numbers(f"Ada {one} bita", f"Ada {one} bita")


def test_what_a_keyboard_can_type_finds_what_a_lesson_sets_as_a_script():
    assert terms("10^6 10^-3 H2O m2") == terms("10⁶ 10⁻³ H₂O m²")


def test_the_judge_reads_a_models_formula_as_the_evidence_has_it():
    [statement] = statements_in(r"Satu megabita berisi $10^{6}$ bita [1].", [1])

    assert not unsupported_numbers(statement.text, "Satu megabita sama dengan 10⁶ bita.")
    assert unsupported_numbers(statement.text, "Satu megabita sama dengan 10⁵ bita.")
    assert not unsupported_numbers("Ada 1.000.000 bita dan 2,5 gelas", "10⁶ bita, 2½ gelas")
