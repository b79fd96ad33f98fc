"""Tiny course folders, written on the spot."""

import io

from PIL import Image


def write(root, files):
    """Text is written as UTF-8, bytes as they are, and None deletes the file."""
    for name, content in files.items():
        path = root / name
        path.parent.mkdir(parents=True, exist_ok=True)
        if content is None:
            path.unlink()
        else:
            path.write_bytes(content.encode() if isinstance(content, str) else content)
    return root


def front(settings, body="Isi."):
    return f"---\n{settings}\n---\n{body}\n"


def picture(size=(4, 2), kind="PNG", **options):
    content = io.BytesIO()
    Image.new("RGB", size).save(content, kind, **options)
    return content.getvalue()
