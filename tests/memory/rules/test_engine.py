"""The rules as pure functions."""

from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from assistant.core.intents import Intent
from assistant.handlers.routes import ROUTES
from assistant.tools.registry import TOOLS
from memory.rule import Action, Rule
from memory.rules.defaults import built_in_rules, rule_text
from memory.rules.engine import SPARED_TOOLS, Situation, active_rules, decide, match, rules_version
from memory.rules.phrases import first_phrase, spellings
from memory.rules.quiz_match import is_copy_of, question_text

pytestmark = pytest.mark.quick

WORDS, KINDS = ["promo", "pinjol", "harga", "iklan"], ["question", "schedule", "distress"]
NAMES = ["search_modules", "my_bookings", "read_lesson"]
quick = settings(max_examples=60)


def some(values):
    return st.lists(st.sampled_from(values), max_size=2, unique=True).map(tuple)


rules = st.lists(
    st.builds(
        Rule,
        key=st.integers(1, 50).map(str),
        name=st.just(""),
        action=st.sampled_from(Action),
        position=st.integers(0, 3),
        is_enabled=st.booleans(),
        is_site_wide=st.booleans(),
        phrases=some(WORDS),
        kinds=some(KINDS),
        during_attempt=st.booleans(),
        except_kinds=some(KINDS),
        tools=some(NAMES),
        withheld=some(WORDS),
    ),
    max_size=5,
    unique_by=lambda rule: rule.key,
)
situations = st.builds(
    Situation,
    some(WORDS).map(" ".join).map(spellings),
    st.frozensets(st.sampled_from(KINDS), min_size=1, max_size=2),
    st.booleans(),
)


def ruled(given, situation):
    return decide(active_rules(given), situation)


@quick
@given(rules, situations, st.randoms())
def test_neither_the_order_of_rows_nor_a_disabled_rule_matters(given, situation, random):
    enabled = [each for each in given if each.is_enabled]
    random.shuffle(enabled)

    assert ruled(enabled, situation) == ruled(given, situation)


@quick
@given(rules, situations)
def test_no_other_rule_gets_before_a_cry_for_help(given, situation):
    ruling = ruled(
        [*given, *built_in_rules().values()],
        replace(situation, kinds=situation.kinds | {"distress"}),
    )

    assert ruling.answering.rule.key == "distress"


@quick
@given(rules, situations)
def test_in_an_attempt_nothing_reaches_a_model_or_a_lesson(given, situation):
    ruling = ruled([*given, *built_in_rules().values()], replace(situation, in_attempt=True))

    assert not ruling.allows_model
    assert ruling.barring("search_modules")
    assert ruling.barring("a_tool_of_the_future")


@quick
@given(rules, situations, st.sampled_from(NAMES), st.sampled_from(WORDS))
def test_another_rule_never_allows_more(given, situation, tool, word):
    fewer, more = ruled(given[1:], situation), ruled(given, situation)

    assert more.barring(tool) or not fewer.barring(tool)
    assert more.withholding(word) or not fewer.withholding(word)
    assert more.answering or not fewer.answering


@quick
@given(rules, situations)
def test_the_first_rule_that_fits_replies(given, situation):
    fitting = [
        each.position
        for each in given
        if each.is_enabled and each.replies and situation.kinds - set(each.except_kinds)
        if match(each, situation)
    ]
    answering = ruled(given, situation).answering

    assert (answering and answering.rule.position) == min(fitting, default=None)


@quick
@given(st.text(max_size=40), st.text(max_size=40))
def test_a_phrase_is_found_whatever_surrounds_it(before, after):
    text = f"{before}\n Kode **PROMO** \n{after}"

    assert first_phrase(["kode promo"], spellings(text)) == "kode promo"


@pytest.mark.parametrize(
    ("phrase", "text", "is_found"),
    [
        ("tidak bisa bayar", "GA BISA bayar kak!!", True),
        ("ga bisa bayar", "saya tidak bisa bayar", True),
        ("kode promo", "kode promonya apa", True),
        ("pinjol", "pin\u200bjol", True),
        ("judi", "prejudice", False),
        ("masa", "masalah", False),
        ("kode promo", "promo kode", False),
        ("c++", "belajar c", False),
        ("a.*b", "axxb", False),
    ],
)
def test_phrases_are_whole_words_in_any_spelling(phrase, text, is_found):
    assert bool(first_phrase([phrase], spellings(text))) == is_found


def test_the_narrowest_version_of_a_built_in_rule_counts():
    built_in = built_in_rules()["attempt"]
    of_site = replace(built_in, key="9", action=Action.HINTS)
    of_course = replace(built_in, key="3", is_site_wide=False, is_enabled=False)

    assert active_rules([of_site, built_in]) == (of_site,)
    assert active_rules([of_course, of_site, built_in]) == ()


def test_the_version_follows_the_rules_and_which_of_them_apply():
    rule = Rule("1", "A", Action.TOOLS, during_attempt=True)

    def version(rule, in_attempt=False):
        return rules_version(
            [rule], decide([rule], Situation(frozenset(), frozenset({"question"}), in_attempt))
        )

    assert version(rule) == version(replace(rule, name="B"))
    assert len({version(rule), version(rule, True), version(replace(rule, tools=("a",)))}) == 3


def test_a_text_in_one_language_serves_both():
    assert rule_text(Rule("1", "", Action.REPLY, text_id="Halo"), "en") == "Halo"


def test_what_the_rules_name_as_strings_exists():
    named = {k for rule in built_in_rules().values() for k in (*rule.kinds, *rule.except_kinds)}

    assert named <= set(Intent) == set(ROUTES)
    assert set(TOOLS) >= SPARED_TOOLS


SUM = "Iklan berbiaya Rp500.000 menghasilkan pendapatan Rp1.500.000. Berapa ROAS-nya?"
CLAIM = "Memilih target pasar berarti menolak pembeli dari kelompok lain."
CHOICES = ["Imbal hasil iklan", "Biaya per klik", "Jumlah tayangan"]


@pytest.mark.parametrize(
    ("question", "message", "is_copy"),
    [
        (SUM, f"kak bantu dong: {SUM}", True),
        (SUM, "iklan 500rb hasilnya 1,5jt, roasnya brp", True),
        (SUM, "Iklan berbiaya Rp300.000 menghasilkan pendapatan Rp900.000. Berapa ROAS?", False),
        (SUM, "gimana cara ngitung roas dari pendapatan dan biaya iklan", False),
        (CLAIM, "bener ga sih milih target pasar berarti nolak pembeli dr kelompok lain?", True),
        (CLAIM, "gimana cara memilih target pasar dari kelompok pembeli", False),
        ("Mana saja tanda kejenuhan iklan?", "Mana saja tanda kejenuhan iklan?", True),
        ("Mana saja tanda kejenuhan iklan?", "apa saja tanda kejenuhan iklan", False),
        ("Apa itu ROAS?", "Apa itu ROAS?", False),
        ("Apa itu ROAS?", f"Apa itu ROAS? a. {CHOICES[2]} b. {CHOICES[0]} c. {CHOICES[1]}", True),
        ("![](grafik.png)", "Apa itu ROAS?", False),
        ("???", "Apa itu ROAS?", False),
    ],
)
def test_a_copied_question_is_told_from_an_ordinary_one(question, message, is_copy):
    assert is_copy_of(question_text(message), question, CHOICES) == is_copy


@quick
@given(st.text(max_size=60), st.text("0123456789.,rpjtk ", max_size=30))
def test_a_long_question_is_found_beside_any_text(words, figures):
    assert is_copy_of(question_text(f"{words}\n\n{figures} ? {CLAIM}"), CLAIM)
