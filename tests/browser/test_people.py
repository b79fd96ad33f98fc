from playwright.sync_api import expect

from courses.models import JoinLink, Role, User
from courses.people.enrolments import enrol
from tests.browser.accessibility import check
from tests.courses.people.conftest import NEW_PASSWORD, link_in
from tests.smtp import text_of


def choose_password(tab, button, password=NEW_PASSWORD):
    tab.page.get_by_label("Choose a password").fill(password)
    tab.page.get_by_label("Type it again").fill(password)
    tab.button(button).click()


def test_joining_by_link_and_accepting_an_invitation(visit, course, cohort, inbox):
    link = JoinLink.objects.create(cohort=cohort, seats=1)
    tab = visit(None).open(link.path)
    tab.page.get_by_label("Full name").fill("Contoh Satu")
    tab.page.get_by_label("E-mail address").fill("one@example.com")
    choose_password(tab, "Join the course", "12345678")
    expect(tab.page.get_by_text("too common")).to_be_visible()
    check(tab)
    choose_password(tab, "Join the course")
    expect(tab.page.get_by_text("You have joined the course")).to_be_visible()

    tab = visit(None).open(link.path)
    expect(tab.page.get_by_text("All the seats")).to_be_visible()
    check(tab)

    enrol("two@example.com", "Contoh Dua", course, Role.STUDENT, None)
    check(tab.open(link_in(text_of(inbox.take()[-1]))))
    choose_password(tab, "Save and sign in")
    expect(tab.page.get_by_role("link", name=course.title).first).to_be_visible()
    assert User.objects.filter(enrolments__cohort=cohort, last_login__isnull=False).count() == 2
