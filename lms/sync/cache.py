"""Local copies of what a sync downloaded and converted. Losing them only costs time."""

import hashlib
import json
import shutil
from collections.abc import Callable
from functools import cache
from importlib import metadata, resources
from pathlib import Path
from tempfile import TemporaryDirectory

from common.versions import state_digest
from formats.documents.sandbox import SandboxedReader, SandboxResult, ScratchFolder

_OUTCOME, _PICTURES = "outcome.json", "pictures"
# The packages whose code converts a document.
_CONVERTERS = ("formats", "content", "text")


class Cache:
    """One course's entries. Each is a folder, which gets its name only when it is whole."""

    def __init__(self, root: Path) -> None:
        self._root, self._used = root, set[Path]()

    def entry(self, key: object, fill: Callable[[Path], None]) -> Path:
        """The folder of a key, which `fill` writes to if there is none yet."""
        if not (folder := self._root / state_digest(key)).exists():
            self._root.mkdir(mode=0o700, parents=True, exist_ok=True)
            with TemporaryDirectory(dir=self._root) as scratch:
                (unfinished := Path(scratch) / "entry").mkdir()
                fill(unfinished)
                unfinished.rename(folder)
        self._used.add(folder)
        return folder

    def mark(self, key: object) -> None:
        """Keep a key with no content, for `has` to find in the next sync."""
        self.entry(key, lambda _folder: None)

    def has(self, key: object) -> bool:
        return (self._root / state_digest(key)).exists()

    def drop_unused(self) -> None:
        for folder in set(self._root.glob("*")) - self._used:
            shutil.rmtree(folder, ignore_errors=True)


class CachedReader(SandboxedReader):
    """Converts a document only if the same code has not converted it before."""

    def __init__(self, cache: Cache) -> None:
        super().__init__()
        self._cache = cache

    def read(self, path: Path, speaker_notes: bool = False) -> SandboxResult:
        convert = super().read

        def fill(folder: Path) -> None:
            outcome = dict(vars(convert(path, speaker_notes)))
            scratch = outcome.pop("scratch")
            shutil.copytree(scratch.path, folder / _PICTURES)
            (folder / _OUTCOME).write_text(json.dumps(outcome))

        with path.open("rb") as file:
            digest = hashlib.file_digest(file, "sha256").hexdigest()
        key = digest, path.name, speaker_notes, converters_version()
        folder, scratch = self._cache.entry(key, fill), ScratchFolder()
        shutil.copytree(folder / _PICTURES, scratch.path, dirs_exist_ok=True)
        return SandboxResult(**json.loads((folder / _OUTCOME).read_text()), scratch=scratch)


@cache
def converters_version() -> str:
    """A hash of the converters' code and of the installed libraries' versions."""
    roots = (Path(str(resources.files(package))) for package in _CONVERTERS)
    code = [path.read_bytes() for root in roots for path in sorted(root.rglob("*.py"))]
    return state_digest([code, sorted({f"{e.name} {e.version}" for e in metadata.distributions()})])
