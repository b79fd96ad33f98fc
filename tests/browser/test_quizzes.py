from datetime import timedelta
from unittest.mock import patch

import pytest
from django.utils import timezone
from playwright.sync_api import expect

from courses.models import Attempt, Extension
from courses.quizzes import sheet
from tests.browser.accessibility import check
from tests.browser.tab import DESKTOP
from tests.courses.quizzes.samples import EVERY_KIND, SHORT, SINGLE, Taker, add_quiz


@pytest.fixture
def ads(course):
    return course.modules.get(key="01-iklan")


def begin(tab, quiz):
    tab.open(quiz.get_absolute_url()).button("Start the quiz").click()
    tab.page.wait_for_url("**/attempts/*/")
    return tab.page


def test_a_student_takes_a_quiz_on_a_phone(phone, ads):
    add_quiz(ads, EVERY_KIND, time_limit=10, closes_day=7)
    page = phone.open("/courses/uji/").page
    page.get_by_role("link", name="Kuis iklan").last.click()
    expect(phone.button("Start the quiz")).to_be_visible()
    check(phone)
    phone.button("Start the quiz").click()

    for choice in ("CPM", "Awareness", "Konversi", "False"):
        page.get_by_label(choice, exact=True).check()
    page.get_by_label("list", exact=True).select_option(label="Urut")
    page.get_by_label("as a number").fill("banyak")
    page.get_by_label("as a number").press("Enter")
    expect(page.get_by_text("not read as a number")).to_be_visible()
    check(phone)
    page.get_by_label("as a number").fill("Rp 1.500.000")
    page.get_by_label("Your answer", exact=True).fill("Call to action")
    expect(page.get_by_text("All saved")).to_be_visible()
    page.reload()
    expect(page.get_by_text("Answered 5/6")).to_be_visible()
    expect(page.get_by_role("timer")).to_contain_text("9:")

    asked = []
    page.on("dialog", lambda dialog: (asked.append(dialog.message), dialog.accept()))
    phone.button("Submit my answers").click()

    expect(page.get_by_role("heading", name="Passed", exact=True)).to_be_visible()
    check(phone)
    phone.button("Keep my score and see the answers").click()
    expect(page.get_by_text("Itu per seribu.")).to_be_visible()
    assert asked == ["Not fully answered: question 6. Submit anyway?"]
    assert (Attempt.objects.get().score, phone.stored()) == (75, "{}")
    check(phone)


def test_an_answer_given_without_signal_survives_a_reload(phone, ads):
    page = begin(phone, add_quiz(ads, [SHORT], time_limit=10))
    page.route("**/answers/", lambda route: route.abort())
    page.on("dialog", lambda dialog: dialog.accept())

    page.get_by_label("Your answer").fill("call to action")
    phone.button("Submit my answers").click()
    expect(page.get_by_text("No connection")).to_be_visible()
    # The page tries once more as it closes, and by then Playwright may have stopped intercepting.
    with patch.object(sheet, "changed_responses", side_effect=sheet.BadResponse):
        page.reload()
        expect(page.get_by_label("Your answer")).to_have_value("call to action")
        assert Attempt.objects.get().responses == {}

    page.unroute("**/answers/")
    page.evaluate("dispatchEvent(new Event('online'))")
    expect(page.get_by_text("All saved")).to_be_visible()
    assert Attempt.objects.get().responses == {"1": ["call to action"]}


def test_a_submission_that_meets_no_answer_goes_through_by_itself(phone, ads):
    page = begin(phone, add_quiz(ads, [SHORT], time_limit=10))
    page.route("**/answers/", lambda route: route.abort("timedout"))
    page.on("dialog", lambda dialog: dialog.accept())
    page.get_by_label("Your answer").fill("call to action")
    phone.button("Submit my answers").click()
    expect(page.get_by_text("No connection")).to_be_visible()

    with page.expect_navigation():
        page.unroute("**/answers/")

    attempt = Attempt.objects.get()
    assert (attempt.responses, bool(attempt.finished_at)) == ({"1": ["call to action"]}, True)


def test_the_page_submits_only_when_the_server_says_that_time_is_up(phone, student, ads):
    quiz = add_quiz(ads, time_limit=10)
    phone.page.clock.install()
    page = begin(phone, quiz)
    with page.expect_response("**/answers/"):
        page.get_by_label("CPC").check()

    Extension.objects.create(user=student, quiz=quiz, minutes=20)
    page.clock.fast_forward("11:00")
    expect(page.get_by_role("timer")).to_contain_text("29:")

    Attempt.objects.update(started_at=timezone.now() - timedelta(minutes=30))
    page.clock.fast_forward("31:00")
    expect(page.get_by_text("Time ran out")).to_be_visible()
    assert Attempt.objects.get().score == 100


def test_a_quiz_works_without_scripts(visit, student, ads):
    tab = visit(student, java_script_enabled=False)
    page = begin(tab, add_quiz(ads, [SINGLE, SHORT]))

    page.get_by_label("CPC").check()
    page.get_by_label("Your answer").fill("call to action")
    page.get_by_label("Your answer").press("Enter")
    expect(page.get_by_text("Your answers are saved.")).to_be_visible()
    tab.button("Submit my answers").click()

    expect(page.get_by_role("heading", name="Passed", exact=True)).to_be_visible()


def test_a_mentor_gives_another_attempt(visit, student, mentor, cohort, ads):
    Taker(student).take(add_quiz(ads, attempt_limit=1, time_limit=5, closes_day=7), "CPM")
    tab = visit(mentor).open(cohort.get_absolute_url())

    tab.page.get_by_role("link", name="Kuis iklan").click()
    expect(tab.page.get_by_text("1 attempt")).to_be_visible()
    check(tab)
    tab.page.get_by_role("link", name=student.name).click()
    tab.page.get_by_label("Extra attempts").fill("1")
    tab.button("Save").click()

    expect(tab.page.get_by_text("It applies to this student")).to_be_visible()
    check(tab)
    assert Extension.objects.get().attempts == 1


def test_an_editor_writes_and_publishes_a_quiz_and_a_student_sees_it(visit, editor, phone, ads):
    desk = visit(editor, DESKTOP).open("/admin/courses/quiz/add/")
    page = desk.page
    page.locator("#id_title").fill("Kuis baru")
    page.locator("#id_module").select_option(str(ads.pk))
    desk.button("Save").click()

    page.locator("#id_text").fill("Apa itu **CPC**?")
    rows = page.locator("answer-rows li")
    rows.nth(0).get_by_role("textbox", name="Choice").fill("Biaya per tayang")
    desk.button("Add an answer").click()
    rows.nth(4).get_by_role("textbox", name="Choice").fill("Biaya per klik")
    rows.nth(4).get_by_role("combobox").select_option(label="Correct")
    check(desk)
    desk.button("Save and add another").click()
    expect(page.locator("#id_text")).to_be_empty()
    page.get_by_label("True or false").check()
    page.locator("#id_text").fill("ROAS 4 berarti rugi.")
    page.get_by_label("False", exact=True).check()
    desk.button("Save").click()

    expect(page.get_by_text("This is a draft")).to_be_visible()
    check(desk)
    expect(phone.open("/courses/uji/").page.get_by_text("Kuis baru")).to_have_count(0)
    page.get_by_label("Publish: students see this quiz").check()
    desk.button("Save").click()
    page.wait_for_url("**/admin/courses/quiz/")

    phone.open("/courses/uji/").page.get_by_role("link", name="Kuis baru").click()
    phone.button("Start the quiz").click()
    phone.page.get_by_label("Biaya per klik").check()
    phone.page.get_by_label("False").check()
    phone.page.on("dialog", lambda dialog: dialog.accept())
    phone.button("Submit my answers").click()
    expect(phone.page.get_by_role("heading", name="Passed", exact=True)).to_be_visible()
