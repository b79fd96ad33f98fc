from contextlib import contextmanager

from playwright.sync_api import expect

from courses.models import Certificate, JoinLink, Submission, User
from tests.browser.accessibility import check
from tests.browser.tab import DESKTOP
from tests.browser.test_people import choose_password
from tests.courses.assignments.samples import PDF, make_assignment
from tests.courses.certificates.earning import read_all, switch_on
from tests.courses.folders import picture

ANSWER = "Anggaran 50 ribu sehari, untuk ibu muda di Bandung."
SCRIPT = "**/js/assignment/work.*"


def attach(page, folder, files):
    for name, content in files.items():
        (folder / name).write_bytes(content)
    page.get_by_label("Photos and documents").set_input_files([folder / name for name in files])


def mark(tab, cohort, level, remark, asks_retry):
    page = tab.open(f"/cohorts/{cohort.pk}/marking/").page
    page.get_by_role("link", name="Contoh Satu").click()
    page.get_by_label(level).check()
    page.get_by_label("Satu kelompok").check()
    page.get_by_label("Remark").first.fill(remark)
    page.get_by_label("Ask for another try").set_checked(asks_retry)
    tab.button("Save and release").click()
    expect(page.locator(".message.success")).to_be_visible()


def test_a_student_joins_hands_in_tries_again_and_gets_a_certificate(
    visit, course, cohort, mentor, tmp_path
):
    switch_on(course)
    assignment = make_assignment(course, due_day=14)
    phone, desk = (
        visit(None).open(JoinLink.objects.create(cohort=cohort).path),
        visit(mentor, DESKTOP),
    )
    page = phone.page
    page.on("dialog", lambda dialog: dialog.accept())
    page.get_by_label("Full name").fill("Contoh Satu")
    page.get_by_label("E-mail address").fill("one@example.com")
    choose_password(phone, "Join the course")
    expect(page.get_by_text("You have joined the course")).to_be_visible()
    read_all(User.objects.get(email="one@example.com"), course)
    phone.open(course.get_absolute_url())
    page.get_by_role("link", name="Your certificate").click()
    page.get_by_role("link", name=assignment.title).click()
    answer, saving = page.get_by_label("Your answer"), page.locator("#work [data-part=state]")
    status, files = page.locator("dd[data-state]"), page.locator("#work [data-part=files] li")

    # The signal drops, and the page is reloaded before it is back.
    page.route("**/work/", lambda route: route.abort())
    answer.fill(ANSWER)
    refused = {"a.exe": b"MZ", "besar.pdf": PDF + bytes(15 * 2**20)}
    attach(page, tmp_path, {"foto.png": picture((60, 40)), **refused})
    expect(page.locator("#work [data-part=refused] p")).to_have_count(2)
    phone.button("Hand in").click()
    expect(saving).to_have_attribute("data-state", "offline")
    page.reload()
    expect(answer).to_have_value(ANSWER)
    assert not Submission.objects.exists()
    page.unroute("**/work/")
    attach(page, tmp_path, {"rencana.pdf": PDF})
    expect(files).to_have_count(2)
    check(phone)
    phone.button("Hand in").click()
    expect(status).to_have_attribute("data-state", "waiting")
    first = Submission.objects.get()
    expect(page.get_by_text(first.receipt)).to_be_visible()
    assert first.text == ANSWER
    assert ANSWER not in phone.stored()

    mark(desk, cohort, "Ditebak", "Hitung dari CPA.", asks_retry=True)
    phone.open("/notifications/")
    page.get_by_role("link", name=assignment.title).click()
    expect(page.get_by_text("Hitung dari CPA.")).to_be_visible()
    expect(answer).to_have_value(ANSWER)
    phone.button("Remove rencana.pdf").click()
    expect(files).to_have_count(1)
    answer.fill("CPA 25 ribu kali dua pembeli: 50 ribu sehari.")
    phone.button("Hand in").click()
    expect(status).to_have_attribute("data-state", "waiting")
    assert not Certificate.objects.exists()

    mark(desk, cohort, "Dihitung dari target CPA", "Tepat.", asks_retry=False)
    page.reload()
    expect(status).to_have_attribute("data-state", "passed")
    assert [work.files.count() for work in Submission.objects.all()] == [2, 1]
    check(desk.open(f"/submissions/{first.pk}/"))

    phone.open(course.get_absolute_url())
    page.get_by_role("link", name="Your certificate").click()
    expect(page.get_by_role("link", name="Add it to LinkedIn")).to_be_visible()
    visitor = visit(None).open(page.url).page
    expect(visitor.locator("#valid")).to_be_visible()
    expect(visitor.locator(".holder")).to_have_text("Contoh Satu")
    expect(visitor.get_by_text(Certificate.objects.get().number)).to_be_visible()
    address = visitor.get_by_role("link", name="Download the PDF").get_attribute("href")
    assert visitor.request.get(address).body().startswith(b"%PDF")


@contextmanager
def before_the_script(page, assignment):
    held = []
    page.route(SCRIPT, lambda route: held.append(route), times=1)
    with page.expect_request(SCRIPT):
        page.goto(assignment.get_absolute_url(), wait_until="commit")
    yield
    held[0].continue_()


def test_work_done_before_the_script_arrives_is_saved(phone, course, tmp_path):
    page = phone.page
    with before_the_script(page, make_assignment(course)):
        page.locator("#id_text").fill(ANSWER)
        attach(page, tmp_path, {"rencana.pdf": PDF})

    expect(page.locator("#work [data-part=files] li")).to_have_count(1)
    assert (Submission.objects.get().text, Submission.objects.get().files.count()) == (ANSWER, 1)


def test_early_typing_is_added_to_what_was_never_sent(phone, course):
    assignment = make_assignment(course)
    page = phone.open(assignment.get_absolute_url()).page
    page.context.set_offline(True)
    page.locator("#id_text").fill(ANSWER)
    page.goto("about:blank")
    page.context.set_offline(False)

    with before_the_script(page, assignment):
        page.locator("#id_text").fill("Tujuh hari.")

    expect(page.locator("#work [data-state=saved]")).to_be_visible()
    assert Submission.objects.get().text == f"{ANSWER}\nTujuh hari."
