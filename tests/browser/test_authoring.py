"""The admin, as the curriculum team uses it."""

import base64
import re
from pathlib import Path

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from courses.admin.order import modules_of, serialise_order
from courses.models import Assignment, Lesson, School, User
from tests.browser.accessibility import check
from tests.browser.tab import DESKTOP
from tests.content.clipboards import MARKDOWN, WORD
from tests.courses.admin.forms import every_page, page_of
from tests.courses.admin.samples import fill_admin
from tests.courses.folders import picture


@pytest.fixture(autouse=True)
def _uploads(settings, tmp_path):
    settings.MEDIA_ROOT = tmp_path


@pytest.fixture
def desk(visit, editor):
    return visit(editor, DESKTOP, permissions=["clipboard-read", "clipboard-write"])


@pytest.fixture
def lesson(course):
    return course.lessons.first()


def text_box(tab):
    return tab.page.get_by_role("textbox", name="Text", exact=True)


def paste(tab, html, plain):
    tab.page.evaluate(
        """([html, plain]) => navigator.clipboard.write([new ClipboardItem({
            "text/html": new Blob([html], { type: "text/html" }),
            "text/plain": new Blob([plain], { type: "text/plain" }),
        })])""",
        [html, plain],
    )
    text_box(tab).press("Control+v")


def test_editor_writes_and_publishes_a_lesson_that_a_student_reads(desk, phone, course):
    page = desk.open("/admin/").page
    page.get_by_role("link", name="Write a lesson").click()
    page.get_by_label("Title").fill("Seduh manual")
    page.get_by_role("combobox", name="Module").select_option(label="Kursus Uji: Iklan")
    paste(desk, WORD, "Menyeduh kopi")
    expect(text_box(desk)).to_have_value(MARKDOWN + "\n\n")

    with page.expect_file_chooser() as chooser:
        desk.button("Picture").click()
    photo = {"name": "IMG_1.jpg", "mimeType": "image/jpeg", "buffer": picture((2560, 1440), "JPEG")}
    chooser.value.set_files(photo)
    expect(text_box(desk)).to_have_value(re.compile(r"\.webp\)"))
    page.keyboard.type("Teko")
    preview = page.frame_locator("markdown-editor iframe")
    expect(preview.get_by_role("cell", name="Tubruk")).to_be_visible()
    expect(preview.get_by_role("img", name="Teko")).to_be_attached()

    desk.button("Save and continue editing").click()
    expect(page.get_by_text("was added successfully")).to_be_visible()
    assert (
        phone.page.goto(Lesson.objects.get(title="Seduh manual").get_absolute_url()).status == 404
    )
    page.get_by_label("Publish: students read this text").check()
    desk.button("Save").click()
    expect(page.get_by_text("was changed successfully")).to_be_visible()

    reading = phone.open(course.get_absolute_url()).page
    reading.get_by_role("link", name="Seduh manual").click()
    expect(reading.get_by_role("heading", name="Langkah", level=3)).to_be_visible()
    expect(reading.locator(".prose ol ul")).to_have_text("Halus untuk espreso")
    expect(reading.locator(".prose strong")).to_have_text("panas sekali")
    expect(reading.get_by_role("link", name="panduan")).to_be_visible()
    reading.get_by_role("img", name="Teko").scroll_into_view_if_needed()
    expect(reading.get_by_role("img", name="Teko")).to_have_js_property("naturalWidth", 1280)

    page.get_by_role("link", name="Seduh manual").last.click()
    with page.expect_popup() as popup:
        desk.button("View as a student").click()
    expect(popup.value.get_by_role("heading", name="Seduh manual")).to_be_visible()
    assert User.objects.get(email="editor@example.com").viewing_as


def test_toolbar_and_pasting_work_from_the_keyboard(desk):
    page, box = desk.open("/admin/courses/lesson/add/").page, text_box(desk)
    box.fill("kopi")
    for key, text in [("Control+a", "kopi"), ("Control+b", "**kopi**"), ("Control+z", "kopi")]:
        box.press(key)
        expect(box).to_have_value(text)
    for key in ["Shift+Tab", *["ArrowRight"] * 5, "Enter", "Enter", "t"]:
        page.keyboard.press(key)
    expect(box).to_have_value("1. kopi\n2. t")

    box.fill("")
    source = f"data:image/png;base64,{base64.b64encode(picture()).decode()}"
    paste(desk, f'<p>Lihat <img alt="Bagan" src="{source}"></p>', "Lihat")
    expect(box).to_have_value(re.compile(r"^Lihat !\[Bagan\]\(img-\w+\.png\)$"))
    box.press("Control+z")
    expect(box).to_have_value("Lihat")

    box.fill("")
    page.route("**/markdown/paste/", lambda route: route.abort())
    paste(desk, WORD, "Menyeduh kopi")
    expect(page.get_by_text("pasted without its formatting")).to_be_visible()
    expect(box).to_have_value("Menyeduh kopi")


def test_unsaved_text_comes_back_and_still_meets_a_conflict(desk, lesson):
    page = desk.open(page_of(lesson)).page
    page.on("dialog", lambda dialog: dialog.accept())
    text_box(desk).fill("Tulisanku.")
    Lesson.objects.filter(pk=lesson.pk).update(body="Tulisan rekan.\n")
    page.reload()
    expect(text_box(desk)).to_have_value("Tulisan rekan.\n")
    desk.button("Bring it back").click()
    desk.button("Save").click()
    expect(page.locator(".diff .removed")).to_have_text("Tulisan rekan.")
    expect(text_box(desk)).to_have_value("Tulisanku.")
    check(desk)
    expect(page.locator("html")).to_have_class("dark")
    page.get_by_label("Save my version").check()
    desk.button("Save").click()
    expect(page.get_by_text("was changed successfully")).to_be_visible()
    page.wait_for_function("!JSON.stringify(localStorage).includes('Tulisanku')")
    assert Lesson.objects.get(pk=lesson.pk).body == "Tulisanku.\n"


def test_order_changes_by_keyboard_and_by_dragging(desk, course):
    page = desk.open(page_of(course, "order")).page
    ads, one, two, three, python, four, five = serialise_order(modules_of(course)).split()
    desk.button("Move Funnel pemasaran down").focus()
    page.keyboard.press("Enter")
    page.keyboard.press("Enter")
    expect(page.get_by_role("status")).to_contain_text("Funnel pemasaran is now number 1 in Python")
    rows = [page.locator(f"[data-item={each}] > .item") for each in [five, one]]
    rows[0].drag_to(rows[1], source_position={"x": 9, "y": 9}, target_position={"x": 9, "y": 4})
    desk.button("Save the order").click()
    expect(page.get_by_text("The new order is saved")).to_be_visible()
    assert serialise_order(modules_of(course)).split() == [ads, five, one, three, python, two, four]


def test_choosing_a_logo_changes_only_the_logo(visit, ops):
    tab = visit(ops, DESKTOP).open("/admin/courses/school/")
    logo = {"name": "logo.png", "mimeType": "image/png", "buffer": picture()}
    tab.page.get_by_label("New logo").set_input_files(logo)
    tab.button("Save").click()
    expect(tab.page.get_by_text("was changed successfully")).to_be_visible()
    expect(tab.page.locator("#nav-sidebar-inner img").first).to_have_js_property("naturalWidth", 4)
    assert School.objects.get().name == "Pandu"


# With `check` this would take minutes. So each page is loaded into a frame that is never
# painted, rules that find nothing serious are skipped, and the sidebar is looked at once.
FRAME = '<iframe name="admin" width="1280" height="800" style="position: fixed; left: -9999px">'
AUDIT = Path(__file__).with_name("audit.js").read_text(encoding="utf-8")


@pytest.mark.timeout(900)
def test_every_admin_page_passes_axe_in_both_themes_and_fits_a_phone(
    visit, student, lesson, rf, settings
):
    settings.X_FRAME_OPTIONS = "SAMEORIGIN"
    directives = settings.CONTENT_SECURITY_POLICY["DIRECTIVES"] | {"frame-ancestors": ["'self'"]}
    settings.CONTENT_SECURITY_POLICY = {"DIRECTIVES": directives}
    fill_admin()
    request = rf.get("/admin/")
    request.user = User.objects.create_superuser("owner@example.com")
    own = [page_of(lesson.course, "order"), page_of(lesson, "history"), page_of(lesson, "delete")]
    own += [f"/admin/courses/lesson/{lesson.pk}/restore/1/"]
    page = visit(request.user, DESKTOP).open("/admin/jsi18n/").page
    page.add_init_script(f"if (name === 'admin') {{ {Axe().axe_script} }}")
    page.evaluate("(html) => { document.body.innerHTML = html; }", FRAME)
    frame, faults = page.wait_for_selector("iframe").content_frame(), []
    for url in [*every_page(request), *own]:
        assert frame.goto(url).ok, url
        faults += [f"{url} {each}" for each in frame.evaluate(AUDIT, url == "/admin/")]
    assert not faults, "\n".join(faults)

    # After all that it has seen, the audit still finds what is new.
    faint = '<p style="color: #222">Faint in the dark</p><input>'
    frame.goto("/admin/")
    frame.evaluate("(html) => content.insertAdjacentHTML('afterbegin', html)", faint)
    found = [each.partition(":")[0] for each in frame.evaluate(AUDIT, False)]
    assert found == ["any label", "dark color-contrast"]


def test_an_editor_builds_a_rubric(desk, lesson):
    page = desk.page
    desk.open("/admin/courses/assignment/add/")
    page.locator("#id_title").fill("Rencana iklan")
    page.locator("#id_module").select_option(str(lesson.module_id), force=True)
    for name in ("Anggaran", "Audiens", "Gaya"):
        page.get_by_role("button", name="Add a criterion").click()
        page.keyboard.type(name)
    first, second, third = page.locator("[data-criteria] > li").all()
    third.get_by_role("button", name="Remove this criterion").click()
    first.get_by_role("button", name="Add a level").click()
    page.keyboard.type("12,5")
    page.keyboard.press("Tab")
    page.keyboard.type("Dihitung")
    first.get_by_role("button", name="Remove this level").nth(1).click()
    second.get_by_role("button", name="Move this criterion up").click()
    expect(page.locator(".rubric [role=status]")).to_contain_text("22.5")
    page.locator("[name=_continue]").click()

    expect(page).to_have_url(re.compile("/change/"))
    expect(page.get_by_label("Criterion", exact=True).last).to_have_value("Anggaran")
    assert [(row["name"], row["levels"][1:]) for row in Assignment.objects.get().criteria] == [
        ("Audiens", [["5", ""], ["10", ""]]),
        ("Anggaran", [["10", ""], ["12.5", "Dihitung"]]),
    ]
