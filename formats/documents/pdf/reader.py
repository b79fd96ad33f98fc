"""Read a PDF as Markdown."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from typing import Any

import pypdfium2
import pypdfium2.raw as pdfium
from django.utils.translation import gettext as _

from formats.base.errors import UnreadableFile
from formats.documents import blocks as markdown
from formats.documents import marks
from formats.documents.converted import ConvertedDocument, PictureStore, listed
from formats.documents.kinds import damaged_error, encrypted_error
from formats.documents.layout import Box
from formats.documents.omissions import SourceText, words_of
from formats.documents.pdf.content import Figure, Line, PdfPage, PdfTable
from formats.documents.pdf.flow import PdfBlock, group_blocks
from formats.documents.pdf.footnotes import take_footnotes
from formats.documents.pdf.headings import Bookmark, mark_headings
from formats.documents.pdf.hyphens import Hyphens
from formats.documents.pdf.pages import read_page, save_figures
from formats.documents.pdf.right_to_left import SCRIPT, GlyphReader, reading_order
from formats.documents.pdf.running_heads import remove_running_heads, usual_size
from formats.documents.pdf.writer import MarkdownWriter

MAX_PAGES = 2000
# A scanning app stamps its name on each page.
LONGEST_STAMP = 40


def read_pdf(path: Path, pictures: PictureStore) -> ConvertedDocument:
    with closing(_open(path)) as pdf, path.open("rb") as file:
        if len(pdf) > MAX_PAGES:
            raise UnreadableFile(_("It has more than 2,000 pages."))
        glyphs = GlyphReader(file)
        pages = [_page(pdf, index, glyphs) for index in range(len(pdf))]
        scans = [page.number for page in pages if _is_scan(page)]
        _check_text([page for page in pages if page.number not in scans])
        body_size = usual_size(pages)
        furniture = remove_running_heads(pages, body_size)
        footnotes = take_footnotes(pages, body_size)
        for page in pages:
            if page.number not in scans:
                page.boxes = [box for box in page.boxes if not _is_backdrop(page, box)]
            if any(isinstance(box, Figure) for box in page.boxes):
                with closing(pdf[page.number - 1]) as source:
                    save_figures(source, page, pictures)
        outline = list(_outline(pdf))
    lines = [line for page in pages for line in page.lines]
    blocks = group_blocks(pages)
    _put_in_reading_order(blocks)
    title = mark_headings(blocks, outline, body_size)
    hyphens = Hyphens(line.text for block in blocks for _number, line in block.lines)
    may_have_code = sum(line.is_code for line in lines) < 0.8 * len(lines)
    body = MarkdownWriter(blocks, hyphens, may_have_code).write()
    for number, note in enumerate(footnotes, 1):
        body += f"\n\n[^{number}]: {markdown.paragraph(hyphens.unwrap(reading_order(note)))}"
    # A title has no room for a footnote's mark, which would leave the note without its place.
    if marks.NOTE in title:
        body = f"{markdown.paragraph(title)}\n\n{body}"
    plain = markdown.plain(markdown.inline(marks.run_of(marks.NOTE).sub("", title)))
    return ConvertedDocument(
        body, plain, _notes(pages, scans), source=list(_source(pages, furniture))
    )


def _put_in_reading_order(blocks: list[PdfBlock]) -> None:
    for block in blocks:
        for _number, line in block.lines:
            line.text = reading_order(line.text)
        if isinstance(table := block.element, PdfTable):
            table.rows = [list(map(reading_order, row)) for row in table.rows]


def _source(pages: list[PdfPage], furniture: list[Box]) -> Iterator[SourceText]:
    """The pages' lines, but for running heads, watermarks and what PDFium can't put in order."""
    spare = {word for box in furniture for word in words_of(_text_in(box))}
    lines = {page.number: page.raw_text.splitlines() for page in pages}
    repeats = Counter(line for texts in lines.values() for line in set(texts))
    for number, texts in lines.items():
        place = _("page %(number)d") % {"number": number}
        for text in texts:
            if repeats[text] < max(2, 0.6 * len(pages)) and not spare.issuperset(words_of(text)):
                yield SourceText(place, SCRIPT.sub(" ", re.sub("[\x02\ufffe]", "", text)))


def _text_in(box: Box) -> str:
    if isinstance(box, PdfTable):
        return " ".join(cell for row in box.rows for cell in row)
    return box.text if isinstance(box, Line) else ""


def _open(path: Path) -> Any:
    with path.open("rb") as file:
        file.seek(max(0, path.stat().st_size - 65_536))
        _before, end, after = file.read().rpartition(b"%%EOF")
    # PDFium would mend such a file by leaving pages out.
    if not end or b" obj" in after:
        raise damaged_error()
    try:
        return pypdfium2.PdfDocument(path)
    except pypdfium2.PdfiumError as error:
        is_locked = error.err_code in (pdfium.FPDF_ERR_PASSWORD, pdfium.FPDF_ERR_SECURITY)
        raise (encrypted_error() if is_locked else damaged_error()) from None


def _page(pdf: Any, index: int, glyphs: GlyphReader) -> PdfPage:
    with closing(pdf[index]) as source:
        return read_page(source, index + 1, glyphs)


def _text_of(page: PdfPage) -> str:
    return "".join(map(_text_in, page.boxes)).strip()


def _coverage(page: PdfPage, box: Any) -> float:
    is_picture = isinstance(box, Figure) and box.index is not None
    return box.width * box.height / (page.width * page.height) if is_picture else 0


def _is_backdrop(page: PdfPage, box: Any) -> bool:
    """Whether it is a picture behind the text: a background, a watermark, or the text's scan."""
    covered = sum(len(line.text) for line in page.lines if box.contains(line)) if page.lines else 0
    return _coverage(page, box) > 0.85 or (_coverage(page, box) > 0 and covered > 400)


def _is_scan(page: PdfPage) -> bool:
    text = _text_of(page)
    is_stamp = len(text) <= LONGEST_STAMP and all(line.size < 16 for line in page.lines)
    return is_stamp and sum(_coverage(page, box) for box in page.boxes) > (0.7 if text else 0.3)


def _check_text(pages: list[PdfPage]) -> None:
    text = "".join(map(_text_of, pages))
    if not text:
        problem = _("It has no text layer, as with a scan. Run it through text recognition (OCR).")
        raise UnreadableFile(problem)
    sample = text[:: len(text) // 5000 + 1]
    unknown = sum(char == "\ufffd" or unicodedata.category(char)[0] == "C" for char in sample)
    if unknown > len(sample) / 4:
        raise UnreadableFile(
            _("Its fonts don’t say which letters they draw. Run it through text recognition (OCR).")
        )


def _notes(pages: list[PdfPage], scans: list[int]) -> list[str]:
    scanned = _("These pages have no text layer, so they are only shown as pictures: %(numbers)s.")
    illegible = _(
        "On these pages the file doesn’t spell out some Arabic or Hebrew text. It is only shown as "
        "a picture, and the assistant can’t quote it: %(numbers)s."
    )
    found = {scanned: scans, illegible: [page.number for page in pages if page.has_illegible]}
    return [note % {"numbers": listed(numbers)} for note, numbers in found.items() if numbers]


def _outline(pdf: Any) -> Iterator[Bookmark]:
    for entry in pdf.get_toc():
        target = entry.get_dest()
        if target and (index := target.get_index()) is not None:
            yield Bookmark(index + 1, entry.level, entry.get_title())
