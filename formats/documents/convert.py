"""Read one document of any kind. It runs in the sandbox, which limits its time and memory."""

import re
from dataclasses import dataclass
from html import unescape
from pathlib import Path

from django.utils.translation import gettext as _

from formats.base.errors import UnreadableFile
from formats.documents import html
from formats.documents.chapters import split_book
from formats.documents.converted import ConvertedDocument, PictureStore
from formats.documents.kinds import DocumentKind, kind_of, read_as_text
from formats.documents.office.archive import check_archive
from formats.documents.omissions import omission_notes
from formats.documents.steps import join_steps
from text.clean import clean

MAX_CHARACTERS = 10_000_000

_TITLE = re.compile(r"(?i)<title[^<>]{0,100}>([^<]{1,400})</title>")


@dataclass(frozen=True)
class LessonBodies:
    title: str
    # One, unless the document is a book.
    bodies: list[str]
    notes: list[str]
    has_hidden: bool


def convert(path: Path, picture_folder: Path, speaker_notes: bool = False) -> LessonBodies:
    """Convert a document to lessons. Raises `UnreadableFile`, or a library's error if damaged."""
    pictures = PictureStore(picture_folder)
    kind = kind_of(path)
    converted = _read(path, kind, pictures, speaker_notes)
    body = clean(converted.body).strip()
    if not body:
        raise UnreadableFile(_("It has no text."))
    if len(body) > MAX_CHARACTERS:
        raise UnreadableFile(_("The text is longer than 10,000,000 characters."))
    lost = _("Pictures, charts or videos in a form that can’t be shown are left out: %(count)d.")
    notes = converted.notes + [lost % {"count": pictures.lost}] * bool(pictures.lost)
    title = " ".join(clean(converted.title).split())
    bodies = split_book(body if kind is DocumentKind.NOTEBOOK else join_steps(body))
    notes += omission_notes(converted.source, title, bodies)
    return LessonBodies(title, bodies, [clean(note) for note in notes], converted.has_hidden)


def _read(
    path: Path, kind: DocumentKind, pictures: PictureStore, speaker_notes: bool
) -> ConvertedDocument:
    """Call the reader for this kind. Libraries are slow to load, so only its own is imported."""
    if kind in (DocumentKind.WORD, DocumentKind.SLIDES, DocumentKind.WORKBOOK):
        check_archive(path)
    match kind:
        case DocumentKind.PDF:
            from formats.documents.pdf.reader import read_pdf

            return read_pdf(path, pictures)
        case DocumentKind.WORD:
            from formats.documents.office.word import read_word

            return read_word(path, pictures)
        case DocumentKind.SLIDES:
            from formats.documents.office.slides import read_slides

            return read_slides(path, pictures, speaker_notes)
        case DocumentKind.WORKBOOK:
            from formats.documents.office.workbook import read_workbook

            return read_workbook(path, pictures)
        case DocumentKind.NOTEBOOK:
            from formats.documents.notebook import read_notebook

            return read_notebook(read_as_text(path), pictures)
        case DocumentKind.CAPTIONS:
            from formats.documents.captions import read_captions

            return read_captions(read_as_text(path))
        case DocumentKind.HTML:
            return _read_page(read_as_text(path), pictures)
    from formats.documents.text import read_plain

    return read_plain(read_as_text(path))


def _read_page(source: str, pictures: PictureStore) -> ConvertedDocument:
    soup = html.parse(source)
    # Around a page's own content stand the site's banner, menus and footer.
    if len(main := soup(role="main")) == 1:
        main[0].extend(soup("note"))
        main[0].extract()
        soup.clear()
        soup.append(main[0])
    html.find_formulas(soup)
    found = _TITLE.search(source)
    title = " ".join(unescape(found[1]).split()) if found else ""
    first = soup.find(["h1", "h2"])
    if not title or (first and (first.name == "h1" or first.get_text().strip() == title)):
        title = html.take_title(soup) or title
    return ConvertedDocument(
        html.write(soup, pictures.keep), title, source=list(html.source_texts(source))
    )
