from contextlib import suppress
from decimal import Decimal
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from content.markup.document import Document
from text.sums.arithmetic import Amount, BadSum, parse_expression, read_amount, states_result
from text.sums.choice import choose_formula
from text.sums.formulas import formulas_in
from text.terms import language_of


def calculate(text):
    parsed = parse_expression(text)
    return parsed.working([read_amount(number, "") for number in parsed.operands], "id")


@pytest.mark.parametrize(
    ("text", "ending"),
    [
        ("1,8jt / 500rb", "1.800.000 ÷ 500.000 = 3,6"),
        ("Rp1.800.000 : Rp 500.000", "= 3,6"),
        ("0.1 + 0.2", "= 0,3"),
        ("1 / 3 * 3", "= 1"),
        ("2 / 3", "≈ 0,6667"),
        ("250rb x (1 - 15%)", "= 212.500"),
        ("-2^2 + sqrt(16)", "= 0"),
        ("10jt * 1,01**12", "≈ 11.268.250,3"),
        ("99999999999999999999 * 1000000001", "= 100.000.000.099.999.999.998.999.999.999"),
    ],
)
def test_a_sum_is_exact(text, ending):
    assert calculate(text).endswith(ending)


@pytest.mark.parametrize(
    "text",
    [
        *("", "1 +", "()", "2(3)", "sqrt", "sqrt()", "sqrt(*2)", "1 // 2", "10 % 3", "5m * 2"),
        *("1/0", "0^-1", "sqrt(-1)", "9^9^9", "10^999", "1.075^5", "200 - 15%", "abs(1)"),
        *("__import__('os')", "(" * 13 + "1" + ")" * 13, "1+" * 200 + "1"),
    ],
)
def test_what_is_no_sum_or_too_large_is_refused(text):
    with pytest.raises(BadSum):
        calculate(text)


@given(st.text("0123456789.,+-*/^()% rbjtxe", max_size=30))
def test_any_text_gives_a_working_or_a_reason(text):
    with suppress(BadSum):
        assert any(sign in calculate(text) for sign in "=≈")


@given(st.integers(0, 10**9), st.integers(0, 10**9), st.integers(1, 10**6))
def test_it_agrees_with_fractions(a, b, c):
    amounts = [Amount(Decimal(n)) for n in (a, b, c)]
    result = parse_expression("(a - b) / c").working(amounts, "en").split()[-1]
    assert abs(Fraction(result.replace(",", "")) - Fraction(a - b, c)) <= Fraction(1, 200)


def test_a_result_is_recognised_as_a_model_writes_it():
    assert all(states_result(text, "x = 3,6") for text in ("3.6x", "360%"))
    assert states_result("sekitar 1,23 juta", "x = 1.234.567")
    assert not states_result("hasilnya 4,2", "x = 3,6")


@pytest.mark.parametrize(
    "statement",
    [
        "Rumus CPC adalah `biaya iklan ÷ jumlah klik`.",
        "CPC (cost per click) adalah harga satu klik, yaitu biaya dibagi jumlah klik.",
        "CPC dihitung dengan membagi biaya dengan klik.",
        "CPC is the total cost divided by the number of clicks.",
        "The formula for CPC: spend / clicks",
        "cpc = total_cost / df['clicks']",
        "$$\n\\text{CPC} = \\frac{\\text{biaya}}{\\text{jumlah klik}}\n$$",
        r"Ingat bahwa $CPC = \dfrac{biaya}{klik}$.",
        "| Metrik | Arti | Rumus |\n|-|-|-|\n| CPC | harga satu klik | Biaya/Klik |",
    ],
)
def test_a_formula_is_read_however_it_is_written(statement):
    [piece] = Document(statement).sections[0].pieces
    found = formulas_in(piece.text, is_row=piece.kind == "row")
    choice = choose_formula("40 klik, abis 500rb, cpc nya brp", "id", [(f, []) for f in found])
    assert choice.working.endswith("500.000 ÷ 40 = 12.500")


LESSON = """Rumus ROAS adalah `pendapatan dari iklan ÷ biaya iklan`.
Rumus ROAS impas adalah `1 ÷ persentase margin`, dengan margin ditulis sebagai desimal.
CTR adalah jumlah klik dibagi jumlah tayangan, dikali 100%.
CPC = biaya iklan / jumlah klik
CPA = biaya iklan / jumlah konversi
Rumus titik impas dalam unit adalah `biaya tetap ÷ margin per unit`.
ROI is revenue minus cost, divided by cost.
Markup adalah harga dikurangi biaya dibagi biaya.
Omzet adalah penjualan sebelum dikurangi biaya.
Laba = pendapatan - pajak
BMI = berat / tinggi^2
Precision = tp / (tp + fp) = 22 / (22 + 4)"""


def result_of(message):
    formulas = [(formula, []) for formula in formulas_in(LESSON)]
    choice = choose_formula(message, language_of(message, "id"), formulas)
    return choice.working.split()[-1] if choice and choice.working else None


@pytest.mark.parametrize(
    ("message", "result"),
    [
        ("abis 500rb buat iklan dapet omzet 1,8jt roasnya brp", "3,6"),
        ("omzet Rp1.800.000, biaya iklan Rp500.000. Berapa ROAS saya?", "3,6"),
        ("I spent $200 and made $900, what's my ROAS?", "4.5"),
        ("hitungin ctr: 15000 tayangan 180 klik", "1,2%"),
        ("tayangan 20rb klik 250 ctr nya berapa persen", "1,25%"),
        ("margin 25%, roas impas berapa", "4"),
        ("biaya tetap 5 juta untung per pcs 10rb, titik impasku berapa", "500"),
        ("revenue 2600, cost 2000, what is the ROI", "0.3"),
        ("abis 500rb rupiah, 40 klik, cpc berapa rupiah? bingung nih", "12.500"),
        ("tp 30 fp 10 precision berapa", "0,75"),
    ],
)
def test_figures_that_fit_are_worked_out(message, result):
    assert result_of(message) == result


@pytest.mark.parametrize(
    "message",
    [
        "500rb sama 1,8jt roasnya brp",
        "abis 500rb, roas brp",
        "abis 500rb omzet 1,8jt ongkir 100rb roas brp",
        "biaya produksi 500rb omzet 1,8jt roas brp",
        "abis 500rb untung 1,8jt roas brp",
        "abis 50rb per hari, omzet 1,8jt, roas brp",
        "abis $50 omzet 1,8jt roas brp",
        "abis 500 omzet 1,8jt roas brp",
        "abis 500-600rb omzet 1,8jt roas brp",
        "5 iklan omzet 2jt roas brp",
        "roas 4 biaya 500rb omzet berapa",
        "abis 500rb omzet 1,8jt roas impas brp",
        "abis 500rb, 0 klik, cpc brp",
        "biaya per klik 500, 20 klik, cpc brp",
        "klik 20000 tayangan 250 ctr brp",
        "biaya 100rb pembelian 500rb cpa brp",
        "biaya tetap 5jt margin 40% titik impas brp",
        "biaya tetap 5jt, 2000 unit, titik impas brp",
        "harga 20rb biaya 12rb markup brp",
        "abis 500rb dapet 2000 orang, roas brp",
        "budget 1jt, omzet 3jt, tapi kepake cuma separuh, roas brp",
        "kemarin abis 500rb, bulan ini omzet 2jt, roas brp",
        "penjualan 10jt biaya 6jt omzet berapa",
        "pendapatan 10jt pajak 11 laba berapa",
        "biaya tetap 3jt margin 15rb titik impas berapa rupiah",
        "untung 25%, roas impas berapa",
        "abis 500rb omzet 1,8jt roas brp, tapi separuhnya retur",
        "abis 500rb omzet 1,8jt roas brp? omzetnya bukan dari iklan sih",
        "berat 60 tinggi 165 bmi brp",
    ],
)
def test_any_doubt_gives_no_figure(message):
    assert result_of(message) is None


@pytest.mark.parametrize(
    ("message", "name"),
    [
        ("abis 50rb per hari, omzet 1,8jt, roas brp", "ROAS"),
        ("cpc 900, abis 500rb sehari, ctr nya berapa", "CTR"),
        ("roas 4 biaya 500rb omzet berapa", None),
        ("cpc 900 ctr 2%, bagus ga?", None),
        ("cpc iklan kemarin naik jadi 900, modal 2jt cukup buat berapa hari", None),
    ],
)
def test_a_formula_without_a_figure_is_one_that_was_asked_for(message, name):
    formulas = list(formulas_in(LESSON))
    choice = choose_formula(message, "id", [(formula, []) for formula in formulas])
    assert (choice and formulas[choice.index].name) == name
