"""An editor uploads a schedule, mends it, sees the preview and saves it."""

from playwright.sync_api import expect

from courses.models import Slot
from tests.browser.accessibility import check
from tests.browser.tab import PHONE
from tests.formats.tables.files import table


def preview(tab, *rows):
    file = {"name": "jadwal.csv", "mimeType": "text/csv", "buffer": table(*rows)}
    tab.page.get_by_label("File", exact=True).set_input_files(file)
    tab.button("Preview").click()


def test_editor_uploads_a_schedule(visit, editor, mentor):
    tab = visit(editor, PHONE).open("/admin/upload/")
    tab.page.get_by_role("link", name="Schedule", exact=True).click()
    preview(tab, "Konsultasi,Example mentor,31/02/2077,14.30,15.30,5")
    expect(tab.page.locator(".upload [role=alert]")).to_contain_text("Row 2, tanggal")
    check(tab)

    preview(tab, "Konsultasi,Example mentor,15/05/2077,14.30,15.30,5", "Kelas,Tamu,17/5/77,19.00,,")
    expect(tab.page.locator(".lines")).to_contain_text("15 May 2077, 14:30–15:30 WIB")
    check(tab)
    assert not Slot.objects.exists()

    tab.button("Save").click()
    expect(tab.page.get_by_text("jadwal.csv is saved. 2 new")).to_be_visible()
    assert [each.mentor for each in Slot.objects.all()] == [mentor, None]
