"""An editor imports documents with a real worker, imports one again, and takes the course out."""

import zipfile

from playwright.sync_api import expect

from tests.browser.accessibility import check
from tests.worker import running_worker


def upload(tab, files):
    tab.open("/admin/courses/upload/add/")
    chosen = [{"name": n, "mimeType": "text/plain", "buffer": text} for n, text in files.items()]
    tab.page.get_by_label("Files", exact=True).set_input_files(chosen)
    tab.page.get_by_label("Module", exact=True).select_option(label="Iklan")
    tab.button("Upload and preview").click()


def test_editor_imports_previews_publishes_and_exports(visit, editor, course):
    tab = visit(editor)
    page, lessons = tab.page, course.lessons.filter(key="01-iklan/kopi")
    upload(tab, {"kopi.md": b"# Kopi\n\nKopi itu pahit.", "kosong.md": b" "})
    expect(page.locator("#progress")).to_contain_text("Waiting for the worker")

    with running_worker("index"):
        expect(page.get_by_text("kosong.md was skipped. The file is empty.")).to_be_visible()
        assert not lessons.exists()
        tab.button("Publish").click()
        expect(page.get_by_role("heading", name="Published", exact=True)).to_be_visible()
        assert lessons.get().published.body == "Kopi itu pahit.\n"

        upload(tab, {"kopi.md": b"# Kopi\n\nKopi itu manis."})
        expect(page.locator(".diff ins")).to_have_text("manis")
        check(tab)
        tab.button("Discard").click()
        expect(page.get_by_role("heading", name="Discarded")).to_be_visible()

    tab.open(f"/admin/courses/course/{course.pk}/export/")
    with page.expect_download() as download:
        tab.button("Download the course").click()
    assert b"pahit" in zipfile.ZipFile(download.value.path()).read("01-iklan/kopi.md")
