"""Tell a binary file's format by its first bytes."""

from enum import Enum


class Signature(Enum):
    ZIP = (b"PK\x03\x04", b"PK\x05\x06")
    GZIP = (b"\x1f\x8b",)
    RAR = (b"Rar!\x1a",)
    SEVEN_ZIP = (b"7z\xbc\xaf\x27",)
    PDF = (b"%PDF-",)
    # DOC, PPT and XLS, and any Office file with a password.
    OLD_OFFICE = (b"\xd0\xcf\x11\xe0",)
    RTF = (b"{\\rtf",)
    PICTURE = (b"\x89PNG", b"\xff\xd8\xff", b"GIF8", b"II*\0", b"MM\0*")


def signature_of(head: bytes) -> Signature | None:
    """The format that these first bytes show. None for text, or a format that isn't listed."""
    return next((signature for signature in Signature if head.startswith(signature.value)), None)
