"""A Jupyter notebook: its text, its code and the outputs that were saved. Nothing is run."""

import base64
import re
from collections.abc import Iterator
from typing import Any
from urllib.parse import unquote

import nbformat
from django.utils.translation import gettext as _

from content.markup.escape import fenced
from formats.base.errors import UnreadableFile
from formats.documents import blocks, html
from formats.documents.converted import ConvertedDocument, PictureStore, listed
from formats.documents.omissions import SourceText
from text.clean import clean

MAX_CELLS = 5000
LONGEST_OUTPUT = 5000
LONGEST_HTML_OUTPUT = 100_000

_PICTURES = ("image/png", "image/jpeg", "image/gif", "image/webp")
_ATTACHMENT = re.compile(r"""attachment:([^\s)"'>]+)""")
_TITLE = re.compile(r"\s*#[ \t]+(.{1,200})(?:\n|\Z)")
# How Jupyter Book and nbgrader mark what students are not to see.
_HIDDEN_TAG = re.compile(r"remove[-_](?:cell|input|output)")
_SOLUTION = re.compile(r"BEGIN (?:SOLUTION|HIDDEN TESTS)")


def read_notebook(source: str, pictures: PictureStore) -> ConvertedDocument:
    try:
        notebook = nbformat.reads(source, as_version=4)
    except (ValueError, AssertionError, AttributeError, TypeError, nbformat.ValidationError):
        raise UnreadableFile(_("It is not a Jupyter notebook, or was cut short.")) from None
    if len(notebook.cells) > MAX_CELLS:
        raise UnreadableFile(_("It has more than 5,000 cells."))
    writer = _Writer(notebook.metadata, pictures)
    cells = dict(enumerate(notebook.cells, 1))
    hidden = [number for number, cell in cells.items() if _is_hidden(cell)]
    shown = {number: cell for number, cell in cells.items() if number not in hidden}
    body = "\n\n".join(
        filter(None, (text for pair in shown.items() for text in writer.cell(*pair)))
    )
    top = _TITLE.match(body)
    notes = [
        message % {"numbers": listed(numbers)}
        for message, numbers in (
            (_("Cells that are hidden or hold a solution are left out: %(numbers)s."), hidden),
            (_("The long outputs of these cells are cut short: %(numbers)s."), writer.cut),
        )
        if numbers
    ]
    code = [
        SourceText(_("cell %(number)d") % {"number": number}, cell.source)
        for number, cell in shown.items()
        if cell.cell_type != "markdown"
    ]
    title = blocks.plain(top[1]) if top else ""
    return ConvertedDocument(body[top.end() if top else 0 :], title, notes, bool(hidden), code)


def _is_hidden(cell: Any) -> bool:
    tags = cell.get("metadata", {}).get("tags", [])
    return any(map(_HIDDEN_TAG.fullmatch, tags)) or bool(_SOLUTION.search(cell.source))


class _Writer:
    def __init__(self, metadata: Any, pictures: PictureStore) -> None:
        stated = metadata.get("language_info", {}).get("name")
        stated = stated or metadata.get("kernelspec", {}).get("language") or "python"
        self._language = re.sub(r"[^\w+#-]", "", str(stated).lower())[:32]
        self._pictures = pictures
        self.cut: list[int] = []

    def cell(self, number: int, cell: Any) -> Iterator[str]:
        source = clean(cell.source).strip("\n").rstrip()
        if cell.cell_type == "markdown":
            attached = cell.get("attachments", {})
            yield _ATTACHMENT.sub(
                lambda found: self._picture(attached.get(unquote(found[1]), {})) or found[0], source
            )
        elif source:
            yield fenced(source, self._language if cell.cell_type == "code" else "")
        for output in cell.get("outputs", []):
            yield self._output(number, output)

    def _output(self, number: int, output: Any) -> str:
        data = output.get("data", {})
        if name := self._picture(data):
            return f"![]({name})"
        if text := data.get("text/markdown") or data.get("text/latex"):
            return str(text).strip()
        page = data.get("text/html", "")
        if len(page) <= LONGEST_HTML_OUTPUT and "<table" in page:
            return html.write(html.parse(page), self._pictures.keep, top=3)
        text = output.get("text") or data.get("text/plain", "")
        if output.output_type == "error":
            text = f"{output.ename}: {output.evalue}"
        # A chart that a script draws, or a widget, leaves only its name as text.
        if data.keys() - {"text/plain"} and re.fullmatch(r"(?:<[^<>]*>)?", text):
            self._pictures.lost += 1
            return ""
        # A progress bar writes its line again and again.
        lines = (line.rstrip("\r").rpartition("\r")[2] for line in text.split("\n"))
        text = clean("\n".join(lines)).strip("\n").rstrip()
        if len(text) > LONGEST_OUTPUT:
            self.cut += [number] * (number not in self.cut)
            text = text[:LONGEST_OUTPUT].rsplit("\n", 1)[0] + "\n…"
        return text and fenced(text, "text")

    def _picture(self, data: Any) -> str:
        encoded = next((data[kind] for kind in _PICTURES if kind in data), None)
        return self._pictures.keep(base64.b64decode(encoded + "==")) if encoded else ""
