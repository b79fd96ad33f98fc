import pytest
from django.core.files.base import ContentFile
from django.core.files.storage import default_storage

from courses.models import School


@pytest.fixture
def uploads(site, settings, tmp_path):
    settings.MEDIA_ROOT = tmp_path / "uploads"
    settings.PANDU_BACKUP_FOLDER = tmp_path / "backups"
    default_storage.save("pictures/a b/Ékspor.webp", ContentFile(bytes(range(256)) * 9))
    default_storage.save("empty.txt", ContentFile(b""))
    School.objects.create(pk=1, logo=default_storage.save("logo.webp", ContentFile(b"a logo")))
    return settings.MEDIA_ROOT
