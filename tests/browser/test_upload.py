"""An editor uploads a schedule, sees the preview and publishes it."""

from playwright.sync_api import expect

from courses.models import Slot, Upload
from tests.browser.accessibility import check
from tests.browser.tab import PHONE
from tests.formats.tables.files import table
from transfer.uploads.tasks import run_upload
from transfer.uploads.worker import process_upload


def work(tab):
    expect(tab.page.locator("#progress")).to_be_visible()
    process_upload(Upload.objects.get().pk)


def test_editor_uploads_a_schedule(visit, editor, mentor, monkeypatch):
    monkeypatch.setattr(run_upload, "delay", lambda pk: None)
    tab = visit(editor, PHONE).open("/admin/courses/upload/add/")
    tab.page.get_by_label("Kind of file").select_option(label="Schedule")
    expect(tab.page.get_by_label("Cohort")).to_be_visible()
    expect(tab.page.get_by_label("Module", exact=True)).to_be_hidden()
    check(tab)
    rows = "Konsultasi,Example mentor,15/05/2077,14.30,15.30,5", "Kelas,Tamu,17/5/77,19.00,,"
    file = {"name": "sesi.csv", "mimeType": "text/csv", "buffer": table(*rows)}
    tab.page.get_by_label("Files", exact=True).set_input_files(file)
    tab.button("Upload and preview").click()
    work(tab)
    expect(tab.page.locator(".lines")).to_contain_text("15 May 2077, 14:30–15:30 WIB")
    check(tab)
    assert not Slot.objects.exists()

    tab.button("Publish").click()
    work(tab)
    assert [each.mentor for each in Slot.objects.all()] == [mentor, None]
