"""A browser tab, driven as a student would drive it."""

from playwright.sync_api import expect

PHONE = {"viewport": {"width": 360, "height": 740}, "is_mobile": True, "has_touch": True}
DESKTOP = {"viewport": {"width": 1280, "height": 800}}

CHAT = "/courses/uji/chat/"
METRICS = "/courses/uji/lessons/01-iklan/01-metrik/"
FUNNEL = "/courses/uji/lessons/01-iklan/02-funnel/"

QUESTION = "Apa itu ROAS?"
OPENING = "ROAS adalah pendapatan dari iklan dibandingkan dengan biayanya [1].\n\n"
ENDING = "Itu saja intinya!"


class Tab:
    def __init__(self, page):
        self.page = page
        self.box = page.get_by_role("textbox", name="Your question")
        self.turns = page.locator(".turn:not(.unsent)")
        self.unsent = page.locator(".turn.unsent")
        self.newest = self.turns.last
        self.answer = self.newest.locator(".prose")
        self.notice = page.get_by_role("alert")
        self.transcript = page.get_by_role("region", name="Messages")

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def open(self, path=CHAT):
        self.page.goto(path)
        return self

    def open_chat(self, path=CHAT):
        self.open(path)
        if self.button("Ask Pandu").is_visible():
            self.button("Ask Pandu").click()
        return self

    def another(self):
        return Tab(self.page.context.new_page())

    def send(self, message=QUESTION):
        self.box.fill(message)
        self.button("Send").click()

    def ask(self, message=QUESTION):
        self.send(message)
        expect(self.newest.locator(".question")).to_contain_text(message)
        self.expect_status("done")

    def expect_status(self, status):
        expect(self.newest).to_have_attribute("data-status", status)

    def stored(self):
        return self.page.evaluate("JSON.stringify(localStorage)")
