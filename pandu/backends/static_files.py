"""Collects static files only when one has changed, because compressing them is slow."""

import hashlib
from pathlib import Path
from typing import Any

import brotli
from django.conf import settings
from django.contrib.staticfiles.finders import get_finders
from django.core.management import call_command
from django.utils.translation import gettext as _
from whitenoise.compress import Compressor
from whitenoise.storage import CompressedManifestStaticFilesStorage

from pandu.console import say
from pandu.embedded.locks import locked


def collect_static_files() -> None:
    # Web processes that share a data folder start together.
    with locked(settings.PANDU_HOME / "static.lock"):
        _collect()


def _collect() -> None:
    stamp = settings.PANDU_HOME / "static.fingerprint"
    fingerprint = _fingerprint()
    if settings.STATIC_ROOT.exists() and stamp.exists() and stamp.read_text() == fingerprint:
        return
    say(_("Preparing the static files…"))
    stamp.unlink(missing_ok=True)
    # Without `clear`, Django would keep its copy of a file that was replaced by an older one.
    call_command("collectstatic", interactive=False, clear=True, verbosity=0)
    stamp.write_text(fingerprint)


def _fingerprint() -> str:
    files = sorted(
        (name, storage.path(name)) for finder in get_finders() for name, storage in finder.list([])
    )
    digest = hashlib.sha256()
    for name, path in files:
        digest.update(name.encode() + Path(path).read_bytes())
    return digest.hexdigest()


class QuickCompressor(Compressor):
    @staticmethod
    def compress_brotli(data: bytes) -> bytes:
        """Compress at a lower quality: the default spends most of a first start on the admin."""
        return brotli.compress(data, quality=5)


class StaticStorage(CompressedManifestStaticFilesStorage):
    """Hash the names inside ES module imports too, so that scripts can be cached for ever."""

    support_js_module_import_aggregation = True

    def create_compressor(self, **kwargs: Any) -> Compressor:
        return QuickCompressor(**kwargs)
