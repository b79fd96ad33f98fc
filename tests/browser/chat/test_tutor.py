import re

from playwright.sync_api import expect

from assistant.models import CourseVoice
from courses.quizzes import attempts
from tests.browser.accessibility import check
from tests.browser.tab import METRICS
from tests.courses.quizzes.samples import add_quiz


def test_a_starter_and_a_selected_text_begin_a_question(phone, course, settings):
    settings.PANDU_MODEL = ""
    CourseVoice.objects.create(course=course, published={"starters": "Apa itu CPC?"})
    page = phone.open_chat().page
    check(phone)
    phone.button("Apa itu CPC?").click()
    expect(phone.answer).to_contain_text("setiap klik")

    phone.open(METRICS)
    expect(phone.button("Ask about the selected text")).to_be_hidden()
    page.get_by_text("ROAS dihitung dengan membagi").select_text()
    phone.button("Ask about the selected text").click()
    expect(phone.box).to_have_value(re.compile(r"> ROAS dihitung.*\n\nWhat does this mean\?"))
    phone.button("Send").click()
    expect(phone.answer).to_contain_text("ROAS adalah")


def test_a_wrong_answer_leads_to_the_chat(phone, student, course, settings):
    settings.PANDU_MODEL = ""
    attempt = attempts.start_attempt(
        student, add_quiz(course.modules.first(), shuffles_choices=False, attempt_limit=1)
    )
    attempts.record_responses(attempt.pk, {"1": ["1"]}, finish=True)

    phone.open(attempt.get_absolute_url()).page.get_by_role("link", name="Help me").click()
    expect(phone.box).to_have_value("Why was my answer to question 1 of Kuis iklan wrong?")
    phone.button("Send").click()

    expect(phone.answer).to_contain_text("The right answer: CPC")
    expect(phone.answer).to_contain_text("setiap klik")
