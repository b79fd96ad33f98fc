"""Placeholders, and which template fits."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from assistant.answers import templates
from assistant.replies.html import render_reply
from budgets.fallbacks.placeholders import PLACEHOLDERS, example_of, fill, placeholder_errors
from budgets.fallbacks.selection import (
    Candidate,
    ChoiceReason,
    TemplateContext,
    choose,
    explain_skip,
)
from budgets.models import FallbackTemplate

SEARCH = "search_modules"
LATE = "Saya ketinggalan materi, harus bagaimana?"


def test_every_placeholder_has_a_value_in_a_turn():
    assert {name for name in vars(templates._Values) if name[0] != "_"} == set(PLACEHOLDERS)


@pytest.mark.parametrize(
    "written", ["{{student_name}}", "{{  Student_Name }}", "{{\xa0student\\_name\xa0}}"]
)
def test_a_placeholder_is_read_as_editors_save_it(written):
    assert placeholder_errors(written) == []
    assert fill(f"Halo {written}.", lambda name: "Contoh") == "Halo Contoh."


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        ("{{ studnet_name }}", "{{ studnet_name }} is not a placeholder. Did you mean {{ student_"),
        ("{{ nama siswa }}", "Did you mean {{ student_name }}?"),
        ("{{ student_name|upper }}", "Did you mean {{ student_name }}?"),
        ("{{ student_name.__class__ }}", "is not a placeholder"),
        ("{{ 7*7 }}", "These are: student_name, course_title"),
        ("{{}}", "is not a placeholder"),
        ("{% if evidence %}", "“{% if evidence %}” can’t be used"),
        ("{# catatan #}", "can’t be used"),
        ("Halo {evidence}", "two braces on each side, like {{ evidence }}"),
        ("Halo {{ evidence }", "two braces on each side, like {{ evidence }}"),
        ("Halo { evidence }}", "two braces"),
        ("Halo evidence }}", "two braces"),
        ("Halo {{ evidence\n}}", "two braces"),
    ],
)
def test_a_fault_is_named(text, fault):
    [found] = placeholder_errors(text)
    assert fault in found


def test_other_braces_are_text():
    text = '`{"a": {"b": 1}}`, f"{harga}", 50% dan \\{\\{ nama \\}\\}'
    assert placeholder_errors(text) == []
    assert fill(text, example_of) == text


@given(st.lists(st.sampled_from(["{", "}", "{{", "}}", "%", " ", "\n", "x", "evidence"])))
def test_text_without_faults_leaves_no_placeholder_behind(parts):
    text = "".join(parts)
    assert placeholder_errors(text) or "{{" not in fill(text, example_of)


def test_only_used_values_are_asked_for_once_and_none_is_filled_in_again():
    asked = []
    text = fill(
        "{{ student_name }} {{ student_name }}", lambda n: asked.append(n) or "{{evidence}}"
    )
    assert (text, asked) == ("{{evidence}} {{evidence}}", ["student_name"])


def test_a_list_gets_lines_of_its_own_and_stays_inside_a_quotation():
    def html(text):
        return render_reply(fill(text, lambda name: "- a\n- b"), {}).replace("\n", "")

    listed = "<ul><li>a</li><li>b</li></ul>"
    assert html("Ini: {{ tool_result }}. Ya.") == f"<p>Ini:</p>{listed}<p>Ya.</p>"
    assert html("{{ tool_result }}\nYa.") == f"{listed}<p>Ya.</p>"
    assert html("> {{ tool_result }}\n\nYa.") == f"<blockquote>{listed}</blockquote><p>Ya.</p>"


def candidate(course=1, module=None, tool=SEARCH, **fields):
    row = FallbackTemplate(course_id=course, module_id=module, tool=tool, **fields)
    return Candidate(row, row)


def situation(question=LATE, language="id", troubled=(SEARCH,), module=None):
    return TemplateContext(question, language, "id", troubled, lambda: module)


def chosen(candidates, **facts):
    verdict = choose(candidates, situation(**facts))
    return verdict and verdict.candidate


def test_the_narrowest_scope_wins_even_over_a_sample():
    site, course, module = candidate(None, questions=LATE), candidate(), candidate(module=7)
    assert chosen([site, course, module], module=7) is module
    assert chosen([site, course, module], module=8) is course
    assert chosen([site, module]) is site


def test_in_one_scope_a_sample_comes_before_a_tool():
    general, sampled = candidate(), candidate(tool="my_progress", questions=f"Lain?\n{LATE}")
    assert chosen([general, sampled]) is sampled
    assert chosen([general, sampled], question="Apa itu ROAS?") is general


def test_one_without_samples_needs_its_own_tool_in_trouble():
    search, schedule = candidate(), candidate(tool="mentoring_schedule")
    assert chosen([search, schedule], troubled=()) is None
    assert chosen([search], troubled=["mentoring_schedule"]) is None
    assert chosen([search, schedule], troubled=[SEARCH, "mentoring_schedule"]) is schedule


def test_the_language_of_the_question_is_preferred():
    either, indonesian, english = (candidate(language=each) for each in ("", "id", "en"))
    assert chosen([either, english, indonesian]) is indonesian
    assert chosen([either, indonesian, english], language="en") is english
    assert chosen([indonesian, either], language="en") is either
    assert chosen([indonesian], language="en") is indonesian
    assert chosen([english]) is None


@pytest.mark.parametrize(
    ("question", "fits"),
    [
        ("kak kpn kuis modul 3 ditutup ya", True),
        ("Kapan kuis modul 4 ditutup?", False),
        ("Kapan kuis modul 3 tidak ditutup?", False),
        ("Apa itu ROAS?", False),
    ],
)
def test_samples_agree_on_numbers_and_negation_whatever_went_wrong(question, fits):
    sampled = candidate(questions="Kapan kuis modul 3 ditutup?")
    for troubled in [(), (SEARCH,)]:
        assert bool(chosen([sampled], question=question, troubled=troubled)) is fits


def test_the_module_is_worked_out_only_if_a_template_depends_on_it():
    unknowable = TemplateContext(LATE, "id", "id", [SEARCH], lambda: 1 / 0)
    assert choose([candidate(), candidate(module=7, tool="my_progress")], unknowable)


def test_each_loser_has_its_reason():
    now, winner = situation(), candidate(questions=LATE, language="id")
    losers = {
        ChoiceReason.WIDER: candidate(None, questions=LATE),
        ChoiceReason.GENERAL: candidate(),
        ChoiceReason.SECOND: candidate(questions=LATE, language="id"),
        ChoiceReason.UNLIKE: candidate(questions="Apa itu ROAS?"),
        ChoiceReason.UNTROUBLED: candidate(tool="my_progress"),
        ChoiceReason.OTHER_MODULE: candidate(module=7),
        ChoiceReason.OTHER_LANGUAGE: candidate(language="en"),
        ChoiceReason.WORSE_LANGUAGE: candidate(language="en", questions=LATE),
    }
    verdict = choose([winner, *losers.values()], now)
    assert (verdict.candidate, verdict.sample) == (winner, LATE)
    assert [explain_skip(each, verdict, now).why for each in losers.values()] == list(losers)
