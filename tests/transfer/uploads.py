"""The admin's Imports page. The worker's part is called in the test's own thread."""

from pathlib import Path
from tempfile import TemporaryDirectory

from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client

from courses.models import Upload
from formats.base.progress import Progress
from transfer.imports.edits import UPLOAD
from transfer.imports.pipeline import ImportOptions, run_import
from transfer.uploads.worker import process_upload

ADD = "/admin/courses/upload/add/"


def import_quiz(module, name, content):
    """Give a module a quiz as an upload does, without the page."""
    with TemporaryDirectory() as root:
        (folder := Path(root, module.key)).mkdir(exist_ok=True)
        (folder / name).write_bytes(content)
        options = ImportOptions(module.course.slug, only_adds=True, origin=UPLOAD)
        return run_import(options, Path(root), Progress()).notes


class Admin:
    def __init__(self, user):
        self.client = Client(headers={"Accept-Language": "en"})
        self.client.force_login(user)

    def post(self, files, **fields):
        pairs = files.items() if isinstance(files, dict) else files
        sent = [SimpleUploadedFile(n, e.encode() if isinstance(e, str) else e) for n, e in pairs]
        return self.client.post(ADD, {"files": sent, **fields})

    def send(self, files, **fields):
        assert self.post(files, **fields).status_code == 302
        self.upload = Upload.objects.first()
        return self

    def publish(self, files, **fields):
        """Upload, preview and publish. Returns the preview's page."""
        preview = self.send(files, **fields).wait()
        self.decide("publish").wait()
        assert self.upload.state == "published", self.upload.error
        return preview

    def decide(self, decision, **fields):
        self.client.post(self.upload.get_absolute_url(), {"decision": decision, **fields})
        return self

    def wait(self):
        process_upload(self.upload.pk)
        return self.page()

    def page(self):
        self.upload.refresh_from_db()
        return self.client.get(self.upload.get_absolute_url()).text
