"""Forgiveness overrides nothing that an author wrote, and changes no value."""

from dataclasses import replace

import pytest

from content.questions import Scoring
from courses.quizzes.marks import mark
from courses.quizzes.paper import PaperItem
from courses.quizzes.sheet import answer_warning
from tests.formats.quizzes.gift import only

pytestmark = pytest.mark.quick


def item(source, scoring=Scoring.GIFT, language="id"):
    return PaperItem(replace(only(source), scoring=scoring), language=language)


@pytest.mark.parametrize("scoring", [Scoring.PANDU, Scoring.GIFT])
@pytest.mark.parametrize(
    ("key", "shares"),
    [
        ("=di rumah =%0%dirumah", {"dirumah": 0, "Dirumah.": 0, "diru mah": 0, "DI  rumah.": 1}),
        ("=di rumah =%0%diru*", {"dirumah": 0}),
        ("=di rumah =%0%*", {"Dirumah.": 1, "di pasar": 0}),
        ("=dll. =%50%dll", {"dll": 0.5, "dll.": 1}),
        ("=Na =%0%NA", {"Na": 1, "NA": 0, "na": 0}),
        ("=%0%*bukan* =*roas*", {"BUKAN roas": 0, "si ROAS": 1, "pro asli": 0}),
        ("=* di *", {"ada di sini": 1, "tadinya": 0}),
        ("=10³", {"103": 0, "10³.": 1}),
        ("=x2", {"x²": 0, "x₂": 0, "ｘ２": 1}),
        ("=H₂O", {"H2O": 0, "h₂o": 1}),
        ("=1½", {"11⁄2": 0, "11/2": 0}),
        ("=1 1/2", {"11/2": 0, "1 1 / 2": 1}),
        ("=1,5", {"1, 5": 0, "1 ,5": 0, "15": 0}),
        ("=(1, 5) =1, 2, 3", {"(1,5)": 1, "1,2,3": 1}),
        ("=-5", {"−5": 1, "5": 0}),
    ],
)
def test_a_short_answer(key, shares, scoring):
    question = item(f"Soal? {{{key}}}", scoring)
    assert {typed: mark(question, [typed]) for typed in shares} == shares


@pytest.mark.parametrize("scoring", [Scoring.PANDU, Scoring.MOODLE])
@pytest.mark.parametrize(
    ("source", "right", "wrong"),
    [
        ("Berapa? {#300}", ["300 K", "300 m/s²", "300 km"], ["300k", "300 lusin", "30⁰", "300π"]),
        ("Berapa? {#300000}", ["300k", "300K", "Rp 300 K", "300 ribuan"], ["300 K"]),
        ("Berapa suhunya? {#300}", ["300K", "300 k", "300 °K"], ["300 ribu"]),
        ("Berapa juta? {#5}", ["5", "5 juta", "Rp5jt", "5000 ribu"], ["5 ribu", "5 miliar"]),
        ("Labanya Rp{#5} juta.", ["5 juta"], ["5 ribu"]),
        ("[markdown]Laba (dalam **Rp juta**)? {#5}", ["5 juta"], ["5 ribu"]),
        ("Sales, in millions? {#5}", ["5 million"], ["5 billions"]),
        ("Berapa juta? {#5000000}", ["5 juta"], ["5", "5 triliun"]),
        ("Berapa ribu? {#50000}", ["50 ribu"], ["50 juta"]),
        ("Dalam ribuan? {#1500}", ["1500", "1500 ribu", "1,5 juta"], ["1,5 ribu"]),
        ("Berapa CTR-nya? {#5}", ["5%"], ["500%"]),
        ("Berapa kali lipat? {#5}", ["5", "500%"], ["5%"]),
        ("Berapa peluangnya? {#1}", ["100%"], ["1%"]),
        ("Modal 2 juta. Berapa kali? {#5}", ["5 kali"], ["5 juta", "Rp5 M"]),
        ("Tabel dalam juta. Berapa rupiah? {#5000000}", ["5 juta"], ["5"]),
        ("Berapa? {#103}", ["103"], ["10³", "10₃", "103½", "--103", "103 setengah"]),
        ("Berapa? {#-5}", ["−5", "Rp -5"], ["5", "-Rp-5", "5-"]),
        ("Berapa persen? {#5}", ["5%", "5 persen"], ["500%"]),
        ("Diskon 10%. Berapa peluangnya? {#0.25}", ["25%", "1/4"], ["0,25%"]),
        ("Berapa? {#=%0%10:0 =10:2}", ["9", "12"], ["10", "13"]),
    ],
)
def test_a_number(source, right, wrong, scoring):
    question = item(source, scoring)
    assert [typed for typed in right + wrong if mark(question, [typed])] == right


@pytest.mark.parametrize(("language", "shares"), [("id", [1, 0.5]), ("en", [0.5, 1])])
def test_digits_have_one_reading_which_the_student_is_told(language, shares):
    question = item("Berapa? {#=1500 =%50%1.5}", language=language)
    assert [mark(question, [typed]) for typed in ("1.500", "1,500")] == shares
    assert "1500" in answer_warning(question, ["1.500"])
    assert not answer_warning(question, ["1500"])
