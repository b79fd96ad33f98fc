from playwright.sync_api import expect

from courses.models import Booking
from courses.notices import publish_glossary
from tests.browser.accessibility import check
from tests.courses.mentoring.planning import make_slot
from tests.courses.quizzes.samples import add_quiz


def follow(tab, name):
    tab.page.get_by_role("link", name=name).first.click()


def test_a_student_finishes_a_module_and_books_a_slot(phone, student, course, cohort, mentor):
    ads, python = course.modules.all()
    python.prerequisites.add(ads)
    add_quiz(ads, closes_day=7)
    make_slot(cohort, mentor)
    page = phone.open("/").page
    check(phone)
    follow(phone, "Metrik iklan")
    for _lesson in ads.lessons.all():
        with page.expect_navigation():
            phone.button("Mark as finished and go on").click()
    phone.button("Start the quiz").click()
    page.get_by_label("CPC", exact=True).check()
    page.on("dialog", lambda dialog: dialog.accept())
    phone.button("Submit my answers").click()
    expect(page.get_by_role("heading", name="Passed", exact=True)).to_be_visible()

    assert student.module_progress.get(module=ads).finished_at
    phone.open("/courses/uji/")
    expect(page.get_by_role("link", name="Dictionary")).to_be_visible()
    check(phone)
    follow(phone, "Schedule")
    follow(phone, "Tanya & jawab")
    phone.button("Book a seat").click()
    expect(page.get_by_role("status")).to_have_text("Your seat is booked.")
    assert Booking.objects.held().get().student == student
    phone.open("/")
    expect(page.get_by_role("link", name="Tanya & jawab")).to_be_visible()


def test_a_mentor_announces_and_a_student_finds_it(visit, mentor, student, course, cohort):
    course.glossary.create(term="Churn", definition="Pelanggan yang berhenti.")
    publish_glossary(course)
    add_quiz(course.modules.first())
    staff = visit(mentor).open(cohort.get_absolute_url())
    expect(staff.page.get_by_role("row", name=student.name)).to_be_visible()
    check(staff)
    staff.open(f"/cohorts/{cohort.pk}/announcements/")
    staff.page.get_by_label("Title").fill("Tugas pekan ini")
    staff.page.get_by_label("Text").fill("Kumpulkan **portofolio** hari Jumat.")
    staff.button("Publish").click()
    check(staff)
    follow(staff, "Edit")
    check(staff)

    phone = visit(student).open("/courses/uji/announcements/")
    check(phone)
    check(phone.open("/courses/uji/lessons/@glossary/"))
    phone.open("/courses/uji/").page.get_by_role("searchbox").fill("portofolio")
    phone.page.keyboard.press("Enter")
    expect(phone.page.locator("mark")).to_have_text("portofolio")
    check(phone)
