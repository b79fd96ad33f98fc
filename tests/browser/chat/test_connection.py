"""A reload, a lost signal or a second tab loses nothing and duplicates nothing."""

from threading import Event

from playwright.sync_api import expect

from memory.models import Conversation, Turn
from tests.browser.tab import ENDING, FUNNEL, METRICS, OPENING, QUESTION

BLOCK_STORAGE = """Object.defineProperty(window, "localStorage", {
    get() { throw new DOMException("blocked", "SecurityError") },
})"""


def expect_one_turn(tab):
    tab.expect_status("done")
    expect(tab.page.locator(".turn")).to_have_count(1)
    assert (Conversation.objects.count(), Turn.objects.count()) == (1, 1)


def test_reload_in_mid_reply_picks_the_reply_up(phone, provider):
    provider.says(OPENING, rest := Event(), ENDING)
    phone.open_chat(METRICS).send()
    expect(phone.answer).to_contain_text("ROAS adalah")

    phone.page.reload()
    expect(phone.button("Stop")).to_be_visible()
    rest.set()
    expect(phone.answer).to_have_text(OPENING + ENDING, use_inner_text=True)
    expect_one_turn(phone)
    assert len(provider.requests) == 1


def test_message_sent_offline_goes_once_when_the_signal_returns(phone):
    phone.open_chat().page.context.set_offline(True)
    phone.send("halo")
    expect(phone.unsent).to_contain_text("Not sent yet")

    phone.page.context.set_offline(False)
    expect_one_turn(phone)
    assert "halo" not in phone.stored()


def test_unsent_message_survives_a_reload(phone):
    phone.open_chat().page.route("**/api/**", lambda route: route.abort())
    phone.send("halo")
    phone.page.reload()
    expect(phone.unsent).to_contain_text("halo")

    phone.page.unroute("**/api/**")
    expect_one_turn(phone)


def test_message_whose_response_was_lost_is_not_a_second_turn(phone, provider):
    def lose_response(route):
        route.fetch()
        route.abort()

    provider.says(OPENING)
    phone.open_chat().page.route("**/turns/", lose_response, times=1)
    phone.send()

    expect_one_turn(phone)
    assert len(provider.requests) == 1


def test_gateway_error_page_is_waited_out_and_never_shown(phone):
    page = phone.open_chat().page
    page.route("**/turns/", lambda route: route.fulfill(status=502, body="Bad Gateway"), times=1)
    phone.send("halo")

    expect_one_turn(phone)
    expect(page.locator("body")).not_to_contain_text("Bad Gateway")


def test_unsent_message_can_be_taken_back(phone):
    phone.open_chat().page.context.set_offline(True)
    phone.send("halo")
    phone.button("Edit the message").click()
    expect(phone.box).to_have_value("halo")

    phone.page.context.set_offline(False)
    phone.ask("terima kasih")
    expect_one_turn(phone)


def test_silent_stream_is_replaced(phone, provider):
    provider.says(OPENING, rest := Event(), ENDING)
    phone.page.clock.install()
    phone.open_chat().send()
    expect(phone.answer).to_contain_text("ROAS adalah")

    with phone.page.expect_request(f"**/turns/{Turn.objects.get().pk}/"):
        phone.page.clock.fast_forward(30_000)
    rest.set()
    expect(phone.answer).to_have_text(OPENING + ENDING, use_inner_text=True)
    expect_one_turn(phone)


def test_draft_survives_a_reload_and_a_change_of_page(phone):
    phone.open_chat(METRICS).box.fill(QUESTION)
    phone.page.reload()
    expect(phone.box).to_have_value(QUESTION)
    expect(phone.open_chat(FUNNEL).box).to_have_value(QUESTION)


def test_two_tabs_show_one_conversation(desktop, provider):
    provider.says(OPENING, rest := Event(), ENDING)
    desktop.open_chat().ask("halo")
    other = desktop.another().open_chat(METRICS)

    desktop.send()
    expect(other.answer).to_contain_text("ROAS adalah")
    rest.set()
    for tab in (desktop, other):
        tab.expect_status("done")
        expect(tab.page.locator(".turn")).to_have_count(2)
        expect(tab.box).to_have_value("")


def test_two_tabs_coming_online_send_one_message(desktop):
    desktop.open_chat().page.context.route("**/api/**", lambda route: route.abort())
    desktop.send("halo")
    other = desktop.another().open_chat()
    expect(other.unsent).to_contain_text("Not sent yet")

    desktop.page.context.unroute("**/api/**")
    expect_one_turn(desktop)
    expect_one_turn(other)


def test_chat_works_with_storage_blocked(phone):
    phone.page.add_init_script(BLOCK_STORAGE)
    phone.open_chat().page.context.set_offline(True)
    phone.send("halo")
    expect(phone.unsent).to_contain_text("Not sent yet")

    phone.page.context.set_offline(False)
    expect_one_turn(phone)


def test_signing_out_clears_what_was_typed(phone):
    phone.open_chat().page.route("**/api/**", lambda route: route.abort())
    phone.send("belum terkirim")
    phone.box.fill("masih diketik")

    phone.page.locator(".menu summary").click()
    phone.button("Sign out").click()
    expect(phone.button("Sign in")).to_be_visible()
    assert phone.stored() == "{}"


def test_draft_is_not_shown_to_the_next_person_on_the_device(visit, phone, classmate):
    phone.open_chat().box.fill("rahasia")
    phone.page.context.add_cookies(visit(classmate).page.context.cookies())

    expect(phone.open_chat().box).to_have_value("")
