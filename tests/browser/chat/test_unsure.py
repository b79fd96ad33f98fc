from playwright.sync_api import expect

from tests.browser.accessibility import check
from tests.unsure import unsure

LABEL = "Related, but maybe not the answer"


def test_unsure_reply_claims_no_answer_and_offers_a_mentor(phone, mentor, settings):
    settings.PANDU_MODEL = ""
    phone.open()
    with unsure():
        phone.ask()
    phone.page.reload()

    expect(phone.newest).to_contain_text(LABEL)
    expect(phone.newest).not_to_contain_text("Quoted from the course")
    check(phone)
    phone.button("Ask a mentor").click()
    phone.button("Send to the mentor").click()
    expect(phone.newest.get_by_text("The mentor’s reply will appear here.")).to_be_visible()

    phone.ask("Apa itu CPC?")
    expect(phone.newest).to_contain_text("Quoted from the course")
    expect(phone.button("Ask a mentor")).to_have_count(0)
